package io.logshelf.writer.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogContext;
import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.table.TableName;
import io.logshelf.writer.broker.TestKafka;
import io.logshelf.writer.broker.TopicSelection;
import io.logshelf.writer.file.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A warehouse, writers of its table {@code logs}, and numbered events to count them by. */
final class Pipeline implements AutoCloseable {
  static final TableName TABLE = TableName.parse("logs");
  static final Rolling QUICKLY =
      new Rolling(Duration.ofMillis(100), false, 64 << 20, 1, Rolling.WORTHWHILE_FILE_BYTES);
  static final Rolling RARELY = QUICKLY.every(Duration.ofHours(1));

  private final Path folder;
  private final TestWarehouse warehouse;
  private final List<TestWriter> writers = new ArrayList<>();
  private long nextNumber;

  Pipeline(Path folder) {
    this(folder, new TestWarehouse(folder));
  }

  Pipeline(Path folder, TestWarehouse warehouse) {
    this.folder = folder;
    this.warehouse = warehouse;
  }

  static ConditionFactory await() {
    return Awaitility.await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25))
        .atMost(Duration.ofMinutes(1));
  }

  static Feed feed(TestKafka kafka, String... topics) {
    return Feed.of(kafka.cluster(), TopicSelection.named(List.of(topics)));
  }

  static List<Long> numbers(long from, long to) {
    return LongStream.range(from, to).boxed().toList();
  }

  TestWarehouse warehouse() {
    return warehouse;
  }

  /** The next events, from two hosts in turn. */
  List<String> events(int count) {
    List<String> events = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      long number = nextNumber++;
      events.add(
          "{\"timestamp\":\"2026-03-14T09:26:53Z\",\"host\":\"h%d\",\"seq\":%d}"
              .formatted(number % 2, number));
    }
    return events;
  }

  TestWriter writer(Feed feed, Rolling rolling) {
    return writer(feed, rolling, warehouse.storage());
  }

  TestWriter writer(Feed feed, Rolling rolling, Storage storage) {
    return writer(feed, rolling, storage, Clock.systemUTC());
  }

  /** A writer with a catalog of its own, as another process would have. */
  TestWriter writer(Feed feed, Rolling rolling, Storage storage, Clock clock) {
    CatalogContext context = new CatalogContext(storage, warehouse.catalog().cacheFolder(), clock);
    TestWriter writer = new TestWriter(Catalog.open(warehouse.location(), context), feed, rolling);
    writers.add(writer);
    return writer;
  }

  /** Runs a writer until it has caught up. */
  TestWriter drain(Feed feed) {
    try (TestWriter writer = writer(feed, RARELY)) {
      writer.catchUp();
      return writer;
    }
  }

  Totals totals() {
    return warehouse.read(view -> view.table(TABLE).map(view::totals).orElse(Totals.NONE));
  }

  /** Waits until the table has as many rows as there were events. */
  void awaitAll() {
    await().until(() -> totals().rows() >= nextNumber);
  }

  void assertEachEventOnce() {
    assertStored(numbers(0, nextNumber));
  }

  /** Checks the catalog, and the directories as another engine would read them. */
  void assertStored(List<Long> expected) {
    warehouse.catalog().files().finishMoves();
    assertThat(numbersInDirectories()).isEqualTo(expected);
    assertThat(totals().rows()).isEqualTo(expected.size());
  }

  List<Long> numbersInDirectories() {
    List<Location> files = warehouse.walk(TABLE.table());
    if (files.isEmpty()) {
      return List.of();
    }
    List<Path> copies = new ArrayList<>();
    try {
      for (Location file : files) {
        Path copy = Files.createTempFile(folder, "copy", ".parquet");
        warehouse.storage().download(file, copy);
        copies.add(copy);
      }
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    String query = "SELECT seq FROM " + DuckDb.parquet(copies) + " ORDER BY seq";
    return DuckDb.query(query).stream().map(Long::valueOf).toList();
  }

  @Override
  public void close() {
    writers.forEach(TestWriter::close);
    warehouse.close();
  }
}
