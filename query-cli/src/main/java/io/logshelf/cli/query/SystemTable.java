package io.logshelf.cli.query;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionNode;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.prune.Check;
import io.logshelf.catalog.prune.Filter;
import io.logshelf.catalog.prune.ValueRange;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.writer.file.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tables of the database {@code sys}, which show the catalog in place of Hive's metastore. */
public enum SystemTable {
  TABLES(
      "table_type string, format string, location string, partition_columns string, buckets int,"
          + " partitions bigint, files bigint, row_count bigint, size_bytes bigint, created_at timestamp"),
  PARTITIONS(
      "partition_name string, location string, files bigint, row_count bigint, size_bytes bigint,"
          + " created_at timestamp"),
  FILES(
      "partition_name string, path string, row_count bigint, size_bytes bigint, bucket int,"
          + " min_ts timestamp, max_ts timestamp, added_at timestamp");

  public static final String DATABASE = "sys";

  private static final String DATABASE_COLUMN = "database_name";
  private static final String TABLE_COLUMN = "table_name";

  private final String ownColumns;

  SystemTable(String ownColumns) {
    this.ownColumns = ownColumns;
  }

  public static Optional<SystemTable> named(TableName name) {
    if (name.database().equals(DATABASE)) {
      for (SystemTable table : values()) {
        if (table.name().equalsIgnoreCase(name.table())) {
          return Optional.of(table);
        }
      }
    }
    return Optional.empty();
  }

  public Table definition() {
    List<Column> columns =
        new ArrayList<>(
            List.of(
                Column.of(DATABASE_COLUMN, Simple.STRING), Column.of(TABLE_COLUMN, Simple.STRING)));
    for (String column : ownColumns.split(", ", -1)) {
      String[] parts = column.split(" ", -1);
      columns.add(Column.of(parts[0], Simple.valueOf(parts[1].toUpperCase(Locale.ROOT))));
    }
    return Table.managed(new TableName(DATABASE, name()), columns, List.of(), Instant.EPOCH);
  }

  /** Its rows about those tables whose names can pass the filter. */
  List<List<@Nullable Object>> rows(Catalog catalog, CatalogView view, Filter filter) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Table table : view.tables()) {
      Map<String, String> names =
          Map.of(DATABASE_COLUMN, table.name().database(), TABLE_COLUMN, table.name().table());
      Filter rest =
          filter.reduce(
              check ->
                  check instanceof Check.OnColumn on
                          && names.containsKey(on.column())
                          && !on.admits(ValueRange.of(names.get(on.column())))
                      ? Filter.NONE
                      : Filter.ALL);
      if (rest != Filter.NONE) {
        rows.addAll(rows(catalog, view, table, PartitionKey.ROOT));
      }
    }
    return rows;
  }

  /**
   * Its rows about a table, or some of its partitions. A count that the catalog does not have is
   * null.
   */
  public List<List<@Nullable Object>> rows(
      Catalog catalog, CatalogView view, Table table, PartitionKey under) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    Location warehouse = catalog.location();
    if (this == TABLES) {
      rows.add(tableRow(warehouse, table, view.totals(table)));
    } else if (this == FILES && !table.external()) {
      view.forEachFile(table, under, file -> rows.add(fileRow(warehouse, table, file)));
    } else if (this == FILES) {
      for (Partition partition : view.partitions(table, under)) {
        catalog
            .files()
            .list(table, partition)
            .forEach(file -> rows.add(fileRow(warehouse, table, file)));
      }
    } else if (!table.partitionColumns().isEmpty()) {
      view.forEachNode(
          table,
          under,
          table.partitionColumns().size(),
          node -> rows.add(partitionRow(warehouse, table, node)));
    }
    return rows;
  }

  private static List<@Nullable Object> tableRow(Location warehouse, Table table, Totals totals) {
    Buckets buckets = table.buckets();
    List<@Nullable Object> row =
        row(
            table,
            table.external() ? "EXTERNAL_TABLE" : "MANAGED_TABLE",
            table.format().fileFormat(),
            warehouse.resolve(table.location()),
            table.partitionColumns().stream().map(Column::name).collect(Collectors.joining(",")),
            buckets == null ? null : buckets.count(),
            table.partitionColumns().isEmpty() ? 0L : totals.partitions());
    return withTotals(row, table, totals, table.createdAt());
  }

  private static List<@Nullable Object> partitionRow(
      Location warehouse, Table table, PartitionNode node) {
    Partition partition = Objects.requireNonNull(node.partition());
    List<@Nullable Object> row =
        row(table, PartitionPaths.name(table, node.key()), warehouse.resolve(partition.folder()));
    return withTotals(row, table, node.totals(), partition.createdAt());
  }

  private static List<@Nullable Object> fileRow(Location warehouse, Table table, DataFile file) {
    FileContent content = file.content();
    StoredColumn stored =
        content
            .column(Table.TIME_COLUMN)
            .filter(column -> column.type() == Simple.TIMESTAMP)
            .orElse(null);
    Bounds.Longs time =
        stored != null && stored.bounds() instanceof Bounds.Longs bounds ? bounds : null;
    return row(
        table,
        PartitionPaths.name(table, file.partition()),
        warehouse.resolve(file.path()),
        content.hasRowCount() ? content.rows() : null,
        content.sizeBytes(),
        content.bucket() == FileContent.UNKNOWN ? null : content.bucket(),
        time == null ? null : Values.format(Simple.TIMESTAMP, time.min()),
        time == null ? null : Values.format(Simple.TIMESTAMP, time.max()),
        timestamp(file.addedAt()));
  }

  private static List<@Nullable Object> withTotals(
      List<@Nullable Object> row, Table table, Totals totals, Instant createdAt) {
    row.add(table.external() ? null : totals.files());
    row.add(table.external() || totals.uncountedFiles() > 0 ? null : totals.rows());
    row.add(table.external() ? null : totals.sizeBytes());
    row.add(timestamp(createdAt));
    return row;
  }

  private static List<@Nullable Object> row(Table table, @Nullable Object... values) {
    List<@Nullable Object> row =
        new ArrayList<>(List.of(table.name().database(), table.name().table()));
    Collections.addAll(row, values);
    return row;
  }

  private static String timestamp(Instant time) {
    return Values.format(Simple.TIMESTAMP, time.toEpochMilli() * 1000);
  }
}
