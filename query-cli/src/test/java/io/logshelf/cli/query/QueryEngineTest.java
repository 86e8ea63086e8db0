package io.logshelf.cli.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat;
import io.logshelf.cli.syntax.SqlText;
import io.logshelf.writer.file.DuckDb;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class QueryEngineTest {
  @TempDir Path folder;

  private TestEngine test;

  @BeforeEach
  void open() {
    // Characters that mean something in a glob, in SQL and in a partition's folder.
    test = new TestEngine(folder.resolve("it's [a]*/n=7"));
  }

  @AfterEach
  void close() {
    test.close();
  }

  @Test
  void failsRatherThanEndsWhenAnErrorComesAfterTheFirstRows() {
    String query =
        "SELECT CAST(CASE WHEN n = 900000 THEN 300 ELSE 1 END AS TINYINT) FROM range(1000000) r(n)";
    try (QueryRows rows =
        test.engine.rows(SqlText.of(query), QuerySettings.DEFAULT, List.of(Simple.INT))) {
      assertThat(rows.next()).isTrue();
      assertThatThrownBy(
              () -> {
                while (rows.next()) {
                  assertThat(rows.value(0)).isEqualTo(1L);
                }
              })
          .isInstanceOf(LogshelfException.class)
          .hasMessageContaining("300");
    }
  }

  @Test
  void cancelsAQueryAndRunsTheNext() {
    CompletableFuture<TestEngine.Answer> endless =
        CompletableFuture.supplyAsync(
            () ->
                test.query("SELECT max(a.n * b.n) FROM range(1000000) a(n), range(1000000) b(n)"));

    await()
        .until(
            () -> {
              test.engine.cancel();
              return endless.isDone();
            });

    assertThatThrownBy(endless::join).hasRootCauseMessage("Cancelled");
    assertThat(test.query("SELECT 1").rows()).containsExactly("1");
  }

  @Test
  void givesTypedValuesExactly() {
    String query =
        "SELECT '7', 1.1F, '2026-03-01', TIMESTAMP '1969-12-31 23:59:59.5', 1.005, unhex('FF00'), 'a\\0b',"
            + " map('k', array(named_struct('d', CAST('NaN' AS DOUBLE), 'n', 9007199254740993L), NULL))";
    ColumnType struct =
        new ColumnType.Struct(
            List.of(Column.of("x", Simple.DOUBLE), Column.of("y", Simple.BIGINT)));
    List<ColumnType> types =
        List.of(
            Simple.INT,
            Simple.FLOAT,
            Simple.DATE,
            Simple.TIMESTAMP,
            new ColumnType.Decimal(5, 2),
            Simple.BINARY,
            Simple.STRING,
            new ColumnType.MapOf(Simple.STRING, new ColumnType.ArrayOf(struct)));

    try (QueryRows rows = test.engine.rows(SqlText.of(query), QuerySettings.DEFAULT, types)) {
      assertThat(rows.next()).isTrue();
      assertThat(IntStream.range(0, types.size()).mapToObj(rows::value))
          .containsExactly(
              7L,
              (double) 1.1f,
              LocalDate.of(2026, 3, 1).toEpochDay(),
              -500_000L,
              new BigDecimal("1.01"),
              new byte[] {-1, 0},
              "a\0b",
              Map.of("k", Arrays.asList(List.of(Double.NaN, 9007199254740993L), null)));
      assertThat(rows.next()).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 520})
  void givesEachRowItsOwnPartitionValuesWhateverTheColumnsAreCalled(int files) {
    Table table =
        test.create(
            "t",
            List.of(
                Column.of("file_index", Simple.INT),
                Column.of("n", Simple.INT),
                Column.of("a\"b'c", Simple.STRING)),
            List.of(Column.of("i", Simple.INT), Column.of("v", Simple.STRING)),
            plain -> plain);
    test.write(
        table,
        IntStream.range(0, files)
            .<List<Object>>mapToObj(i -> List.of(1000L + i, 1L, "x", i, "'\0\n" + i))
            .toList());

    assertThat(
            test.query(
                    "SELECT count(*), sum(n), max(`a\"b'c`) FROM t WHERE file_index = i + 1000 AND v = concat('\\'\\0\\n', i)")
                .rows())
        .containsExactly(files + "|" + files + "|x");
    assertThat(test.query("SELECT file_index FROM t WHERE rand() > 1 OR i = 2").rows())
        .containsExactly("1002");
  }

  @Test
  void readsAnExternalTablesFilesInTheirOwnTypes() throws IOException {
    Path elsewhere = Files.createDirectories(folder.resolve("elsewhere"));
    DuckDb.query(
        "COPY (SELECT 2 AS \"C\", 'a'::BLOB AS s) TO '"
            + elsewhere.resolve("narrow.parquet")
            + "'");
    DuckDb.query("COPY (SELECT 2.5::DOUBLE AS c) TO '" + folder.resolve("wide.parquet") + "'");
    Files.createSymbolicLink(elsewhere.resolve("wide.parquet"), folder.resolve("wide.parquet"));
    Table table =
        test.create(
            "t",
            List.of(Column.of("c", Simple.DOUBLE), Column.of("s", Simple.STRING)),
            List.of(),
            plain -> plain.asExternal().withLocation(elsewhere.toString()));
    test.warehouse
        .catalog()
        .commit("Register", entry -> entry.ensurePartition(table, PartitionKey.ROOT));

    assertThat(test.query("SELECT * FROM t WHERE c > 1.5").rows())
        .containsExactly("2.0|a", "2.5|NULL");
    assertThat(test.query("SELECT * FROM t WHERE c = 1.7").rows()).isEmpty();
    assertThat(test.query("SELECT count(*) FROM t").status()).contains("t: read 2 files");
  }

  @Test
  void leavesNoCopyOfATextFileBehind() {
    Table table =
        test.create(
            "t",
            List.of(Column.of("n", Simple.INT)),
            List.of(),
            plain -> plain.withFormat(TableFormat.TEXT));
    test.write(table, List.of(List.of(300L)));

    assertThat(test.query("SELECT n FROM t").rows()).containsExactly("300");
    assertThatThrownBy(() -> test.query("SELECT CAST(n AS TINYINT) FROM t"))
        .hasMessageContaining("300");
    assertThat(test.warehouse.catalog().context().scratchFolder()).isEmptyDirectory();
  }

  @Test
  void createsNoWarehouse() {
    assertThat(test.query("SELECT count(*) FROM sys.tables").rows()).containsExactly("0");
    assertThatThrownBy(() -> test.query("SELECT * FROM logs"))
        .hasMessageContaining("no warehouse at " + test.warehouse.location());
    assertThat(test.warehouse.location().toPath()).doesNotExist();
  }

  @Test
  void keepsDuckDbToItsFolders() throws Exception {
    Path inside =
        Files.writeString(Files.createDirectories(folder.resolve("in")).resolve("a"), "inside");
    Path outside = Files.writeString(folder.resolve("inside"), "outside");
    try (var database =
            new io.logshelf.cli.query.DuckDb(
                List.of(inside.getParent().toRealPath()), folder.resolve("spill"));
        DuckSession session = database.connect()) {
      assertThat(session.value("SELECT content FROM read_text(?)", inside.toRealPath().toString()))
          .isEqualTo("inside");
      assertThatThrownBy(
              () -> session.value("SELECT content FROM read_text(?)", outside.toString()))
          .hasMessageContaining("Permission");
      assertThatThrownBy(() -> session.execute("SET enable_external_access = true"))
          .hasMessageContaining("locked");
    }
  }

  @Test
  void refusesAQueryThatNestsOrMultipliesWithoutBounds() {
    StringBuilder doubling = new StringBuilder("WITH q0 AS (SELECT 1 n)");
    for (int i = 1; i <= 40; i++) {
      doubling.append(
          ", q%d AS (SELECT * FROM q%d UNION ALL SELECT * FROM q%2$d)".formatted(i, i - 1));
    }

    assertThatThrownBy(() -> test.query("SELECT " + "(".repeat(100_000) + "1"))
        .hasMessageContaining("nests deeper");
    assertThatThrownBy(() -> test.query("SELECT 1" + " + 1".repeat(100_000)))
        .hasMessageContaining("nests deeper");
    assertThatThrownBy(() -> test.query("SELECT " + "ln(".repeat(40) + "1" + ")".repeat(40)))
        .hasMessageContaining("too complex");
    assertThatThrownBy(() -> test.query(doubling + " SELECT * FROM q40"))
        .hasMessageContaining("more than 5,000");
    assertThat(
            test.query("SELECT 1" + " + 1".repeat(150) + " WHERE 1 = 2" + " OR 1 = 1".repeat(3000))
                .rows())
        .containsExactly("151");
  }
}
