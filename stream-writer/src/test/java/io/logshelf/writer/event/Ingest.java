package io.logshelf.writer.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.writer.file.Row;
import io.logshelf.writer.file.RowReader;
import io.logshelf.writer.file.Values;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Stores records in a real warehouse without Kafka, and reads the rows back as text. */
final class Ingest implements AutoCloseable {
  static final Instant RECORD_TIME = Instant.parse("2026-01-01T00:00:05Z");

  final TestWarehouse warehouse;
  private StreamTable target;

  Ingest(Path folder) {
    warehouse = new TestWarehouse(folder);
    warehouse.catalog().keepIndexOpen();
  }

  StreamTable open(Map<String, String> properties) {
    target = StreamTable.open(warehouse.catalog(), TableName.parse("logs"), properties);
    return target;
  }

  /** Records are written with single quotes in place of double ones. */
  EventCounts store(String... records) {
    return store(Arrays.stream(records).map(Ingest::bytes).toList());
  }

  EventCounts store(List<byte[]> records) {
    try (EventBuffer buffer = buffer(records)) {
      return commit(buffer);
    }
  }

  EventBuffer buffer(List<byte[]> records) {
    EventBuffer buffer = (target != null ? target : open(Map.of())).newBuffer(64 << 20);
    long offset = 0;
    for (byte[] record : records) {
      buffer.add(bytes("key"), record, RECORD_TIME.toEpochMilli(), "topic", 3, offset++);
    }
    return buffer;
  }

  EventCounts commit(EventBuffer buffer) {
    StagedEvents staged = buffer.stage();
    warehouse.catalog().commit("store", staged::addTo);
    return staged.counts();
  }

  static byte[] bytes(String record) {
    return record.replace('\'', '"').getBytes(UTF_8);
  }

  /** Each row's values that are not NULL, by column, with single quotes for double ones. */
  List<Map<String, String>> rows(String name) {
    Table table = warehouse.table(name);
    List<Map<String, String>> rows = new ArrayList<>();
    for (DataFile file : warehouse.files(table)) {
      Path path = warehouse.catalog().files().locate(file).toPath();
      try (RowReader reader = RowReader.open(table, path, file.path())) {
        for (Row row = new Row(); reader.next(row); ) {
          rows.add(text(table, file, row));
        }
      }
    }
    return rows;
  }

  private static Map<String, String> text(Table table, DataFile file, Row row) {
    Map<String, String> values = new TreeMap<>();
    for (int i = 0; i < table.columns().size(); i++) {
      Column column = table.columns().get(i);
      Object value = row.get(i, column.type());
      if (value != null) {
        String text =
            column.type().isNested() ? value.toString() : Values.format(column.type(), value);
        values.put(column.name(), text.replace('"', '\''));
      }
    }
    for (int i = 0; i < file.partition().depth(); i++) {
      if (file.partition().value(i) != null) {
        values.put(table.partitionColumns().get(i).name(), file.partition().value(i));
      }
    }
    return values;
  }

  @Override
  public void close() {
    warehouse.close();
  }
}
