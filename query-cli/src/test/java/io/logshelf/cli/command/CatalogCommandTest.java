package io.logshelf.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.TestClock;
import io.logshelf.cli.Cli;
import io.logshelf.writer.broker.TestKafka;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class CatalogCommandTest {
  @TempDir static Path folder;

  /** web-1 logs on three days, db/1 falls silent, and one event comes from a wrong clock. */
  @BeforeAll
  static void fill() {
    cli()
        .run(
            "sql",
            "-q",
            """
            CREATE TABLE logs (ts TIMESTAMP) PARTITIONED BY (year STRING, month STRING, day STRING, host STRING) STORED AS PARQUET;
            INSERT INTO logs SELECT ts, year(ts), lpad(month(ts), 2, '0'), lpad(day(ts), 2, '0'), host FROM (VALUES
              ('2026-02-27 01:00:00', 'web-1'), ('2026-02-27 02:00:00', 'web-1'), ('2026-02-27 03:00:00', 'db/1'),
              ('2026-03-01 01:00:00', 'web-1'), ('2026-03-02 01:00:00', 'web-1'), ('2099-01-01 00:00:00', 'web-1')) v(ts, host);
            CREATE TABLE plain (n INT)
            """)
        .lines();
  }

  @Test
  void listsTablesForPeopleAndForScripts() {
    assertThat(onScreen("tables").out())
        .containsPattern(
            "\\| default +\\| logs +\\| PARQUET +\\| +5 \\| +5 \\| +6 \\| \\d\\.\\d kB \\|");
    assertThat(run("tables --format jsonl").lines().get(0))
        .contains("\"table_name\":\"logs\"", "\"partitions\":5,\"files\":5,\"row_count\":6,");
  }

  @Test
  void drawsPartitionsAsATree() {
    Cli.Result tree = onScreen("partitions logs/year=2026 --depth 2");

    assertThat(tree.lines())
        .map(line -> line.replaceAll(" +([\\d.]+ k?B|size)$", "").replaceAll(" {4,}", "    "))
        .containsExactly(
            "    partitions    files    rows",
            "logs/year=2026    4    4    5",
            "├─ month=02    2    2    3",
            "│  └─ day=27    2    2    3",
            "└─ month=03    2    2    2",
            "   ├─ day=01    1    1    1",
            "   └─ day=02    1    1    1");
    assertThat(tree.err()).contains("stops above host", "--depth 3", "year=2026/month=03/day=02");
    assertThat(onScreen("partitions").out()).contains("host=db%2F1");
  }

  @Test
  void listsPartitionsAndFilesUnderAFolderInAPipe() {
    assertThat(run("partitions year=2026/month=03").lines())
        .map(line -> line.split("\t", -1)[2])
        .containsExactly(
            "year=2026/month=03/day=01/host=web-1", "year=2026/month=03/day=02/host=web-1");
    assertThat(run("files year=2026/month=02/day=27/host=db%2F1/").lines())
        .singleElement()
        .satisfies(line -> assertThat(Path.of(line.split("\t", -1)[3])).isRegularFile())
        .asString()
        .contains("\t2026-02-27 03:00:00\t2026-02-27 03:00:00\t");
  }

  @Test
  void marksASilentHostOnTheHeatMap() {
    assertThat(onScreen("partitions --heat-map").lines())
        .startsWith(
            "            2026-03",
            "      27 28  1  2",
            "web-1 ██  · ▒▒ ▒▒  4",
            "db/1  ██  ·  ·  ·  1  silent after 2026-02-27");
    assertThat(run("partitions --days 2 --format csv").lines())
        .containsExactly("host,day,row_count", "web-1,2026-03-01,1", "web-1,2026-03-02,1");
  }

  @Test
  void listsHistoryNewestFirstAndSaysWhenThereIsMore() {
    Cli.Result history = run("history --limit 2");

    assertThat(history.lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("\tplain\t"),
            line -> assertThat(line).contains("\tlogs\t5\t0\t6\t0\t"));
    assertThat(history.err()).contains("last 2 commits");
  }

  @Test
  void measuresTheLagOnTheClusterThatFeedsTheTable(@TempDir Path own) {
    TestKafka kafka = TestKafka.shared();
    String topic = kafka.newTopic(1);
    Cli cli = new Cli(own);
    kafka.send(topic, List.of("one", "two"));
    cli.run(
            "run",
            "--bootstrap-servers",
            kafka.address(),
            "--topic",
            topic,
            "--until-caught-up",
            "--metrics-address",
            "127.0.0.1:0")
        .lines();
    kafka.send(topic, List.of("three", "four", "five"));

    Cli.Result offsets = cli.run("catalog", "offsets");

    assertThat(offsets.lines()).singleElement().asString().startsWith(topic + "\t0\t2\t5\t3\t");
    assertThat(offsets.err()).isEqualTo("Lag: 3 records\n");
    assertThat(cli.run("catalog", "offsets", "--no-lag").out())
        .startsWith(topic + "\t0\t2\tNULL\tNULL\t");
    kafka.deleteTopic(topic);
    assertThat(cli.run("catalog", "offsets").err()).contains("has none of these topics");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "partitions month=03; give the start of year=.../month=...",
        "files year=1999; has no partition under year=1999",
        "partitions plain --heat-map; needs a column host",
        "partitions --tree --format csv; either",
        "files --table absent; the tables are logs, plain"
      })
  void refuses(String arguments, String message) {
    Cli.Result result = run(arguments);

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.err()).contains(message);
  }

  private static Cli cli() {
    return new Cli(folder).withClock(new TestClock());
  }

  private static Cli.Result run(String arguments) {
    return cli().run(("catalog " + arguments).split(" ", -1));
  }

  private static Cli.Result onScreen(String arguments) {
    return cli()
        .onScreen(100)
        .withVariable("NO_COLOR", "1")
        .run(("catalog " + arguments).split(" ", -1));
  }
}
