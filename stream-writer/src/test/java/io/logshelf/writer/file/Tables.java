package io.logshelf.writer.file;

import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat;
import io.logshelf.catalog.table.TableFormat.FileFormat;
import io.logshelf.catalog.table.TableName;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Tables and rows for the tests, and the short way to write and read them. */
final class Tables {
  static final List<ColumnType> PRIMITIVES =
      Stream.<ColumnType>concat(
              Stream.of(Simple.values()),
              Stream.of(
                  new ColumnType.Decimal(7, 2),
                  new ColumnType.Decimal(38, 10),
                  new ColumnType.Varchar(20),
                  new ColumnType.Char(20)))
          .toList();

  static final List<ColumnType> NESTED =
      List.of(
          new ColumnType.ArrayOf(Simple.STRING),
          new ColumnType.MapOf(Simple.STRING, Simple.INT),
          struct(Simple.BOOLEAN, new ColumnType.ArrayOf(new ColumnType.ArrayOf(Simple.DOUBLE))),
          new ColumnType.ArrayOf(
              struct(new ColumnType.MapOf(Simple.BIGINT, Simple.DATE), Simple.TIMESTAMP)));

  static final List<ColumnType> ALL = Stream.concat(PRIMITIVES.stream(), NESTED.stream()).toList();

  static final Table NUMBERED_TEXT_BY_HOST =
      Table.managed(
          TableName.parse("t"),
          List.of(Column.of("n", Simple.BIGINT), Column.of("text", Simple.STRING)),
          List.of(Column.of("host", Simple.STRING)),
          Instant.EPOCH);

  private Tables() {}

  /** A Parquet table whose columns are called c0, c1 and so on. */
  static Table of(ColumnType... types) {
    return of(List.of(types));
  }

  static Table of(List<ColumnType> types) {
    return Table.managed(TableName.parse("t"), columns(types), List.of(), Instant.EPOCH);
  }

  static Table delimited(FileFormat format, Map<String, String> serde, ColumnType... types) {
    return of(types).withFormat(new TableFormat(format, serde));
  }

  static Table csv(ColumnType... types) {
    return delimited(FileFormat.TEXTFILE, Map.of(TableFormat.FIELD_DELIMITER, ","), types);
  }

  static ColumnType struct(ColumnType... fields) {
    return new ColumnType.Struct(columns(List.of(fields)));
  }

  static List<Object> values(Object... values) {
    return Arrays.asList(values);
  }

  static Row row(List<Object> values) {
    Row row = new Row();
    for (int i = 0; i < values.size(); i++) {
      row.set(i, values.get(i));
    }
    return row;
  }

  static List<NewFile> write(TestWarehouse warehouse, Table table, List<List<Object>> rows) {
    try (TableWriter writer = new TableWriter(table, warehouse.catalog().cacheFolder(), 1 << 26)) {
      TableWriter.Partition partition = writer.partition(PartitionKey.ROOT);
      rows.forEach(values -> partition.append(row(values)));
      return writer.finish(warehouse.catalog().staging(table, 0));
    }
  }

  static Path path(TestWarehouse warehouse, NewFile file) {
    return warehouse.catalog().layout().staged(file.name()).toPath();
  }

  static List<List<Object>> read(Table table, Path file) {
    List<List<Object>> rows = new ArrayList<>();
    try (RowReader reader = RowReader.open(table, file, file.getFileName().toString())) {
      for (Row row = new Row(); reader.next(row); ) {
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < table.columns().size(); i++) {
          values.add(row.get(i, table.columns().get(i).type()));
        }
        rows.add(values);
      }
    }
    return rows;
  }

  /** Rows in a form that equals compares by content. */
  static List<String> shown(List<List<Object>> rows) {
    return rows.stream().map(row -> Arrays.deepToString(row.toArray())).toList();
  }

  static List<List<Object>> randomRows(List<ColumnType> types, int count, Random random) {
    return Stream.generate(
            () -> values(types.stream().map(type -> randomOrNull(type, random)).toArray()))
        .limit(count)
        .toList();
  }

  private static Object randomOrNull(ColumnType type, Random random) {
    return random.nextInt(5) == 0 ? null : random(type, random);
  }

  /** Delimited text cannot hold an array whose only item is NULL or empty, so none has one item. */
  static Object random(ColumnType type, Random random) {
    if (type instanceof ColumnType.ArrayOf array) {
      return Stream.generate(() -> randomOrNull(array.element(), random))
          .limit(List.of(0, 2, 3).get(random.nextInt(3)))
          .toList();
    }
    if (type instanceof ColumnType.Struct struct) {
      return struct.fields().stream().map(field -> randomOrNull(field.type(), random)).toList();
    }
    if (type instanceof ColumnType.MapOf map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      for (int left = random.nextInt(3); left > 0; left--) {
        entries.put(random(map.key(), random), randomOrNull(map.value(), random));
      }
      return entries;
    }
    if (type instanceof ColumnType.Decimal decimal) {
      long digits = decimal.precision() < 10 ? random.nextInt(-9_999, 9_999) : random.nextLong();
      return BigDecimal.valueOf(digits * (random.nextBoolean() ? 1 : 100), decimal.scale());
    }
    return switch (type.isText() ? Simple.STRING : (Simple) type) {
      case BOOLEAN -> random.nextBoolean();
      case TINYINT -> (long) (byte) random.nextInt();
      case SMALLINT -> (long) (short) random.nextInt();
      case INT -> (long) random.nextInt();
      case BIGINT -> random.nextLong();
      case FLOAT -> (double) (float) random.nextGaussian();
      case DOUBLE -> random.nextGaussian() * 1e9;
      case STRING -> List.of("", "é", "日志", "😀", "a b").get(random.nextInt(5)) + random.nextInt(9);
      case BINARY -> new byte[] {(byte) random.nextInt(), 0, (byte) random.nextInt(3)};
      case DATE -> random.nextLong(-20_000, 40_000);
      case TIMESTAMP -> random.nextLong(-1L << 50, 1L << 52);
    };
  }

  private static List<Column> columns(List<ColumnType> types) {
    List<Column> columns = new ArrayList<>();
    types.forEach(type -> columns.add(Column.of("c" + columns.size(), type)));
    return columns;
  }
}
