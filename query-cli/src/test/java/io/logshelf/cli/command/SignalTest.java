package io.logshelf.cli.command;

import static io.logshelf.cli.command.LogshelfProcess.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.cli.Cli;
import io.logshelf.writer.broker.TestKafka;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SignalTest {
  private final TestKafka kafka = TestKafka.shared();
  private final String topic = kafka.newTopic(1);
  @TempDir Path folder;

  @Test
  void aKilledWriterLosesNothingAndATerminatedOneCommits() throws Exception {
    try (LogshelfProcess killed = start()) {
      storeOneAndBufferAnother(killed);
    }
    assertThat(stored()).containsExactly("0");

    try (LogshelfProcess terminated = start()) {
      terminated.awaitOutput("Committed 1 event");
      kafka.send(topic, List.of("{\"seq\":2}"));
      awaitBuffered(terminated);

      assertThat(terminated.terminate()).isZero();
      assertThat(terminated.output()).contains("Stored 2 events");
    }
    assertThat(stored()).containsExactly("0", "1", "2");
  }

  private void storeOneAndBufferAnother(LogshelfProcess writer) {
    kafka.send(topic, List.of("{\"seq\":0}"));
    writer.awaitOutput("Committed 1 event");
    kafka.send(topic, List.of("{\"seq\":1}"));
    awaitBuffered(writer);
  }

  private static void awaitBuffered(LogshelfProcess writer) {
    URI metrics = URI.create(writer.awaitOutput("Metrics are at (\\S+)"));
    await()
        .until(
            () -> {
              try (InputStream in = metrics.toURL().openStream()) {
                return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .contains("logshelf_open_files{table=\"logs\"} 1");
              }
            });
  }

  private LogshelfProcess start() throws IOException {
    return new LogshelfProcess(
        folder,
        "run",
        "--bootstrap-servers=" + kafka.address(),
        "--topic=" + topic,
        "--commit-interval=1h",
        "--metrics-address=127.0.0.1:0",
        "--kafka-property=session.timeout.ms=3000");
  }

  private List<String> stored() {
    return new Cli(folder).run("sql", "-q", "SELECT seq FROM logs ORDER BY seq").lines();
  }
}
