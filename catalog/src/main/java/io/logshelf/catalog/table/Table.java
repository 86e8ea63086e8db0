package io.logshelf.catalog.table;

import io.logshelf.catalog.LogshelfException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A table's definition. Start with {@link #managed} and refine it with the {@code with} methods.
 *
 * @param id new with each CREATE TABLE; files, positions and marks belong to it, not to the name
 * @param columns the data columns, without the partition columns
 * @param location the table's folder: relative to the warehouse, or absolute
 * @param properties TBLPROPERTIES; as in Hive, the table's comment is under {@link #COMMENT}
 */
public record Table(
    UUID id,
    TableName name,
    List<Column> columns,
    List<Column> partitionColumns,
    TableFormat format,
    @Nullable Buckets buckets,
    String location,
    boolean external,
    Map<String, String> properties,
    Instant createdAt) {
  public static final String COMMENT = "comment";

  /** Set to {@code true} on a table whose columns are added and widened as files arrive. */
  public static final String EVOLVING = "logshelf.evolving";

  /** The column whose bounds the catalog keeps for every file and folder. */
  public static final String TIME_COLUMN = "ts";

  public Table {
    columns = List.copyOf(columns);
    partitionColumns = List.copyOf(partitionColumns);
    properties = Collections.unmodifiableMap(new TreeMap<>(properties));
    Set<String> names = new HashSet<>();
    for (Column column : columns) {
      requireNew(names, column, name);
    }
    if (buckets != null) {
      for (String column : buckets.columns()) {
        requireDataColumn(names, column, name);
      }
      for (Buckets.SortKey key : buckets.sortedBy()) {
        requireDataColumn(names, key.column(), name);
      }
    }
    for (Column column : partitionColumns) {
      requireNew(names, column, name);
      if (column.type().isNested() || column.type() == ColumnType.Simple.BINARY) {
        throw new LogshelfException(
            "Table %s: partition column %s is %s; a partition column needs a primitive type other than binary"
                .formatted(name, column.name(), column.type().hiveName()));
      }
    }
  }

  /** A new managed Parquet table in its default folder. */
  public static Table managed(
      TableName name, List<Column> columns, List<Column> partitionColumns, Instant createdAt) {
    return new Table(
        UUID.randomUUID(),
        name,
        columns,
        partitionColumns,
        TableFormat.PARQUET,
        null,
        name.defaultLocation(),
        false,
        Map.of(),
        createdAt);
  }

  public boolean isEvolving() {
    return Boolean.parseBoolean(properties.get(EVOLVING));
  }

  /** The data column of that lower-case name. */
  public Optional<Column> column(String columnName) {
    for (Column column : columns) {
      if (column.name().equals(columnName)) {
        return Optional.of(column);
      }
    }
    return Optional.empty();
  }

  public Table withColumns(List<Column> newColumns) {
    return new Table(
        id,
        name,
        newColumns,
        partitionColumns,
        format,
        buckets,
        location,
        external,
        properties,
        createdAt);
  }

  public Table withFormat(TableFormat newFormat) {
    return new Table(
        id,
        name,
        columns,
        partitionColumns,
        newFormat,
        buckets,
        location,
        external,
        properties,
        createdAt);
  }

  public Table withBuckets(@Nullable Buckets newBuckets) {
    return new Table(
        id,
        name,
        columns,
        partitionColumns,
        format,
        newBuckets,
        location,
        external,
        properties,
        createdAt);
  }

  public Table withLocation(String newLocation) {
    return new Table(
        id,
        name,
        columns,
        partitionColumns,
        format,
        buckets,
        newLocation,
        external,
        properties,
        createdAt);
  }

  public Table withProperties(Map<String, String> newProperties) {
    return new Table(
        id,
        name,
        columns,
        partitionColumns,
        format,
        buckets,
        location,
        external,
        newProperties,
        createdAt);
  }

  public Table asExternal() {
    return new Table(
        id,
        name,
        columns,
        partitionColumns,
        format,
        buckets,
        location,
        true,
        properties,
        createdAt);
  }

  private static void requireNew(Set<String> names, Column column, TableName table) {
    if (!names.add(column.name())) {
      throw new LogshelfException(
          "Table %s: column %s is declared twice; a partition column is not repeated among the other columns"
              .formatted(table, column.name()));
    }
  }

  private static void requireDataColumn(Set<String> names, String column, TableName table) {
    if (!names.contains(column)) {
      throw new LogshelfException(
          "Table %s: CLUSTERED BY and SORTED BY take data columns, and %s is not one"
              .formatted(table, column));
    }
  }
}
