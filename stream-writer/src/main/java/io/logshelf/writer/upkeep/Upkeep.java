package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.writer.event.RejectedRecords;
import io.logshelf.writer.stream.EndOffsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;

/**
 * One process's upkeep of a warehouse, for one thread. Any number may run at once, and stop at any
 * step. External tables are never touched.
 */
public final class Upkeep {
  private final Catalog catalog;
  private final UpkeepListener listener;
  private final Compactor compactor;
  private final StreamProgress progress = new StreamProgress();
  private final Map<TableName, TableCompaction> compactions = new HashMap<>();

  /** The memory is for sorting; beyond that, a merge holds one row group. */
  public Upkeep(Catalog catalog, long memoryBytes, UpkeepListener listener) {
    this.catalog = catalog;
    this.listener = listener;
    compactor = new Compactor(catalog, memoryBytes, listener);
  }

  /** Applies a table's retention and merges all its partitions fully, now. */
  public void compactFully(Table table, DoubleConsumer fractionDone) {
    Retention.apply(catalog, table, listener);
    compaction(table).everything(storedThrough(table), fractionDone);
  }

  /** Notes how far a stream's table is stored, given where its topics end. */
  void follow(Table streamed, Optional<EndOffsets> ends) {
    ends.ifPresent(progress::await);
    for (Table table : managedTables()) {
      if (table.id().equals(streamed.id())) {
        progress.update(catalog, table, compaction(table).days());
      }
    }
  }

  /** Whether all that the stream's topics had at that time is stored. */
  boolean hasStored(Instant time) {
    return progress.hasReached(time);
  }

  /** Compacts what needs it in a stream's table, and in its table of rejected records. */
  void compactRoutinely(Table streamed) {
    for (Table table : managedTables()) {
      if (table.id().equals(streamed.id())
          || table.name().equals(RejectedRecords.nameFor(streamed.name()))) {
        compaction(table).routine(storedThrough(streamed));
      }
    }
  }

  /** Applies the retention of every table that has one, and that this machine can reach. */
  void expire() {
    for (Table table : managedTables()) {
      try {
        if (!catalog.files().areOnAnotherMachine(table)) {
          Retention.apply(catalog, table, listener);
        }
      } catch (LogshelfException e) {
        listener.failed(e);
      }
    }
  }

  private List<Table> managedTables() {
    try (CatalogView view = catalog.readRecent()) {
      return view.tables().stream().filter(table -> !table.external()).toList();
    }
  }

  private Instant storedThrough(Table table) {
    try (CatalogView view = catalog.readRecent()) {
      return StreamProgress.storedThrough(view, table, catalog.clock().instant());
    }
  }

  private TableCompaction compaction(Table table) {
    TableCompaction known = compactions.get(table.name());
    if (known == null || !known.table().equals(table)) {
      known = new TableCompaction(catalog, table, compactor, listener);
      compactions.put(table.name(), known);
    }
    return known;
  }
}
