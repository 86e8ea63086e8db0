package io.logshelf.cli.statement;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.syntax.HiveParser.NameContext;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds columns by name. */
final class Columns {
  private Columns() {}

  /** The data columns, then the partition columns, as SELECT * gives them. */
  static List<Column> all(Table table) {
    return Stream.concat(table.columns().stream(), table.partitionColumns().stream()).toList();
  }

  /**
   * Where a name is in a list, or an error that shows the list.
   *
   * @param whose what the error calls the list, before the word "columns"
   */
  static int indexOf(List<Column> columns, NameContext name, String whose) {
    String wanted = Clauses.name(name);
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name().equals(wanted)) {
        return i;
      }
    }
    throw Clauses.error(
        name, "%s is not among %s columns: %s".formatted(wanted, whose, names(columns)));
  }

  static int partitionIndexOf(Table table, NameContext name) {
    if (table.partitionColumns().isEmpty()) {
      throw Clauses.error(name, "table %s is not partitioned".formatted(table.name()));
    }
    return indexOf(table.partitionColumns(), name, table.name() + "'s partition");
  }

  static String names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(Collectors.joining(", "));
  }
}
