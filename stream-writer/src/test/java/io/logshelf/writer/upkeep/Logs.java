package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.position.Position;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.writer.file.Row;
import io.logshelf.writer.file.RowReader;
import io.logshelf.writer.file.TableWriter;
import io.logshelf.writer.stream.EndOffsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** A table of numbered events, fed from a list that stands for one Kafka partition. */
final class Logs {
  static final Source SOURCE = new Source("id", "logs", 0);

  record Event(long id, Instant time, String host, Number value) {
    PartitionKey partition() {
      return PartitionKey.of(LocalDate.ofInstant(time, ZoneOffset.UTC).toString(), host);
    }
  }

  final TestWarehouse warehouse;
  final Table table;
  final List<Event> topic = new ArrayList<>();

  Logs(TestWarehouse warehouse) {
    this.warehouse = warehouse;
    table =
        warehouse.create(
            Table.managed(
                    TableName.parse("logs"),
                    List.of(
                        Column.of("ts", Simple.TIMESTAMP),
                        Column.of("id", Simple.BIGINT),
                        Column.of("value", Simple.BIGINT)),
                    List.of(Column.of("dt", Simple.STRING), Column.of("host", Simple.STRING)),
                    warehouse.clock().instant())
                .withProperties(Map.of(Table.EVOLVING, "true")));
  }

  /** Upkeep that throws where a step of it fails. */
  static Upkeep upkeep(Catalog catalog) {
    return new Upkeep(
        catalog,
        1 << 20,
        failure -> {
          throw failure;
        });
  }

  Table current() {
    return warehouse.table("logs");
  }

  void set(String property, String value) {
    Map<String, String> properties = new HashMap<>(current().properties());
    properties.put(property, value);
    warehouse
        .catalog()
        .commit(
            "Alter", entry -> entry.alterTable(entry.current(table).withProperties(properties)));
  }

  void produce(Instant time, String host, Number value) {
    topic.add(new Event(topic.size(), time, host, value));
  }

  /** Commits that many times, each with one event of now from each host. */
  void fill(int commits, String... hosts) {
    for (int i = 0; i < commits; i++) {
      for (String host : hosts) {
        produce(warehouse.clock().instant(), host, 1L);
      }
      store(warehouse.catalog());
    }
  }

  OptionalLong position(Catalog catalog) {
    try (CatalogView view = catalog.read()) {
      return view.position(table, SOURCE).stream().mapToLong(Position::nextOffset).findAny();
    }
  }

  /** Stores what the topic has beyond the position, as a writer does. */
  void store(Catalog catalog) {
    OptionalLong from = position(catalog);
    int to = topic.size();
    insert(
        catalog,
        List.copyOf(topic.subList((int) from.orElse(0), to)),
        entry -> entry.movePosition(table, SOURCE, from, to));
  }

  void insert(Catalog catalog, List<Event> events, Consumer<Transaction> first) {
    Table now;
    long version;
    try (CatalogView view = catalog.read()) {
      now = view.table(table.id()).orElseThrow();
      version = view.version();
    }
    try (TableWriter writer = new TableWriter(now, catalog.cacheFolder(), 1 << 20)) {
      Row row = new Row();
      for (Event event : events) {
        if (event.value() instanceof Double) {
          writer.widen(2);
        }
        row.setLong(0, event.time().toEpochMilli() * 1000);
        row.setLong(1, event.id());
        row.set(2, event.value());
        writer.partition(event.partition()).append(row);
      }
      List<NewFile> files = writer.finish(catalog.staging(table, version));
      catalog.commit(
          "Store", first.andThen(entry -> files.forEach(file -> entry.addFile(table, file))));
    }
  }

  /** What a writer's upkeep does in one pass, with end offsets that it has just fetched. */
  void pass(Upkeep upkeep) {
    upkeep.follow(
        table,
        Optional.of(
            new EndOffsets(Map.of(SOURCE, (long) topic.size()), warehouse.clock().instant())));
    upkeep.compactRoutinely(table);
  }

  List<DataFile> files() {
    return warehouse.files(table);
  }

  /** The ids that a query finds, in order. */
  List<Long> ids() {
    return ids(warehouse.catalog());
  }

  List<Long> ids(Catalog catalog) {
    List<DataFile> files;
    try (CatalogView view = catalog.read()) {
      files = view.files(view.table(table.name()).orElseThrow(), PartitionKey.ROOT);
    }
    return idsIn(catalog.files().readable(files, () -> {}).paths());
  }

  /** The ids that an engine finds which lists the directories, in order. */
  List<Long> listedIds() {
    return idsIn(
        warehouse.walk("logs").stream()
            .filter(file -> !file.name().startsWith("_"))
            .map(Location::toPath)
            .toList());
  }

  List<Long> allIds() {
    return topic.stream().map(Event::id).toList();
  }

  List<Long> idsIn(List<Path> files) {
    Table idOnly = table.withColumns(List.of(Column.of("id", Simple.BIGINT)));
    List<Long> ids = new ArrayList<>();
    Row row = new Row();
    for (Path file : files) {
      try (RowReader reader = RowReader.open(idOnly, file, file.toString())) {
        while (reader.next(row)) {
          ids.add((Long) row.get(0, Simple.BIGINT));
        }
      }
    }
    return ids.stream().sorted().toList();
  }
}
