package io.logshelf.cli.command;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.cli.Cli;
import io.logshelf.cli.terminal.Terminal;
import io.logshelf.writer.broker.TestKafka;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

final class RunCommandTest {
  private static final String EVENT = "{\"at\":\"2026-03-14T09:26:53Z\",\"node\":\"web-1\"}";

  private final TestKafka kafka = TestKafka.shared();
  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void serveNoMetrics() {
    cli = new Cli(folder).withVariable("LOGSHELF_METRICS_ADDRESS", "off");
  }

  @Test
  void takesFlagsOverVariablesOverTheFile() throws IOException {
    String topic = kafka.newTopic(1);
    kafka.send(topic, List.of(EVENT));
    // As Notepad saves it.
    Path config =
        write(
            "\uFEFFbootstrap.servers = %s \r\ntopic-pattern=none\r\ntable=file\r\nuntil-caught-up=true\r\nupkeep=false\r\ntime-field=at\r\nhost-field=wrong"
                .formatted(kafka.address()));
    cli.withVariable("LOGSHELF_CONFIG", config.toString())
        .withVariable("LOGSHELF_TOPIC", topic)
        .withVariable("LOGSHELF_HOST_FIELD", "node")
        .withVariable("LOGSHELF_GROUP_ID", "")
        .withVariable("LOGSHELF_TABLE", "variable");

    Cli.Result result = cli.run("run", "--table", "flag");

    assertThat(result.err()).contains("Stored 1 event");
    assertThat(cli.warehouse().resolve("flag/year=2026/month=03/day=14/host=web-1"))
        .isNotEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "upkeep, true, --no-upkeep, false",
    "upkeep, false, --no-upkeep, false",
    "upkeep, false, --upkeep, true",
    "upkeep, true, --upkeep, true",
    "upkeep, false, --debug, false",
    "until-caught-up, true, --until-caught-up, true",
    "until-caught-up, false, --until-caught-up, true"
  })
  void aSwitchMeansTheSameWhateverTheFileSaysAndWhereverItStands(
      String key, boolean inFile, String flag, boolean expected) throws IOException {
    String config = "--config=" + write(key + "=" + inFile + "\ntable=filed");

    for (CommandSpec run : List.of(parse(config, flag), parse(flag, config))) {
      assertThat(run.findOption("--" + key).<Boolean>getValue()).isEqualTo(expected);
      assertThat(run.findOption("--table").<String>getValue()).isEqualTo("filed");
    }
  }

  @Test
  void hasAKeyForEachOption() {
    assertThat(parse().options().stream().map(OptionSpec::longestName))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(
                    Configuration.KEYS.stream(),
                    Stream.of("config", "kafka-property", "table-property", "help", "debug"))
                .map(key -> "--" + key)
                .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --bootstrap-servers=kafka            | give HOST:PORT
          --topic=logs-*                       | give --topic-pattern
          --topic-pattern=*                    | no regular expression
          --topic=a --topic-pattern=b          | not both
          --commit-interval=30                 | such as 500ms
          --commit-interval=0s                 | give a positive time
          --start-from=soon                    | earliest, latest, group:NAME
          --threads=0                          | give 1 to
          --memory-budget=64                   | such as 512m
          --memory-budget=9000g                | LOGSHELF_OPTS
          --metrics-address=localhost          | give HOST:PORT
          --table=a-b                          | is not valid
          --kafka-property=hunter2             | takes NAME=VALUE
          --kafka-propety=a.password=hunter2   | Did you mean --kafka-property
          --kafka-property a=b password=hunter2| Unknown argument
          --config=missing.properties          | does not exist
          """)
  void refusesAWrongOptionBeforeItCreatesAnything(String options, String advice) {
    Cli.Result result = cli.run(("run " + options).split(" ", -1));

    assertThat(result.exitCode()).isNotZero();
    assertThat(result.err()).contains(advice).doesNotContain("hunter2", "Exception");
    assertThat(cli.warehouse()).doesNotExist();
  }

  @Test
  void namesWhatIsWrongWithAConfigFile() throws IOException {
    assertThat(runWith(write("topics=logs"))).contains("'topics' is no option", "topic-pattern");
    assertThat(runWith(write("sasl.jaas.config=Module required\nhunter2")))
        .contains("end a line with \\")
        .doesNotContain("hunter2");
    assertThat(runWith(write("commit-interval=often"))).contains("--commit-interval", "often");
    assertThat(runWith(Files.writeString(folder.resolve("wide"), "topic=logs", UTF_16)))
        .contains("is not UTF-8");
  }

  @Test
  void namesAPortThatIsInUse() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = Integer.toString(taken.getLocalPort());

      assertThat(cli.run("run", "--metrics-address", "127.0.0.1:" + port).err())
          .contains(port, "in use", "--metrics-address");
      assertThat(cli.run("run", "--broker-port", port).err())
          .contains(port, "in use", "--bootstrap-servers", "--broker-port");
    }
  }

  @Test
  void refusesTheEmbeddedBrokerAndTheDemoForATableThatAClusterFeeds() {
    String topic = kafka.newTopic(1);
    cli.run("run", "--bootstrap-servers", kafka.address(), "--topic", topic, "--until-caught-up")
        .lines();

    assertThat(cli.run("run", "--broker-port", "0").err())
        .contains("embedded Kafka is refused", "--bootstrap-servers " + kafka.address());
    assertThat(cli.run("demo").err()).contains("of your own", "--warehouse");
  }

  @Test
  void theDemoEndsByItselfAndLeavesAWarehouseThatRunGoesOnWith() {
    Cli.Result demo = cli.run("demo");

    assertThat(String.join("\n", demo.lines()))
        .contains("200,000 rows", "/host=", "timeout waiting for the card network");
    assertThat(demo.err()).contains("1 of ");
    assertThat(cli.run("run", "--broker-port", "0", "--until-caught-up", "--no-upkeep").err())
        .contains("EMBEDDED Kafka", "Stored 0 events");
    assertThat(cli.run("demo").lines()).anyMatch(line -> line.startsWith("An earlier demo"));
    assertThat(cli.run("sql", "-q", "SELECT count(*) FROM logs").lines()).containsExactly("200000");
  }

  private static CommandSpec parse(String... options) {
    String[] arguments = Stream.concat(Stream.of("run"), Stream.of(options)).toArray(String[]::new);
    return Commands.parserFor(Terminal.system(), arguments)
        .parseArgs(arguments)
        .subcommand()
        .commandSpec();
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("logshelf.properties"), text);
  }

  private String runWith(Path config) {
    return cli.run("run", "--config", config.toString()).err();
  }
}
