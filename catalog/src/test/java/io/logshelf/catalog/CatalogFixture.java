package io.logshelf.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.FaultyStorage;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse with the table {@code t}, partitioned by day and host, whose files hold a word. */
abstract class CatalogFixture {
  static final PartitionKey KEY = PartitionKey.of("1", "a");

  @TempDir Path folder;
  TestWarehouse warehouse;
  Catalog catalog;
  Table table;

  @BeforeEach
  void open() {
    warehouse = newWarehouse();
    catalog = warehouse.catalog();
    table = warehouse.create(newTable("t"));
  }

  TestWarehouse newWarehouse() {
    return new TestWarehouse(folder);
  }

  @AfterEach
  void close() {
    if (warehouse != null) { // Not if the test was skipped for want of a server.
      warehouse.close();
    }
  }

  static Table newTable(String name) {
    return Table.managed(
        TableName.parse(name),
        List.of(Column.of("word", Simple.STRING)),
        List.of(Column.of("day", Simple.INT), Column.of("host", Simple.STRING)),
        Instant.EPOCH);
  }

  NewFile stage(String word) {
    return TestWarehouse.stage(catalog, table, KEY, word);
  }

  void add(Catalog writer, PartitionKey key, String word) {
    NewFile file = TestWarehouse.stage(writer, table, key, word);
    writer.commit("add " + word, entry -> entry.addFile(table, file));
  }

  void add(String word) {
    add(catalog, KEY, word);
  }

  /** Replaces all the files with one, as compaction does. */
  void replaceAll(Catalog writer, String word) {
    NewFile file = TestWarehouse.stage(writer, table, KEY, word);
    writer.commit(
        "replace",
        entry -> {
          entry.files(table, KEY).forEach(old -> entry.removeFile(table, old));
          entry.addFile(table, file);
        });
  }

  /** Kills a swap at each step in turn. No row is lost or doubled, and staging ends empty. */
  void assertASwapSurvivesEveryCrash(Supplier<FaultyStorage> storage) {
    boolean crashed = true;
    for (int step = 0; crashed; step++) {
      replaceAll(catalog, "old");
      try (Catalog dying = warehouse.open(storage.get().crashAtWrite(step))) {
        replaceAll(dying, "new");
        crashed = false;
      } catch (FaultyStorage.Crash expected) {
        assertThat(wordsIn("t")).as("step %d", step).hasSizeLessThan(2);
      }
      List<String> committed = words();
      catalog.files().finishMoves();
      assertThat(wordsIn("t")).as("step %d", step).hasSize(1).isEqualTo(committed);
    }
    tidyForDays(3);
    assertThat(wordsIn("_logshelf/staging")).isEmpty();
  }

  FaultyStorage faulty() {
    return new FaultyStorage(warehouse.storage());
  }

  /** What our own queries would read. */
  List<String> words() {
    List<DataFile> files = warehouse.files(table);
    try (ReadableFiles readable = catalog.files().readable(files, () -> {})) {
      return readable.paths().stream().map(path -> read(Location.of(path))).toList();
    }
  }

  /** What an engine that lists the folder would read. */
  List<String> wordsIn(String path) {
    return warehouse.walk(path).stream().map(this::read).toList();
  }

  void tidyForDays(int days) {
    for (int day = 0; day < days; day++) {
      catalog.commit("tick", entry -> entry.putMark(table, "tick", entry.time().toString()));
      catalog.housekeeping().run();
      warehouse.clock().advance(Duration.ofHours(25));
    }
    catalog.housekeeping().run();
  }

  String read(Location file) {
    try (InputStream in = warehouse.storage().open(file)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path path(String inWarehouse) {
    return warehouse.location().child(inWarehouse).toPath();
  }

  static void deleteTree(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
