package io.logshelf.catalog;

import java.time.Instant;
import java.util.List;

/**
 * What a journal entry did, in short.
 *
 * @param description as its committer gave it
 * @param tables the names of the tables that it changed
 * @param rowsAdded in the added files whose rows are known; {@code rowsRemoved} likewise
 */
public record HistoryEntry(
    long version,
    Instant time,
    String description,
    List<String> tables,
    long filesAdded,
    long filesRemoved,
    long rowsAdded,
    long rowsRemoved) {
  public HistoryEntry {
    tables = List.copyOf(tables);
  }
}
