package io.logshelf.cli.statement;

import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.syntax.HiveParser.PartitionContext;
import io.logshelf.cli.syntax.HiveParser.PartitionTermContext;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A PARTITION clause that names a partition to write or add.
 *
 * @param fixed the values that it gives, which are those of the first columns
 */
record PartitionSpec(Table table, PartitionKey fixed) {
  /** Reads a clause in which the last columns may come without a value, to be dynamic. */
  static PartitionSpec of(Table table, @Nullable PartitionContext clause) {
    if (clause == null) {
      return new PartitionSpec(table, PartitionKey.ROOT);
    }
    List<Column> columns = table.partitionColumns();
    Map<Integer, PartitionTermContext> terms = new TreeMap<>();
    for (PartitionTermContext term : clause.partitionTerm()) {
      if (term.condition() != null) {
        throw Clauses.error(term, "only = can be used here, with commas between the columns");
      }
      if (terms.put(Columns.partitionIndexOf(table, term.name()), term) != null) {
        throw Clauses.error(
            term, "partition column %s is given twice".formatted(term.name().getText()));
      }
    }
    PartitionKey fixed = PartitionKey.ROOT;
    for (int i = 0; i < columns.size(); i++) {
      PartitionTermContext term = terms.get(i);
      if (term == null) {
        throw Clauses.error(
            clause,
            "partition column %s is missing; %s is partitioned by %s"
                .formatted(columns.get(i).name(), table.name(), Columns.names(columns)));
      }
      if (term.constant() != null && fixed.depth() < i) {
        throw Clauses.error(
            term,
            "dynamic partition column %s cannot come before static %s; give it a value too"
                .formatted(columns.get(fixed.depth()).name(), columns.get(i).name()));
      }
      fixed = term.constant() == null ? fixed : fixed.child(value(columns.get(i), term));
    }
    return new PartitionSpec(table, fixed);
  }

  /** Reads a clause that gives every column a value. */
  static PartitionKey key(Table table, PartitionContext clause) {
    PartitionSpec spec = of(table, clause);
    if (!spec.dynamicColumns().isEmpty()) {
      throw Clauses.error(
          clause, "give a value for partition column " + spec.dynamicColumns().get(0).name());
    }
    return spec.fixed();
  }

  /** Hive would fill them in the table's order, and Impala in that of the clause. */
  void checkDynamicOrder(PartitionContext clause) {
    int next = fixed.depth();
    for (PartitionTermContext term : clause.partitionTerm()) {
      if (term.constant() == null && Columns.partitionIndexOf(table, term.name()) != next++) {
        throw Clauses.error(
            term,
            "list the dynamic partition columns, and their values, in the table's order: "
                + Columns.names(dynamicColumns()));
      }
    }
  }

  List<Column> dynamicColumns() {
    return table.partitionColumns().subList(fixed.depth(), table.partitionColumns().size());
  }

  private static @Nullable String value(Column column, PartitionTermContext term) {
    if (term.operator().EQUAL() == null) {
      throw Clauses.error(term.operator(), "only = can be used here");
    }
    String text = Constants.text(term.constant());
    if ("".equals(text) || PartitionPaths.DEFAULT_MARKER.equals(text)) {
      throw Clauses.error(
          term.constant(),
          "a partition value cannot be empty or %s; write NULL for the default partition"
              .formatted(PartitionPaths.DEFAULT_MARKER));
    }
    return Constants.value(column, term.constant());
  }
}
