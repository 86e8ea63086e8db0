package io.logshelf.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.cli.Cli;
import io.logshelf.writer.broker.TestKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The procedures of docs/operations.md, as a user types them. */
final class UpkeepCommandsTest {
  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void serveNoMetrics() {
    cli = new Cli(folder).withVariable("LOGSHELF_METRICS_ADDRESS", "off");
  }

  @Test
  void aRestoredBackupReadsWhatItLacksFromKafka() throws IOException, InterruptedException {
    String topic = TestKafka.shared().newTopic(2);
    String backup = folder.resolve("backup").toString();
    assertThat(store(topic, "one").err()).contains("Stored 1 event");
    assertThat(cli.run("catalog", "backup", backup).err()).contains("copied 1 of 1 file");
    assertThat(store(topic, "two").err()).contains("Stored 1 event");

    Files.move(cli.warehouse(), folder.resolve("warehouse.old"));
    Process copy = new ProcessBuilder("cp", "-a", backup, cli.warehouse().toString()).start();
    assertThat(copy.waitFor()).isZero();
    assertThat(cli.run("catalog", "verify").lines()).isEmpty();

    assertThat(store(topic, "three").err()).contains("Stored 2 events");
    assertThat(cli.run("compact").exitCode()).isZero();
    assertThat(sql("SELECT message FROM logs ORDER BY 1")).containsExactly("one", "three", "two");
    assertThat(files("logs", ".parquet")).hasSize(1);
    assertThat(cli.warehouse().resolve("logs/year=2020/month=03/day=14/_SUCCESS")).exists();
  }

  @Test
  void afterTheJournalIsLostRunMustBeToldWhereToStart() throws IOException {
    String topic = TestKafka.shared().newTopic(1);
    store(topic, "one");
    try (Stream<Path> own = Files.walk(cli.warehouse().resolve("_logshelf"))) {
      for (Path path : own.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
    assertThat(cli.run("sql", "-q", "SELECT * FROM logs").err()).contains("catalog rebuild");

    assertThat(cli.run("catalog", "rebuild").err())
        .contains("logs: 1 partition, 1 file, 1 row", "Not recovered:", "Kafka positions");

    Cli.Result refused = store(topic, "two");
    assertThat(refused.exitCode()).isEqualTo(1);
    assertThat(refused.err()).contains("--start-from");
    assertThat(store(topic, "three", "--start-from=latest").exitCode()).isZero();
    assertThat(sql("SELECT message, host FROM logs")).containsExactly("one\tweb");
  }

  @Test
  void compactMergesOurFilesAndLeavesLoadedOnes() throws IOException {
    Path loaded = Files.writeString(folder.resolve("more.txt"), "3\u0001a field too many\n");
    sql("CREATE TABLE t (n INT); INSERT INTO t VALUES (1); INSERT INTO t VALUES (2)");
    sql("LOAD DATA LOCAL INPATH '" + loaded + "' INTO TABLE t");

    assertThat(cli.run("compact", "--table", "t").err()).contains("t: merged 2 files (4 B) into 1");

    assertThat(cli.run("compact").err()).contains("t: nothing to merge");
    assertThat(files("t", "")).hasSize(2);
    assertThat(sql("SELECT sum(n) FROM t")).containsExactly("6");
  }

  @Test
  void verifyNamesALostFileUntilItIsGivenUp() throws IOException {
    sql("CREATE TABLE t (n INT) STORED AS PARQUET; INSERT INTO t VALUES (1), (2)");
    Path file = files("t", ".parquet").get(0);
    Files.delete(file);

    Cli.Result result = cli.run("catalog", "verify");

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out()).isEqualTo("missing\tt/" + file.getFileName() + "\theld 2 rows\n");
    sql("REFRESH t");
    assertThat(cli.run("catalog", "verify", "--quick").lines()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"compact", "catalog verify", "catalog rebuild", "catalog backup copy"})
  void noCommandMakesAWarehouse(String command) {
    Cli.Result result = cli.run(command.split(" ", -1));

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.err()).contains("no warehouse", "--warehouse");
    assertThat(cli.warehouse()).doesNotExist();
  }

  private Cli.Result store(String topic, String message, String... options) {
    String event = "{\"time\":\"2020-03-14T09:26:53Z\",\"host\":\"web\",\"message\":\"%s\"}";
    TestKafka.shared().send(topic, List.of(event.replace("%s", message)));
    List<String> arguments = new ArrayList<>(List.of("run", "--until-caught-up", "--topic", topic));
    arguments.add("--bootstrap-servers=" + TestKafka.shared().address());
    arguments.addAll(List.of(options));
    return cli.run(arguments.toArray(String[]::new));
  }

  private List<String> sql(String statements) {
    return cli.run("sql", "-q", statements).lines();
  }

  private List<Path> files(String table, String ending) throws IOException {
    try (Stream<Path> all = Files.walk(cli.warehouse().resolve(table))) {
      return all.filter(Files::isRegularFile)
          .filter(file -> file.toString().endsWith(ending))
          .toList();
    }
  }
}
