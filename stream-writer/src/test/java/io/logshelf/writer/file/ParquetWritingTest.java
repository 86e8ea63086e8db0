package io.logshelf.writer.file;

import static io.logshelf.writer.file.Tables.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ParquetWritingTest extends WithWarehouse {
  @Test
  void duckDbReadsEveryType() {
    List<Object> row =
        values(
            true,
            -8L,
            300L,
            70_000L,
            1L << 40,
            1.5,
            -2.25,
            "日志",
            new byte[] {'a', 0},
            19_000L,
            1_700_000_000_123_456L,
            new BigDecimal("-1.005"),
            new BigDecimal("1e27"),
            "v",
            "c",
            values("x", null),
            Map.of("k", 1L),
            values(false, values(values(), null, values(0.5))),
            values(values(Map.of(1L, 0L), null)));

    Path file = writeOne(Tables.of(Tables.ALL), List.of(row));

    assertThat(DuckDb.query("SELECT COLUMNS(*)::VARCHAR FROM '" + file + "'"))
        .containsExactly(
            "true|-8|300|70000|1099511627776|1.5|-2.25|日志|a\\x00|2022-01-08"
                + "|2023-11-14 22:13:20.123456|-1.01|1000000000000000000000000000.0000000000|v|c"
                + "|[x, NULL]|{k=1}|{'c0': false, 'c1': [[], NULL, [0.5]]}"
                + "|[{'c0': {1=1970-01-01}, 'c1': NULL}]");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 500, 6_000})
  void rowsSurviveARewriteByDuckDb(int count) {
    Table table = Tables.of(Tables.ALL).withProperties(Map.of(DataFiles.FILE_SIZE, "1MB"));
    List<List<Object>> rows = Tables.randomRows(Tables.ALL, count, new Random(count));
    Path ours = writeOne(table, rows);
    Path theirs = folder.resolve("theirs.parquet");

    DuckDb.query("COPY (FROM '%s') TO '%s'".formatted(ours, theirs));

    assertThat(Tables.shown(Tables.read(table, ours))).isEqualTo(Tables.shown(rows));
    assertThat(Tables.shown(Tables.read(table, theirs))).isEqualTo(Tables.shown(rows));
  }

  @Test
  void parquetJavaReadsColumnsOfSeveralPages() throws IOException {
    Table table = Tables.of(Simple.STRING, new ColumnType.ArrayOf(Simple.STRING), Simple.BIGINT);
    String padding = "p".repeat(1000);
    List<List<Object>> rows =
        LongStream.range(0, 4000)
            .mapToObj(
                n -> values(n % 3 == 0 ? null : padding + n, values("a" + n, padding + n), n % 5))
            .toList();
    Path file = writeOne(table, rows);

    try (ParquetReader<Group> reader =
        ParquetReader.builder(new GroupReadSupport(), new org.apache.hadoop.fs.Path(file.toUri()))
            .build()) {
      for (List<Object> row : rows) {
        Group read = reader.read();
        assertThat(read.getFieldRepetitionCount(0) == 0 ? null : read.getString(0, 0))
            .isEqualTo(row.get(0));
        assertThat(read.getGroup(1, 0).getGroup(0, 1).getString(0, 0))
            .isEqualTo(((List<?>) row.get(1)).get(1));
        assertThat(read.getLong(2, 0)).isEqualTo(row.get(2));
      }
      assertThat(reader.read()).isNull();
    }
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
      assertThat(reader.getRowGroups().get(0).getColumns())
          .allMatch(column -> column.getStatistics().hasNonNullValue())
          .extracting(column -> column.hasDictionaryPage())
          .containsExactly(false, false, true);
    }
    assertThat(Tables.read(table, file)).isEqualTo(rows);
  }

  @Test
  void theCatalogAndTheFooterGetTheSameStatistics() throws IOException {
    Table table = Tables.of(Simple.BIGINT, Simple.DOUBLE, Simple.DOUBLE, Simple.STRING, Simple.INT);
    NewFile file =
        Tables.write(
                warehouse,
                table,
                List.of(
                    values(5L, 0.0, 1.0, "a" + "é".repeat(50)),
                    values(-3L, 2.5, Double.NaN, "😀".repeat(50)),
                    values(null, null, 2.0, "\uFFFD")))
            .get(0);
    FileContent content = file.content();

    assertThat(content.columns())
        .containsExactly(
            new StoredColumn("c0", Simple.BIGINT, 1, new Bounds.Longs(-3, 5)),
            new StoredColumn("c1", Simple.DOUBLE, 1, new Bounds.Doubles(-0.0, 2.5)),
            new StoredColumn("c2", Simple.DOUBLE, 0, null),
            new StoredColumn(
                "c3",
                Simple.STRING,
                0,
                new Bounds.Text("a" + "é".repeat(31), "😀".repeat(15) + "😁")),
            new StoredColumn("c4", Simple.INT, 3, null));
    assertThat(content.sizeBytes()).isEqualTo(Files.size(path(file)));
    assertThat(DataFiles.scan(table, path(file), "f", warning -> {})).isEqualTo(content);
    assertThat(DuckDb.query("SELECT c0 FROM '%s' WHERE c2 > 9 AND c3 > '😀'".formatted(path(file))))
        .containsExactly("-3");
  }

  @Test
  void mergedFilesHaveBloomFiltersOnIdsWhichDuckDbUses() throws IOException {
    Table table = Tables.of(Simple.STRING, Simple.STRING, Simple.STRING, Simple.STRING);
    Random random = new Random(5);
    List<List<Object>> rows =
        LongStream.range(0, 3000)
            .mapToObj(
                n -> values(Long.toHexString(random.nextLong()), "u" + n / 10, "INFO", "a " + n))
            .toList();
    Path merged;
    try (FileMerger merger = new FileMerger(table, folder, 1 << 20)) {
      List<Path> parts =
          List.of(writeOne(table, rows.subList(0, 9)), writeOne(table, rows.subList(9, 3000)));
      merged =
          path(
              merger
                  .merge(PartitionKey.ROOT, -1, parts, warehouse.catalog().staging(table, 0))
                  .get(0));
    }

    assertThat(Tables.read(table, merged)).isEqualTo(rows);
    assertThat(
            DuckDb.query(
                "SELECT path_in_schema FROM parquet_metadata('%s') WHERE bloom_filter_length > 0"
                    .formatted(merged)))
        .containsExactly("c0", "c1");
    for (int i = 0; i < rows.size(); i += 100) {
      assertThat(count(merged, rows.get(i).get(0))).containsExactly("1");
    }
    assertThat(count(withoutFirstPage(merged), "8888888888888888")).containsExactly("0");
  }

  private static List<String> count(Path file, Object id) {
    return DuckDb.query("SELECT count(*) FROM '%s' WHERE c0 = '%s'".formatted(file, id));
  }

  /** A copy on which only a query that skips the row group can succeed. */
  private Path withoutFirstPage(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, 4, 1000, (byte) -1);
    return Files.write(folder.resolve("damaged.parquet"), bytes);
  }
}
