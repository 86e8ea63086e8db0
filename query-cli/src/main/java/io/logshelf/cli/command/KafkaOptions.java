package io.logshelf.cli.command;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.writer.broker.EmbeddedBroker;
import io.logshelf.writer.broker.KafkaCluster;
import io.logshelf.writer.broker.TopicSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * The options that say which Kafka and which topics, as a mixin. With it, a command also takes
 * {@code --warehouse}, {@code --table} and its other options of {@code run} from {@link
 * Configuration}. Call one of its methods first: that is when a bad config file is reported.
 */
@Command(defaultValueProvider = Configuration.class)
final class KafkaOptions {
  private static final String EMBEDDED = EmbeddedBroker.HOST + ":" + EmbeddedBroker.DEFAULT_PORT;

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  @Option(
      names = "--bootstrap-servers",
      paramLabel = "HOST:PORT",
      description = "Kafka's addresses. Default: the embedded Kafka of 'run', at " + EMBEDDED + ".")
  private @Nullable String bootstrapServers;

  @Option(
      names = "--topic",
      paramLabel = "NAME",
      split = ",",
      description = "The topic; a reader takes several. Default: logs.")
  private List<String> topics = new ArrayList<>();

  @Option(
      names = "--topic-pattern",
      paramLabel = "REGEX",
      description = "Read every topic whose whole name matches, new ones too.")
  private @Nullable String pattern;

  @Option(
      names = "--kafka-property",
      paramLabel = "NAME=VALUE",
      description = "A Kafka client setting, such as security.protocol=SASL_SSL.")
  private List<String> properties = new ArrayList<>();

  @SuppressWarnings("UnusedVariable") // Configuration reads it through picocli.
  @Option(
      names = Configuration.OPTION,
      paramLabel = "FILE",
      description = "A properties file of options and Kafka settings. Flags and variables win.")
  private @Nullable String configFile;

  /** The cluster that the user named, if any. */
  Optional<KafkaCluster> givenCluster() {
    Map<String, String> settings = properties();
    return Optional.ofNullable(bootstrapServers)
        .or(() -> Optional.ofNullable(settings.get("bootstrap.servers")))
        .map(servers -> new KafkaCluster(servers, settings));
  }

  /** The cluster that the user named, or else the embedded one at its usual address. */
  KafkaCluster cluster() {
    return givenCluster().orElseGet(() -> new KafkaCluster(EMBEDDED, properties()));
  }

  Map<String, String> properties() {
    return Configuration.of(command()).kafkaProperties(command(), properties);
  }

  /** The config file's and the environment's table properties, overridden by those flags. */
  Map<String, String> tableProperties(List<String> flags) {
    return Configuration.of(command()).tableProperties(command(), flags);
  }

  /** The topics to read. Where both names and a pattern are set, the nearer source wins. */
  TopicSelection topics() {
    Configuration configuration = Configuration.of(command());
    int lead =
        configuration.rank(command(), "topic-pattern") - configuration.rank(command(), "topic");
    if (pattern == null || lead < 0) {
      return TopicSelection.named(topics.isEmpty() ? List.of("logs") : topics);
    }
    if (lead == 0) {
      throw new LogshelfException("Give either --topic or --topic-pattern, not both");
    }
    return TopicSelection.matching(pattern);
  }

  /** The one topic to write to. */
  String topic() {
    TopicSelection selection = topics();
    if (selection.names().size() != 1) {
      throw new LogshelfException("Name one topic with --topic, in place of " + selection);
    }
    return selection.names().get(0);
  }

  private CommandSpec command() {
    return Objects.requireNonNull(command);
  }
}
