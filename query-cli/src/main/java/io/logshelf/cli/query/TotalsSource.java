package io.logshelf.cli.query;

import io.logshelf.catalog.partition.PartitionNode;
import io.logshelf.catalog.table.Column;
import io.logshelf.cli.dialect.DuckSql;
import io.logshelf.cli.dialect.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A scan that only counts rows, answered from the catalog's totals: a weighted row for each node.
 */
record TotalsSource(Scan scan, List<PartitionNode> nodes) implements ScanSource {
  /** The depth of the nodes that tell apart all the partition values which the scan uses. */
  static int depth(Scan scan) {
    List<Column> used = scan.partitionColumns();
    return used.isEmpty() ? 0 : scan.levelOf(used.get(used.size() - 1)) + 1;
  }

  @Override
  public String summary() {
    return "answered from the catalog, no file opened";
  }

  @Override
  public void define(DuckSession session, LocalFiles localFiles) {
    int depth = depth(scan);
    String table = scan.relation() + "_totals";
    try (DuckSession.Loader totals = session.load(table, depth + 1)) {
      for (PartitionNode node : nodes) {
        if (node.totals().rows() > 0) {
          List<@Nullable Object> row = new ArrayList<>(node.key().values().subList(0, depth));
          row.add(node.totals().rows());
          totals.add(row);
        }
      }
    }
    StringJoiner columns =
        new StringJoiner(", ").add("CAST(c" + depth + " AS BIGINT) AS " + Scan.WEIGHT);
    for (Column column : scan.partitionColumns()) {
      columns.add(
          DuckSql.cast("c" + scan.levelOf(column), column.type())
              + " AS "
              + DuckSql.name(column.name()));
    }
    session.execute(
        "CREATE TEMP VIEW " + scan.relation() + " AS SELECT " + columns + " FROM " + table);
  }
}
