package io.logshelf.writer.file;

import static io.logshelf.writer.file.Tables.row;
import static io.logshelf.writer.file.Tables.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.Staging;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.FaultyStorage;
import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class TableWriterTest extends WithWarehouse {
  private static final PartitionKey A = PartitionKey.of("a");
  private static final PartitionKey B = PartitionKey.of("b");

  private final Table table = Tables.NUMBERED_TEXT_BY_HOST;

  @ParameterizedTest
  @ValueSource(longs = {50_000, 1 << 26})
  void givesEachBucketOneSortedFileWhateverTheMemory(long memoryBytes) {
    Table bucketed =
        table.withBuckets(
            new Buckets(List.of("text"), 3, List.of(new Buckets.SortKey("n", false)), 2));
    Random random = new Random(3);
    Map<String, List<List<Object>>> expected = new HashMap<>();
    try (TableWriter writer = new TableWriter(bucketed, folder, memoryBytes)) {
      for (int i = 0; i < 10_000; i++) {
        PartitionKey key = random.nextBoolean() ? A : B;
        String text = i % 2_000 == 0 ? "long".repeat(80_000) : "row " + i;
        List<Object> values = values(i % 50 == 0 ? null : random.nextLong(-99, 99), text);
        writer.partition(key).append(row(values));
        int bucket = BucketHash.bucket(bucketed, List.of(text));
        expected.computeIfAbsent(key.value(0) + bucket, name -> new ArrayList<>()).add(values);
      }
      assertThat(writer.openFiles()).isEqualTo(6);

      List<NewFile> files = writer.finish(staging());

      assertThat(files).hasSize(6);
      for (NewFile file : files) {
        List<List<Object>> rows = expected.get(file.partition().value(0) + file.content().bucket());
        rows.sort(
            Comparator.comparing(
                row -> (Long) row.get(0), Comparator.nullsLast(Comparator.reverseOrder())));
        assertThat(Tables.read(table, path(file))).isEqualTo(rows);
        assertThat(file.name()).startsWith("00000" + file.content().bucket() + "_0");
      }
    }
  }

  @Test
  void keepsTheOrderOfArrivalAcrossSpillsAndRollsOnSize() {
    Table small = table.withProperties(Map.of(DataFiles.FILE_SIZE, "20kB"));
    try (TableWriter writer = new TableWriter(small, folder, 30_000)) {
      TableWriter.Partition a = writer.partition(A);
      TableWriter.Partition b = writer.partition(B);
      for (long n = 0; n < 60_000; n++) {
        (n % 2 == 0 ? a : b).append(row(values(n, "x" + n)));
      }

      List<NewFile> files = writer.finish(staging());

      assertThat(files).hasSizeGreaterThan(4).allMatch(file -> file.content().sizeBytes() < 45_000);
      assertThat(rows(files.stream().filter(file -> file.partition().equals(B)).toList()))
          .hasSize(30_000)
          .isSortedAccordingTo(Comparator.comparing(row -> Long.valueOf(row.split("\\|", -1)[0])));
    }
  }

  @Test
  void addsAndWidensColumnsUnderBufferedRows() {
    try (TableWriter writer = new TableWriter(table, folder, 1 << 20)) {
      writer.partition(A).append(row(values(1L, "before")));
      assertThat(writer.widen(0)).isTrue();
      assertThat(writer.addColumn(Column.of("ok", Simple.BOOLEAN))).isEqualTo(2);
      writer.partition(B).append(row(values(2.5, null, true)));

      List<NewFile> files = writer.finish(staging());

      assertThat(rows(files.subList(0, 1))).containsExactly("1.0|before|null");
      assertThat(rows(files.subList(1, 2))).containsExactly("2.5|null|true");
    }
  }

  @Test
  void doesNotWidenWhatADoubleWouldRound() {
    try (TableWriter writer = new TableWriter(table, folder, 1 << 20)) {
      writer.partition(A).append(row(values(-Column.MAX_EXACT_INTEGER - 1)));

      assertThat(writer.widen(0)).isFalse();
      assertThat(writer.columns()).isEqualTo(table.columns());
    }
  }

  @Test
  void takesBackHeldRowsWithTheirColumnsAndPartitions() {
    try (TableWriter writer = new TableWriter(table, folder, 1)) {
      TableWriter.Partition b = writer.partition(B);
      writer.hold();
      writer.partition(A).append(row(values(1L, "kept")));
      writer.release();
      long bytes = writer.bufferedBytes();
      writer.hold();
      writer.addColumn(Column.of("lost", Simple.STRING));
      writer.widen(0);
      for (int i = 0; i < 100; i++) {
        b.append(row(values(0.5, "x".repeat(10_000), "y")));
      }
      writer.takeBack();

      assertThat(writer.bufferedBytes()).isEqualTo(bytes);
      assertThat(writer.openFiles()).isEqualTo(1);
      b.append(row(values(2L, "after")));
      assertThat(rows(writer.finish(staging()))).containsExactly("1|kept", "2|after");
    }
  }

  @Test
  void handlesOutliveFinishAndAbandon() {
    try (TableWriter writer = new TableWriter(table, folder, 1 << 20)) {
      TableWriter.Partition a = writer.partition(A);
      a.append(row(values(1L, "dropped")));
      writer.abandon();
      writer.partition(B).append(row(values(2L, "b")));
      a.append(row(values(3L, "a")));

      assertThat(writer.finish(staging())).extracting(NewFile::partition).containsExactly(B, A);
      assertThat(writer.finish(staging())).isEmpty();
      a.append(row(values(4L, "again")));
      assertThat(rows(writer.finish(staging()))).containsExactly("4|again");
    }
  }

  @Test
  void refusesAnUnfitRowAndKeepsTheOthers() {
    Table narrow = Tables.of(Simple.TINYINT);
    try (TableWriter writer = new TableWriter(narrow, folder, 1 << 20)) {
      TableWriter.Partition root = writer.partition(PartitionKey.ROOT);
      root.append(row(values(127L)));

      assertThatThrownBy(() -> root.append(row(values(128L))))
          .isInstanceOf(UnfitValueException.class)
          .hasMessage("Column c0: '128' does not fit tinyint");
      assertThat(rows(writer.finish(staging()))).containsExactly("127");
    }
  }

  @Test
  void leavesNoFileWhenStorageFails() {
    FaultyStorage storage =
        new FaultyStorage(warehouse.storage())
            .onEachStep(
                step -> {
                  if (step.operation().equals("put") && step.done()) {
                    throw new IOException("No space left on device");
                  }
                });
    try (TableWriter writer = new TableWriter(table, folder, 1 << 20)) {
      writer.partition(A).append(row(values(1L)));
      writer.partition(B).append(row(values(2L)));

      assertThatThrownBy(() -> writer.finish(warehouse.open(storage).staging(table, 0)))
          .isInstanceOf(LogshelfException.class)
          .hasMessageContaining("No space left on device");
      assertThat(warehouse.walk("")).isEmpty();
      assertThat(writer.rows()).isZero();
    }
  }

  @Test
  void aPartitionCostsLittleMoreThanItsRows() {
    try (TableWriter writer = new TableWriter(table, folder, 1 << 26)) {
      for (long n = 0; n < 60_000; n++) {
        writer.partition(PartitionKey.of("host" + n)).append(row(values(n)));
      }

      assertThat(writer.openFiles()).isEqualTo(60_000);
      assertThat(writer.bufferedBytes()).isLessThan(60_000 * 40);
    }
  }

  @Test
  void aRowReplacesAndRepairsItsValues() {
    Row row = row(values("first", 7L, "last"));
    row.setChars(0, "-é\ud83d😀-".toCharArray(), 1, 4);
    row.setNull(1);
    row.setUtf8(40, new byte[] {'a', (byte) 0xC3}, 0, 2);

    assertThat(row.get(0, Simple.STRING)).isEqualTo("é\uFFFD😀");
    assertThat(row.isSet(1)).isFalse();
    assertThat(row.get(2, Simple.STRING)).isEqualTo("last");
    assertThat(row.get(40, Simple.STRING)).isEqualTo("a\uFFFD");
  }

  private Staging staging() {
    return warehouse.catalog().staging(table, 0);
  }

  private List<String> rows(List<NewFile> files) {
    return DuckDb.query("FROM " + DuckDb.parquet(files.stream().map(this::path).toList()));
  }
}
