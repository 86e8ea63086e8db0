package io.logshelf.catalog;

import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How an evolving table's columns change when a file joins it. */
final class ColumnEvolution {
  private ColumnEvolution() {}

  /** The columns with the file's, or a rejection if they cannot be reconciled. */
  static List<Column> merge(Table table, FileContent file) {
    Map<String, Column> columns = new LinkedHashMap<>();
    table.columns().forEach(column -> columns.put(column.name(), column));
    for (StoredColumn stored : file.columns()) {
      Column column = columns.get(stored.name());
      columns.put(
          stored.name(),
          merge(table, column == null ? Column.of(stored.name(), stored.type()) : column, stored));
    }
    return new ArrayList<>(columns.values());
  }

  private static Column merge(Table table, Column column, StoredColumn stored) {
    boolean large =
        stored.type() == Simple.BIGINT
            && stored.bounds() instanceof Bounds.Longs bounds
            && (bounds.min() < -Column.MAX_EXACT_INTEGER
                || bounds.max() > Column.MAX_EXACT_INTEGER);
    if (column.type().equals(stored.type())) {
      return large ? new Column(column.name(), column.type(), column.comment(), true) : column;
    }
    if (column.type() == Simple.DOUBLE && stored.type() == Simple.BIGINT && !large) {
      return column;
    }
    if (column.type() == Simple.BIGINT
        && stored.type() == Simple.DOUBLE
        && !column.holdsLargeIntegers()) {
      return column.withType(Simple.DOUBLE);
    }
    throw new CommitRejectedException(
        "Column %s of table %s is %s by now, and cannot take a file that holds it as %s"
            .formatted(
                column.name(), table.name(), column.type().hiveName(), stored.type().hiveName()));
  }
}
