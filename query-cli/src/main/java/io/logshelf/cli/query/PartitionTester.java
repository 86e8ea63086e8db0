package io.logshelf.cli.query;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.prune.Check;
import io.logshelf.catalog.prune.Pruner;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.dialect.DuckSql;
import io.logshelf.cli.dialect.Scan;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.slf4j.LoggerFactory;

/** Lets DuckDB evaluate a condition on partition values, just as it will on their rows. */
record PartitionTester(DuckSession session, Table table) implements Pruner.Evaluator {
  @Override
  public boolean[] test(Check.Computed check, List<PartitionKey> rows) {
    StringJoiner columns = new StringJoiner(", ").add("i");
    for (Column column : table.partitionColumns()) {
      int index = check.columns().indexOf(column.name());
      if (index >= 0) {
        columns.add(
            DuckSql.cast("c" + index, column.type()) + " AS " + DuckSql.name(column.name()));
      }
    }
    try (DuckSession.Loader candidates = session.load("candidates", check.columns().size())) {
      for (PartitionKey row : rows) {
        candidates.add(row.values());
      }
    }
    boolean[] passes = new boolean[rows.size()];
    try {
      DuckResult passing =
          session.prepare(
              "SELECT "
                  + Scan.WEIGHT
                  + " FROM (SELECT "
                  + columns
                  + " FROM candidates) AS c("
                  + Scan.WEIGHT
                  + ") WHERE "
                  + check.condition());
      while (passing.next()) {
        passes[(int) passing.bigint(0)] = true;
      }
    } catch (LogshelfException e) {
      // Such as an overflow for one value. The query itself fails if it comes to that value.
      LoggerFactory.getLogger(PartitionTester.class)
          .debug("Not pruning by {}", check.condition(), e);
      Arrays.fill(passes, true);
    }
    return passes;
  }
}
