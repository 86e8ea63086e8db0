package io.logshelf.cli.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.syntax.SqlText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file that cannot match is never opened: here it is spoiled, so that opening it would fail. */
final class SkippedFilesTest {
  private static final long DAY_MICROS = 86_400_000_000L;

  private TestEngine test;
  private Table logs;

  /** One event for each of four hosts on each of the first three days of 1970. */
  @BeforeEach
  void fill(@TempDir Path folder) {
    test = new TestEngine(folder);
    logs =
        test.create(
            "logs",
            List.of(Column.of("ts", Simple.TIMESTAMP), Column.of("status", Simple.BIGINT)),
            List.of(
                Column.of("month", Simple.STRING),
                Column.of("day", Simple.STRING),
                Column.of("host", Simple.STRING)),
            table -> table);
    List<List<Object>> rows = new ArrayList<>();
    for (int day = 1; day <= 3; day++) {
      for (int host = 1; host <= 4; host++) {
        rows.add(
            List.of(
                (day - 1) * DAY_MICROS + host, day * 100L + host, "01", "0" + day, "web-" + host));
      }
    }
    test.write(logs, rows);
  }

  @AfterEach
  void close() {
    test.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          day = '02' AND host = 'web-3'                                ; 203
          month = 1 AND day = 2 AND host LIKE '%3'                     ; 203
          concat(month, day) > '0102' AND host RLIKE '[12]$'           ; 301 302
          (day, host) IN ((1, 'web-1'), (3, 'web-4'))                  ; 101 304
          day = '01' AND host > 'web-3' OR status = 202                ; 104 202
          ts >= '1970-01-03' AND host NOT IN ('web-1', 'web-2')        ; 303 304
          to_date(ts) < '1970-01-02' AND status IN (102, 103, 301)     ; 102 103
          ts > current_timestamp - INTERVAL '1' DAY OR status <= 101   ; 101
          ts BETWEEN '1970-01-02' AND '1970-01-02 00:00:00.000001'     ; 201
          to_date(concat('1970-', month, '-', day)) = '1970-01-03' AND substr(host, 5) = 4 ; 304
          """)
  void opensOnlyTheFilesThatMatch(String condition, String statuses) throws IOException {
    List<String> expected = List.of(statuses.split(" ", -1));
    test.spoil(
        logs,
        file ->
            !expected.contains(
                file.partition().value(1).substring(1)
                    + "0"
                    + file.partition().value(2).substring(4)));

    TestEngine.Answer answer = test.query("SELECT status FROM logs WHERE " + condition);

    assertThat(answer.rows()).isEqualTo(expected);
    assertThat(answer.status())
        .contains("logs: read %d of 12 partitions, %1$d of 12 files".formatted(expected.size()));
    assertThatThrownBy(() -> test.query("SELECT sum(status) FROM logs"))
        .isInstanceOf(LogshelfException.class)
        .hasMessageContaining(".parquet");
  }

  @Test
  void readsNoMoreFilesThanABareLimitNeeds() {
    assertThat(test.query("SELECT status FROM logs LIMIT 2").status())
        .contains("Fetched 2 rows", "2 of 12 files");
    assertThat(test.query("SELECT status FROM logs ORDER BY status DESC LIMIT 1").rows())
        .containsExactly("304");
    assertThat(test.query("SELECT status FROM logs WHERE status % 300 = 4 LIMIT 1").rows())
        .containsExactly("304");
    assertThat(test.query("SELECT median(status), count(*) OVER () FROM logs LIMIT 1").rows())
        .containsExactly("202.5|1");
  }

  @Test
  void countsFromTheCatalog() throws IOException {
    test.spoil(logs, file -> true);

    assertThat(test.query("SELECT count(*) FROM logs").rows()).containsExactly("12");
    assertThat(test.query("SELECT count(1) FROM logs WHERE day > 5").rows()).containsExactly("0");
    assertThat(test.query("SELECT DISTINCT day FROM logs WHERE host = 'web-1' ORDER BY day").rows())
        .containsExactly("01", "02", "03");
    TestEngine.Answer byHost =
        test.query(
            "SELECT host, count(*), max(day) FROM logs WHERE day < 3 GROUP BY host ORDER BY host LIMIT 1");
    assertThat(byHost.rows()).containsExactly("web-1|2|02");
    assertThat(byHost.status()).endsWith("logs: answered from the catalog, no file opened");
  }

  @Test
  void prunesEachSideOfAJoinAndThroughALateralView() throws IOException {
    test.spoil(
        logs,
        file ->
            !file.partition().value(2).equals("web-1") || file.partition().value(1).equals("02"));

    assertThat(
            test.query(
                    "SELECT a.status, b.status, x FROM logs a LATERAL VIEW explode(array(a.status)) v AS x JOIN logs b ON a.host = b.host WHERE a.host = 'web-1' AND a.day = 1 AND b.day = 3")
                .rows())
        .containsExactly("101|301|101");
  }

  @Test
  void explainsWhichFilesWithoutOpeningThem() throws IOException {
    test.spoil(logs, file -> true);
    DataFile file = test.warehouse.files(logs).get(0);

    assertThat(
            test.engine.explain(
                SqlText.of("SELECT * FROM logs WHERE status < 102"), QuerySettings.DEFAULT))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("logs: read 1 of 12 partitions, 1 of 12 files"),
            line -> assertThat(line).isEqualTo("  month=01/day=01/host=web-1"),
            line -> assertThat(line).contains(file.name()));
  }
}
