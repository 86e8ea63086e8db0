package io.logshelf.cli.command;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.logshelf.cli.Cli;
import io.logshelf.writer.broker.TestKafka;
import io.logshelf.writer.broker.TopicSelection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SendCommandTest {
  private static final String MARK = String.valueOf((char) 0xFEFF);

  private final TestKafka kafka = TestKafka.shared();
  private final String topic = kafka.newTopicName();
  @TempDir Path folder;

  @BeforeEach
  void createTopic() {
    NewTopic small =
        new NewTopic(topic, 1, (short) 1).configs(Map.of("max.message.bytes", "999999"));
    TestKafka.join(kafka.admin().createTopics(List.of(small)).all());
    await().until(() -> !kafka.topics().sources(TopicSelection.named(List.of(topic))).isEmpty());
  }

  @Test
  void sendsFilesAsPeopleHaveThem() throws IOException {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    joined.write(gzip(MARK + "c\r\n"));
    joined.write(gzip(MARK + "  d\n"));

    Cli.Result result =
        send(
            file("a.log", (MARK + "a é\r\n\r\n \t\nb").getBytes(UTF_8)),
            file("misnamed.1", joined.toByteArray()),
            file("empty.log", new byte[0]),
            "-");

    assertThat(result.exitCode()).isZero();
    assertThat(result.err()).isEqualTo("Sent 5 events to topic " + topic + "\n");
    assertThat(received()).containsExactly("a é", "b", "c", "  d", "piped");
  }

  @Test
  void namesTheLinesThatKafkaDoesNotTakeAndSendsTheRest() throws IOException {
    String noise =
        new Random(1).longs(200_000).mapToObj(Long::toHexString).collect(Collectors.joining());

    Cli.Result result = send(file("big.log", ("a\n\n" + noise + "\nb\n").getBytes(UTF_8)));

    assertThat(result.exitCode()).isOne();
    assertThat(result.err())
        .contains("big.log, line 3, which is larger than the topic's max.message.bytes")
        .contains("Sent 2 events", "1 line too large");
    assertThat(received()).containsExactly("a", "b");
  }

  @Test
  void saysWhyAFileHasNoLinesToSend() throws IOException {
    byte[] whole = gzip("first\nsecond\n");

    Cli.Result result =
        send(
            file("wide.log", "a\n".getBytes(UTF_16)),
            file("pretty.json", "[\n  {\"a\": 1}\n]".getBytes(UTF_8)),
            file("cut.gz", Arrays.copyOf(whole, whole.length - 6)));

    assertThat(result.exitCode()).isOne();
    assertThat(result.err())
        .contains("wide.log: it is UTF-16", "pretty.json: its JSON is spread over lines")
        .contains("cut.gz from line 3: it is cut short", "3 inputs not read to the end");
    assertThat(received()).containsExactly("first", "second");
  }

  @Test
  void sendsNothingIfAFileIsMissing() throws IOException {
    Cli.Result result = send(file("a.log", "a\n".getBytes(UTF_8)), "absent.log");

    assertThat(result.err()).isEqualTo("error: Nothing was sent: absent.log does not exist\n");
    assertThat(received()).isEmpty();
  }

  private Cli.Result send(String... files) {
    List<String> arguments =
        new ArrayList<>(List.of("send", "--bootstrap-servers", kafka.address(), "--topic", topic));
    arguments.addAll(List.of(files));
    return new Cli(folder).withInput("piped\n").run(arguments.toArray(String[]::new));
  }

  private List<String> received() {
    return kafka.read(topic).stream().map(each -> new String(each.value(), UTF_8)).toList();
  }

  private String file(String name, byte[] content) throws IOException {
    return Files.write(folder.resolve(name), content).toString();
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
