package io.logshelf.cli.statement;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.script.Setting;
import io.logshelf.cli.script.Settings;
import io.logshelf.cli.syntax.HiveParser.NameContext;
import io.logshelf.cli.syntax.HiveParser.NamesContext;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where a statement's rows go.
 *
 * @param given the table's columns that the rows have values for, in the rows' order. The other
 *     data columns and dynamic partition columns are NULL
 */
record Target(PartitionSpec spec, List<Column> given) {
  /** For rows with every data column, and then every dynamic partition column. */
  static Target inOrder(PartitionSpec spec) {
    return new Target(
        spec,
        Stream.concat(spec.table().columns().stream(), spec.dynamicColumns().stream()).toList());
  }

  /** For rows with the columns of an INSERT's list. */
  static Target listed(PartitionSpec spec, NamesContext names) {
    List<Column> open = inOrder(spec).given();
    Set<Column> given = new LinkedHashSet<>();
    for (NameContext name : names.name()) {
      if (!given.add(open.get(Columns.indexOf(open, name, "the insertable")))) {
        throw Clauses.error(name, "column %s is listed twice".formatted(Clauses.name(name)));
      }
    }
    return new Target(spec, List.copyOf(given));
  }

  Table table() {
    return spec.table();
  }

  boolean isDynamic() {
    return !spec.dynamicColumns().isEmpty();
  }

  /** Refuses dynamic partitions where the settings do. */
  void checkAllowed(Settings settings) {
    if (isDynamic() && !settings.isOn(Setting.DYNAMIC_PARTITION)) {
      throw new LogshelfException(
          "Dynamic partitions are switched off; give %s a value, or SET %s=true"
              .formatted(Columns.names(spec.dynamicColumns()), Setting.DYNAMIC_PARTITION.key()));
    }
    if (isDynamic()
        && spec.fixed().depth() == 0
        && settings.isStrict(Setting.DYNAMIC_PARTITION_MODE)) {
      throw new LogshelfException(
          "Strict mode needs a static partition column; give %s a value, or SET %s=nonstrict"
              .formatted(
                  spec.dynamicColumns().get(0).name(), Setting.DYNAMIC_PARTITION_MODE.key()));
    }
  }

  @Override
  public String toString() {
    return table().name()
        + (spec.fixed().depth() == 0 ? "" : " " + PartitionPaths.name(table(), spec.fixed()));
  }
}
