package io.logshelf.writer.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.TerminalText;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.StreamsConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The settings of Kafka Streams: our defaults, then the user's, then what the guarantee needs. */
final class StreamsSettings {
  private static final Logger LOG = LoggerFactory.getLogger(StreamsSettings.class);

  private static final Map<String, String> DEFAULTS =
      Map.of(
          "client.id", "logshelf",
          // A killed writer's partitions wait this long for their next owner.
          "session.timeout.ms", "8000",
          "heartbeat.interval.ms", "500",
          "max.poll.records", "1000",
          "fetch.max.bytes", Integer.toString(8 << 20),
          "max.partition.fetch.bytes", Integer.toString(2 << 20),
          "fetch.max.wait.ms", "200",
          // The system's own sizing of the socket buffer, in place of 64 kB.
          "receive.buffer.bytes", "-1",
          // Records of several topics need not be merged by time.
          "max.task.idle.ms", "-1");

  private static final Map<String, String> FIXED =
      Map.of(
          "isolation.level", "read_committed",
          "auto.offset.reset", "none",
          "enable.auto.commit", "false",
          // The newer protocol makes Kafka Streams bring its own consumer.
          "group.protocol", "classic",
          // The journal gives exactly-once. Kafka's transactions would bypass our consumer.
          "processing.guarantee", "at_least_once",
          // The consumer commits by the rules of Rolling, which vary as the writer runs.
          "commit.interval.ms", Long.toString(Long.MAX_VALUE));

  private StreamsSettings() {}

  static Map<String, Object> of(Feed feed, Table table, int threads) {
    Map<String, String> defaults = new HashMap<>(DEFAULTS);
    if (feed.embedded()) {
      // A killed writer takes its broker with it, and its session runs out only after the restart.
      defaults.put("session.timeout.ms", "3000");
    }
    Map<String, Object> settings = feed.cluster().settings(defaults);
    settings.putAll(FIXED);
    settings.remove("group.id");
    settings.put("application.id", groupId(feed, table));
    settings.put("num.stream.threads", threads);
    // Kafka Streams starts a producer that we never use. An idempotent one would need permissions.
    settings.put("producer.enable.idempotence", "false");
    return settings;
  }

  /** What Kafka Streams made of the settings, with the fixed ones safe from prefixed overrides. */
  static Map<String, Object> forConsumer(Map<String, Object> derived) {
    Map<String, Object> settings = new HashMap<>(derived);
    settings.putAll(FIXED);
    return settings;
  }

  /** Writers share a group if they read the same topics into the same table. */
  static String groupId(Feed feed, Table table) {
    Map<String, String> given = feed.cluster().properties();
    String chosen =
        feed.groupId() != null
            ? feed.groupId()
            : given.getOrDefault("group.id", given.get("application.id"));
    if (chosen != null) {
      return chosen;
    }
    UUID identity = UUID.nameUUIDFromBytes((table.id() + " " + feed.topics()).getBytes(UTF_8));
    return "logshelf-" + table.name() + "-" + identity.toString().substring(0, 8);
  }

  /** Names the user's properties that will have no effect. */
  static void warnOfUnused(Feed feed) {
    feed.cluster()
        .properties()
        .forEach(
            (name, value) -> {
              if (name.equals("num.stream.threads")) {
                LOG.warn("The Kafka property {} is ignored: give --threads", name);
              } else if (FIXED.containsKey(name) && !value.equals(FIXED.get(name))) {
                LOG.warn("The Kafka property {} is ignored: the writer sets it itself", name);
              } else if (!isKnown(
                  name.replaceFirst("^(main\\.)?(consumer|producer|admin)\\.", ""))) {
                LOG.warn(
                    "Kafka has no property {}; unless a plug-in reads it, check its spelling",
                    TerminalText.excerpt(name));
              }
            });
  }

  private static boolean isKnown(String name) {
    return Stream.of(
            ConsumerConfig.configNames(),
            ProducerConfig.configNames(),
            AdminClientConfig.configNames(),
            StreamsConfig.configDef().names())
        .anyMatch(names -> names.contains(name));
  }
}
