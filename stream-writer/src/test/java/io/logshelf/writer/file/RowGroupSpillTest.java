package io.logshelf.writer.file;

import static io.logshelf.writer.file.Tables.row;
import static io.logshelf.writer.file.Tables.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.Staging;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.FaultyStorage;
import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

/** Rows that outgrow a writer's memory, and are encoded before their files begin. */
final class RowGroupSpillTest extends WithWarehouse {
  private static final long MEMORY_BYTES = 1 << 20;
  private static final String TEXT = "some text that takes its room in memory";

  private final Table table = Tables.NUMBERED_TEXT_BY_HOST;

  @Test
  void givesTheRowsAndStatisticsThatAmpleMemoryDoes() throws IOException {
    Table all = Tables.of(Tables.ALL);
    List<List<Object>> rows = Tables.randomRows(Tables.ALL, 12_000, new Random(5));
    NewFile atOnce = Tables.write(warehouse, all, rows).get(0);

    try (TableWriter writer = new TableWriter(all, folder, MEMORY_BYTES)) {
      rows.forEach(values -> writer.partition(PartitionKey.ROOT).append(row(values)));
      NewFile joined = writer.finish(staging(all)).get(0);

      assertThat(rowGroups(joined)).isGreaterThan(2 * rowGroups(atOnce));
      assertThat(Tables.shown(Tables.read(all, path(joined)))).isEqualTo(Tables.shown(rows));
      assertThat(query("*", List.of(joined))).isEqualTo(query("*", List.of(atOnce)));
      assertThat(joined.content().columns()).isEqualTo(atOnce.content().columns());
      assertThat(joined.content().rows()).isEqualTo(rows.size());
      CRC32C checksum = new CRC32C();
      checksum.update(Files.readAllBytes(path(joined)));
      assertThat(joined.content().crc32c()).isEqualTo(checksum.getValue());
    }
  }

  @Test
  void makesOneFileForEachPartitionFromLittleDisk() {
    try (TableWriter writer = new TableWriter(table, folder, MEMORY_BYTES)) {
      append(writer, "early", 0, 50_000);
      append(writer, "both", 50_000, 100_000);
      append(writer, "late", 100_000, 100_010);
      append(writer, "both", 100_010, 100_020);

      assertThat(writer.rows()).isEqualTo(100_020);
      assertThat(writer.bufferedBytes()).isLessThan(2 * MEMORY_BYTES);
      List<NewFile> files = writer.finish(staging(table));

      assertThat(files)
          .extracting(file -> file.content().rows())
          .containsExactly(50_000L, 50_010L, 10L);
      assertThat(query("count(DISTINCT n)", files)).containsExactly("100020");
      assertThat(writer.finish(staging(table))).isEmpty();
    }
  }

  @Test
  void keepsTheOrderWhereRowsAreLaterSpilledAsTheyAre() {
    try (TableWriter writer = new TableWriter(table, folder, MEMORY_BYTES)) {
      append(writer, "a", 0, 30_000);
      // So many partitions would make row groups that are too small.
      LongStream.range(0, 100).forEach(host -> append(writer, "host" + host, 0, 1));
      append(writer, "a", 30_000, 90_000);

      List<NewFile> files = writer.finish(staging(table));

      assertThat(files).hasSize(101);
      assertThat(query("n", files.subList(0, 1))).isEqualTo(numbers(90_000));
    }
  }

  @Test
  void theRowGroupsOfAWriterWithLittleMemoryAreSmall() throws IOException {
    Table sorted =
        table.withBuckets(
            new Buckets(List.of("text"), 1, List.of(new Buckets.SortKey("n", true)), 2));
    try (TableWriter writer = new TableWriter(sorted, folder, MEMORY_BYTES)) {
      append(writer, "a", 0, 100_000);

      assertThat(rowGroups(writer.finish(staging(sorted)).get(0))).isBetween(5, 7);
    }
  }

  @Test
  void rollsOnSize() {
    Table small = table.withProperties(Map.of(DataFiles.FILE_SIZE, "20kB"));
    try (TableWriter writer = new TableWriter(small, folder, MEMORY_BYTES)) {
      append(writer, "a", 0, 60_000);

      List<NewFile> files = writer.finish(staging(small));

      assertThat(files).hasSizeGreaterThan(4).allMatch(file -> file.content().sizeBytes() < 45_000);
      assertThat(query("n", files)).isEqualTo(numbers(60_000));
    }
  }

  @Test
  void rowsFromBeforeAChangeOfColumnsGetFilesOfTheirOwn() {
    try (TableWriter writer = new TableWriter(table, folder, MEMORY_BYTES)) {
      changeColumnsMidway(writer);

      List<NewFile> files = writer.finish(staging(table));

      assertThat(files)
          .extracting(file -> file.content().column("n").orElseThrow().type())
          .containsExactly(Simple.BIGINT, Simple.DOUBLE);
      assertThat(query("count(*), count(DISTINCT n), count(ok)", files))
          .containsExactly("60001|60001|1");
    }
  }

  @Test
  void aFailureInTheSecondSetOfFilesLeavesNeither() {
    AtomicInteger puts = new AtomicInteger();
    FaultyStorage storage =
        new FaultyStorage(warehouse.storage())
            .onEachStep(
                step -> {
                  if (step.is("put", "staging") && step.done() && puts.incrementAndGet() == 2) {
                    throw new IOException("No space left on device");
                  }
                });
    try (TableWriter writer = new TableWriter(table, folder, MEMORY_BYTES)) {
      changeColumnsMidway(writer);

      assertThatThrownBy(() -> writer.finish(warehouse.open(storage).staging(table, 0)))
          .hasMessageContaining("No space left on device");
      assertThat(warehouse.walk("")).isEmpty();
      assertThat(writer.rows()).isZero();
    }
  }

  private static void changeColumnsMidway(TableWriter writer) {
    append(writer, "a", 0, 30_000);
    writer.widen(0);
    writer.addColumn(Column.of("ok", Simple.BOOLEAN));
    writer.partition(PartitionKey.of("a")).append(row(values(0.5, TEXT, true)));
    append(writer, "a", 30_000, 60_000);
  }

  private static void append(TableWriter writer, String host, long from, long to) {
    TableWriter.Partition partition = writer.partition(PartitionKey.of(host));
    LongStream.range(from, to).forEach(n -> partition.append(row(values(n, TEXT))));
  }

  private static List<String> numbers(long count) {
    return LongStream.range(0, count).mapToObj(Long::toString).toList();
  }

  private Staging staging(Table target) {
    return warehouse.catalog().staging(target, 0);
  }

  private int rowGroups(NewFile file) throws IOException {
    return ParquetFooter.read(path(file)).metadata().getRow_groupsSize();
  }

  private List<String> query(String select, List<NewFile> files) {
    return DuckDb.query(
        "SELECT " + select + " FROM " + DuckDb.parquet(files.stream().map(this::path).toList()));
  }
}
