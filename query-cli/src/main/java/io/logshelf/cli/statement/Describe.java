package io.logshelf.cli.statement;

import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionNode;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.cli.output.ResultColumn;
import io.logshelf.cli.query.SystemTable;
import io.logshelf.cli.syntax.HiveParser.DescribeContext;
import io.logshelf.cli.syntax.HiveParser.PartitionContext;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** DESCRIBE of a table, a partition or a column, in Hive's three columns and sections. */
final class Describe {
  private static final List<String> HEADING = List.of("# col_name", "data_type", "comment");

  private final Session session;
  private final List<List<String>> rows = new ArrayList<>();

  Describe(Session session) {
    this.session = session;
  }

  void run(DescribeContext statement) {
    TableName name = Clauses.tableName(session, statement.tableName());
    SystemTable.named(name)
        .ifPresentOrElse(
            system -> system.definition().columns().forEach(this::column),
            () -> describe(Clauses.table(session, statement.tableName()), statement));
    session
        .output()
        .print(
            Stream.of("col_name", "data_type", "comment").map(ResultColumn::text).toList(), rows);
  }

  private void describe(Table table, DescribeContext statement) {
    PartitionContext clause = statement.partition();
    PartitionKey key = clause == null ? PartitionKey.ROOT : onlyMatch(table, clause);
    List<Column> all = Columns.all(table);
    if (statement.name() != null) {
      column(all.get(Columns.indexOf(all, statement.name(), table.name() + "'s")));
      return;
    }
    if (statement.FORMATTED() != null) {
      rows.add(HEADING);
    }
    (statement.FORMATTED() == null ? all : table.columns()).forEach(this::column);
    if (!table.partitionColumns().isEmpty()) {
      section("# Partition Information");
      rows.add(HEADING);
      table.partitionColumns().forEach(this::column);
    }
    if (statement.FORMATTED() != null || statement.EXTENDED() != null) {
      if (clause == null) {
        tableDetails(table);
      } else {
        partitionDetails(table, key);
      }
      storage(table);
    }
  }

  private PartitionKey onlyMatch(Table table, PartitionContext clause) {
    List<Partition> matches = session.read(view -> PartitionFilter.existing(table, clause, view));
    if (matches.size() > 1) {
      throw Clauses.error(
          clause,
          "this matches several partitions; give a value for each of "
              + Columns.names(table.partitionColumns()));
    }
    return matches.get(0).key();
  }

  private void tableDetails(Table table) {
    section("# Detailed Table Information");
    fact("Database:", table.name().database());
    fact("CreateTime:", table.createdAt().truncatedTo(ChronoUnit.SECONDS));
    fact("Location:", session.place(table.location()));
    fact("Table Type:", table.external() ? "EXTERNAL_TABLE" : "MANAGED_TABLE");
    Totals totals = session.read(view -> view.totals(table));
    Map<String, String> parameters = HiveProperties.shown(table);
    parameters.putAll(statistics(table, totals));
    if (!table.partitionColumns().isEmpty()) {
      parameters.put("numPartitions", Long.toString(totals.partitions()));
    }
    parameters("Table Parameters:", parameters);
  }

  private void partitionDetails(Table table, PartitionKey key) {
    PartitionNode node = session.read(view -> view.node(table, key)).orElseThrow();
    Partition partition = Objects.requireNonNull(node.partition());
    section("# Detailed Partition Information");
    fact(
        "Partition Value:",
        key.values().stream()
            .map(value -> value == null ? PartitionPaths.DEFAULT_MARKER : value)
            .toList());
    fact("Database:", table.name().database());
    fact("Table:", table.name().table());
    fact("CreateTime:", partition.createdAt().truncatedTo(ChronoUnit.SECONDS));
    fact("Location:", session.place(partition.folder()));
    parameters("Partition Parameters:", statistics(table, node.totals()));
  }

  /** What the catalog knows, which of an external table's files is nothing. */
  private static Map<String, String> statistics(Table table, Totals totals) {
    Map<String, String> statistics = new TreeMap<>();
    if (!table.external()) {
      statistics.put("numFiles", Long.toString(totals.files()));
      statistics.put("totalSize", Long.toString(totals.sizeBytes()));
      if (totals.uncountedFiles() == 0) {
        statistics.put("numRows", Long.toString(totals.rows()));
      }
    }
    return statistics;
  }

  private void storage(Table table) {
    HiveFormat format = HiveFormat.of(table.format().fileFormat());
    Buckets buckets = table.buckets();
    section("# Storage Information");
    fact("SerDe Library:", format.serde());
    fact("InputFormat:", format.inputFormat());
    fact("OutputFormat:", format.outputFormat());
    fact("Num Buckets:", buckets == null ? -1 : buckets.count());
    fact("Bucket Columns:", buckets == null ? List.of() : buckets.columns());
    fact(
        "Sort Columns:",
        (buckets == null ? Stream.<Buckets.SortKey>empty() : buckets.sortedBy().stream())
            .map(key -> "Order(col:%s, order:%d)".formatted(key.column(), key.ascending() ? 1 : 0))
            .toList());
    parameters("Storage Desc Params:", table.format().serdeProperties());
  }

  private void column(Column column) {
    rows.add(List.of(column.name(), column.type().hiveName(), column.comment()));
  }

  private void section(String title) {
    fact("", "");
    fact(title, "");
  }

  private void fact(String label, Object value) {
    rows.add(List.of(label, value.toString(), ""));
  }

  private void parameters(String label, Map<String, String> parameters) {
    fact(label, "");
    parameters.forEach((name, value) -> rows.add(List.of("", name, value)));
  }
}
