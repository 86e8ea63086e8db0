package io.logshelf.writer.event;

import io.logshelf.catalog.CommitRejectedException;
import io.logshelf.catalog.Staging;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.table.Table;
import java.util.List;

/** What a buffer held, durable in staging and ready for one commit. */
public final class StagedEvents {
  /** The files of one table. */
  record Part(Table table, Staging staging, List<NewFile> files) {}

  private final List<Part> parts;
  private final EventCounts counts;

  StagedEvents(List<Part> parts, EventCounts counts) {
    this.parts = List.copyOf(parts);
    this.counts = counts;
  }

  /** Registers the events, the rejected records and any new columns. */
  public void addTo(Transaction entry) {
    for (Part part : parts) {
      int allowed = Math.max(Limits.COLUMNS, entry.current(part.table()).columns().size());
      part.files().forEach(file -> entry.addFile(part.table(), file));
      if (entry.current(part.table()).columns().size() > allowed) {
        throw new CommitRejectedException(
            "Another commit has taken the last free columns of table " + part.table().name());
      }
    }
  }

  public EventCounts counts() {
    return counts;
  }

  public List<NewFile> files() {
    return parts.stream().flatMap(part -> part.files().stream()).toList();
  }

  /** Deletes the files, after a commit that was rejected. Never after one that is unknown. */
  public void abandon() {
    parts.forEach(part -> part.staging().abandonStored(part.files()));
  }
}
