package io.logshelf.writer.event;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.writer.file.Row;
import io.logshelf.writer.file.TableWriter;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table that takes, whole, the records that another table cannot. */
public final class RejectedRecords {
  private static final int EXCERPT_BYTES = 1000;
  private static final List<Column> COLUMNS =
      List.of(
          Column.of(Table.TIME_COLUMN, Simple.TIMESTAMP),
          Column.of("topic", Simple.STRING),
          Column.of("kafka_partition", Simple.INT),
          Column.of("kafka_offset", Simple.BIGINT),
          Column.of("reason", Simple.STRING),
          Column.of("detail", Simple.STRING),
          Column.of("excerpt", Simple.STRING),
          Column.of("record_key", Simple.BINARY),
          Column.of("record_value", Simple.BINARY));

  /** A Kafka record. */
  @SuppressWarnings("ArrayRecordComponent") // It only carries the arrays to one row.
  record Origin(
      String topic, int partition, long offset, long micros, byte @Nullable [] key, byte[] value) {}

  private RejectedRecords() {}

  public static TableName nameFor(TableName table) {
    return new TableName(table.database(), table.table() + "_rejected");
  }

  /** The rejected table of another, which the entry creates if need be. */
  static Table ensure(Catalog catalog, Transaction entry, TableName of) {
    TableName name = nameFor(of);
    Table table = entry.table(name).orElse(null);
    if (table == null) {
      table =
          StreamTable.create(
              catalog,
              entry,
              Table.managed(name, COLUMNS, StreamTable.DAY_COLUMNS, entry.time())
                  .withProperties(Map.of(Table.COMMENT, "Records that " + of + " could not take")));
    }
    if (!startsWith(table.columns(), COLUMNS)
        || !startsWith(StreamTable.DAY_COLUMNS, table.partitionColumns())) {
      throw new LogshelfException(
          "Table %s is needed for the records that %s cannot take, but it has other columns. Drop it, or write to another table"
              .formatted(name, of));
    }
    return table;
  }

  private static boolean startsWith(List<Column> columns, List<Column> start) {
    return columns.size() >= start.size()
        && columns.subList(0, start.size()).stream()
            .map(it -> it.withComment(""))
            .toList()
            .equals(start);
  }

  static void append(TableWriter writer, Table table, Origin origin, Rejection rejection) {
    Row row = new Row();
    int column = 0;
    row.setLong(column++, origin.micros());
    row.setString(column++, origin.topic());
    row.setLong(column++, origin.partition());
    row.setLong(column++, origin.offset());
    row.setString(column++, rejection.reason().name().toLowerCase(Locale.ROOT));
    row.set(column++, rejection.getMessage());
    row.setUtf8(column++, origin.value(), 0, Math.min(origin.value().length, EXCERPT_BYTES));
    row.set(column++, origin.key());
    row.set(column, origin.value());
    LocalDateTime time =
        LocalDateTime.ofEpochSecond(
            origin.micros() / EventTimes.MICROS_PER_SECOND, 0, ZoneOffset.UTC);
    writer.partition(TimePart.key(table.partitionColumns(), time)).append(row);
  }
}
