package io.logshelf.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.cli.send.Sender;
import io.logshelf.cli.terminal.Terminal;
import io.logshelf.writer.broker.EmbeddedBroker;
import io.logshelf.writer.broker.KafkaCluster;
import io.logshelf.writer.broker.TopicSelection;
import io.logshelf.writer.broker.Topics;
import io.logshelf.writer.stream.SampleEvents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "send",
    description = "Send files or standard input to a topic, an event a line.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  logshelf send app.log older.log.gz",
      "  journalctl -f -o json | logshelf send",
      "  logshelf send --bootstrap-servers kafka-1:9092 --topic web access.log",
      "  logshelf send --sample"
    })
final class SendCommand implements Callable<Integer> {
  private static final String STANDARD_INPUT = "-";
  private static final Duration SAMPLE_GAP = Duration.ofMillis(20);

  private final Terminal terminal;

  @Parameters(
      paramLabel = "FILE",
      description = "Files of JSON or text lines, plain or gzip. Default: standard input, or -.")
  private List<String> files = new ArrayList<>();

  @Option(names = "--sample", description = "Send made-up events, 50 a second, until stopped.")
  private boolean sample;

  @Mixin private final KafkaOptions kafka = new KafkaOptions();

  @SuppressWarnings("UnusedVariable")
  @Mixin
  private final IgnoredWarehouse warehouse = new IgnoredWarehouse();

  SendCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    KafkaCluster cluster = kafka.cluster();
    String topic = kafka.topic();
    if (sample && !files.isEmpty()) {
      throw new LogshelfException("Give either files or --sample, not both");
    }
    files.forEach(SendCommand::requireFile);
    createIfMissing(cluster, topic);
    try (Sender sender = new Sender(cluster, topic, terminal)) {
      if (sample) {
        sendSamples(sender);
      }
      for (String file : files.isEmpty() ? List.of(STANDARD_INPUT) : files) {
        if (!file.equals(STANDARD_INPUT)) {
          sender.sendLines(file, () -> Files.newInputStream(Path.of(file)));
          continue;
        }
        if (terminal.screen().typesInput()) {
          terminal.status("Type an event a line, and end with Ctrl-D.");
        }
        sender.sendLines("standard input", terminal::in);
      }
      return sender.finish() ? ExitCode.OK : ExitCode.SOFTWARE;
    }
  }

  /** Before anything is sent: repeating a command that had sent half would double events. */
  private static void requireFile(String file) {
    Path path = Path.of(file);
    if (!file.equals(STANDARD_INPUT) && (!Files.isReadable(path) || Files.isDirectory(path))) {
      String fault =
          Files.isDirectory(path)
              ? "is a folder; name the files in it"
              : Files.exists(path) ? "is not readable" : "does not exist";
      throw new LogshelfException("Nothing was sent: " + file + " " + fault);
    }
  }

  private void createIfMissing(KafkaCluster cluster, String topic) {
    try (Topics topics = new Topics(cluster)) {
      if (topics.sources(TopicSelection.named(List.of(topic))).isEmpty()) {
        topics.createIfMissing(topic, EmbeddedBroker.PARTITIONS);
        terminal.status("Created topic " + topic);
      }
    }
  }

  private void sendSamples(Sender sender) throws InterruptedException {
    SampleEvents events = new SampleEvents(terminal.clock().millis());
    terminal.status("Sending sample events; stop with Ctrl-C.");
    for (long count = 1; ; count++) {
      sender.send(events.next(terminal.clock().instant()).getBytes(UTF_8), "the samples", count);
      Thread.sleep(SAMPLE_GAP.toMillis());
    }
  }
}
