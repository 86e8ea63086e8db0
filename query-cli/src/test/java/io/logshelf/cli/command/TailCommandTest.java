package io.logshelf.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.cli.Cli;
import io.logshelf.writer.broker.TestKafka;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.GroupListing;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TailCommandTest {
  private final TestKafka kafka = TestKafka.shared();
  private final String topic = kafka.newTopic(2);
  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void pointAtKafka() {
    cli =
        new Cli(folder)
            .withVariable("LOGSHELF_BOOTSTRAP_SERVERS", kafka.address())
            .withVariable("LOGSHELF_TOPIC", topic);
  }

  @Test
  void filtersAsSearchDoesAndJoinsNoGroup() {
    kafka.send(
        topic,
        List.of(
            event("web-1", "err", "Timeout"),
            event("db-1", "error", "timeout"),
            event("web-2", "info", "timeout"),
            event("web-3", "ERROR", "refused")));
    List<String> groups = groups();

    assertThat(replay("timeout", "--host", "web-*", "--level", "error"))
        .containsExactly("2026-03-14 09:26:53\tweb-1\terr\tTimeout");
    assertThat(groups()).isSubsetOf(groups);
    assertThat(cli.warehouse()).doesNotExist();
  }

  @Test
  void keepsControlCharactersFromTheTerminal() {
    kafka.send(topic, List.of(event("web-1", "info", "a\\u001b[2J\\nb")));
    cli.onScreen(80).withVariable("NO_COLOR", "1");

    assertThat(replay()).containsExactly("2026-03-14 09:26:53.000  web-1  info   a\\x1b[2J\\nb");
  }

  @Test
  void readsFieldsAsTheTableDoes() {
    cli.run("run", "--until-caught-up", "--metrics-address=off", "--host-field=level").lines();
    kafka.send(topic, List.of(event("web-1", "rack-7", "hello")));

    assertThat(replay("--format", "jsonl"))
        .singleElement()
        .asString()
        .contains("\"host\":\"rack-7\"");
  }

  @Test
  void showsOnlyWhatArrivesAfterItStarts() throws Exception {
    kafka.send(topic, List.of(event("web-1", "info", "before")));
    try (LogshelfProcess tail =
        new LogshelfProcess(
            folder, "tail", "--bootstrap-servers", kafka.address(), "--topic", topic)) {
      tail.awaitOutput("Following");
      kafka.send(topic, List.of(event("web-1", "info", "after")));

      tail.awaitOutput("info\tafter");
      assertThat(tail.output()).doesNotContain("before");
    }
  }

  @Test
  void namesAMissingTopic() {
    assertThat(cli.run("tail", "--topic", "nowhere").err()).contains("has no topic nowhere");
  }

  private List<String> replay(String... options) {
    Stream<String> command = Stream.of("tail", "--since", "2026-01-01", "--until", "now");
    return cli.run(Stream.concat(command, Stream.of(options)).toArray(String[]::new)).lines();
  }

  private List<String> groups() {
    return TestKafka.join(kafka.admin().listGroups().all()).stream()
        .map(GroupListing::groupId)
        .toList();
  }

  private static String event(String host, String level, String message) {
    return "{\"time\":\"2026-03-14T09:26:53Z\",\"host\":\"%s\",\"level\":\"%s\",\"msg\":\"%s\"}"
        .formatted(host, level, message);
  }
}
