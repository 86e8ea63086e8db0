package io.logshelf.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class PartitionsTest extends CatalogFixture {
  private static final long SEED = Long.getLong("seed", 20270104);
  private static final List<String> PIECES =
      List.of(
          "/",
          "..",
          ".",
          "%",
          "%2F",
          "=",
          "\\",
          "\0",
          "\n",
          " ",
          "*",
          "[",
          "a",
          "A",
          "機",
          "😀",
          "~",
          "x".repeat(120),
          PartitionPaths.DEFAULT_MARKER);

  @Test
  void everyValueSurvivesItsPathAndStaysInItsTable() {
    Random random = new Random(SEED);
    Set<String> values = new LinkedHashSet<>(PIECES);
    while (values.size() < 400) {
      StringBuilder value = new StringBuilder();
      random.ints(random.nextInt(1, 7), 0, PIECES.size()).forEach(i -> value.append(PIECES.get(i)));
      values.add(value.toString());
    }
    List<NewFile> files = new ArrayList<>();
    values.forEach(
        it -> files.add(TestWarehouse.stage(catalog, table, PartitionKey.of("1", it), it)));

    catalog.commit("add", entry -> files.forEach(file -> entry.addFile(table, file)));

    assertThat(warehouse.files(table)).hasSameSizeAs(values);
    assertThat(path("t/day=1").toFile().list()).hasSameSizeAs(values);
    for (DataFile file : warehouse.files(table)) {
      String value = file.partition().value(1);
      Location stored = warehouse.location().resolve(file.path());
      assertThat(read(stored)).as("seed %d", SEED).isEqualTo(value);
      assertThat(stored.parent().parent().toPath()).isEqualTo(path("t/day=1"));
      String name = stored.parent().name();
      if (!name.equals(PartitionPaths.hashedFolderName("host", value))) {
        assertThat(PartitionPaths.value(name.substring("host=".length()))).isEqualTo(value);
      }
    }
  }

  @Test
  void namesThatCollideOnThisStorageGetAHash() {
    Catalog onMac = warehouse.open(faulty().ignoringCase());
    add(onMac, PartitionKey.of("1", "Web1"), "upper");
    add(onMac, PartitionKey.of("1", "web1"), "lower");
    add(onMac, PartitionKey.of("2", "web1"), "alone");

    assertThat(warehouse.<List<Partition>>read(view -> view.partitions(table, PartitionKey.ROOT)))
        .extracting(partition -> partition.folder().replaceAll("~\\w{32}", "~hash"))
        .containsExactly("t/day=1/host=Web1", "t/day=1/host=web1~hash", "t/day=2/host=web1");
  }

  @Test
  void partitionsComeInTheOrderOfTheirType() {
    assertOrder(Simple.BIGINT, "-10", "-9", "0", "9", "10", null);
    assertOrder(Simple.DOUBLE, "-Infinity", "-2.5", "-1.0", "0.0", "2.0", "1.0E10", "NaN");
    assertOrder(
        new ColumnType.Decimal(38, 2), "-" + "9".repeat(30), "-0.5", "0", "2", "9".repeat(30));
    assertOrder(Simple.STRING, "a", "a\0", "a b", "ab", "�", "😀", null);
    assertOrder(
        Simple.TIMESTAMP, "2026-01-01 00:00:00", "2026-01-01 00:00:00.25", "2026-01-01 00:00:00.5");
  }

  private void assertOrder(ColumnType type, String... values) {
    Table typed =
        warehouse.create(
            Table.managed(
                TableName.parse(type.hiveName().replaceAll("\\W", "")),
                table.columns(),
                List.of(Column.of("k", type)),
                Instant.EPOCH));
    List<String> shuffled = new ArrayList<>(Arrays.asList(values));
    Collections.shuffle(shuffled, new Random(SEED));
    catalog.commit(
        "add", entry -> shuffled.forEach(it -> entry.ensurePartition(typed, PartitionKey.of(it))));

    List<Partition> partitions = warehouse.read(view -> view.partitions(typed, PartitionKey.ROOT));
    assertThat(partitions).extracting(it -> it.key().value(0)).containsExactly(values);
  }

  @Test
  void knowsWhichTablesAFolderOverlaps() {
    Location outside = Location.of(folder.resolve("data/one"));
    catalog.commit("add", entry -> entry.addPartition(table, KEY, outside));

    for (Location overlapping :
        List.of(outside, outside.parent(), outside.child("x"), warehouse.location().child("t/x"))) {
      assertThat(warehouse.<List<Table>>read(view -> view.tablesOverlapping(overlapping)))
          .containsExactly(table);
    }
    for (Location apart :
        List.of(outside.parent().child("one2"), warehouse.location().child("t2"))) {
      assertThat(warehouse.<List<Table>>read(view -> view.tablesOverlapping(apart))).isEmpty();
    }
  }
}
