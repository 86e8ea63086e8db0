package io.logshelf.writer.broker;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.position.Source;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.KafkaException;
import org.slf4j.LoggerFactory;

/**
 * Reads topics as they grow, in no consumer group. New partitions and topics join by themselves.
 */
public final class TopicFollower implements AutoCloseable {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(200);
  private static final Duration LOOK_INTERVAL = Duration.ofSeconds(5);

  private final KafkaCluster cluster;
  private final TopicSelection selection;
  private final Clock clock;
  private final Topics topics;
  private final Consumer<byte[], byte[]> consumer;
  private Map<Source, Long> ends = Map.of();
  private Instant endsSeenAt = Instant.MIN;
  private Instant nextLookAt = Instant.MIN;
  private boolean away;

  public TopicFollower(KafkaCluster cluster, TopicSelection selection, Clock clock) {
    this.cluster = cluster;
    this.selection = selection;
    this.clock = clock;
    this.consumer = cluster.observer(Map.of("auto.offset.reset", "earliest"));
    this.topics = new Topics(cluster);
  }

  /** Starts at the first records stamped at or after a time, or else after all that is there. */
  public void start(Optional<Instant> since) {
    Map<Source, Long> now = lookAtEnds();
    if (now.isEmpty()) {
      throw new LogshelfException(
          "Kafka at %s has no %s; check --topic".formatted(cluster.bootstrapServers(), selection));
    }
    follow(now, since.map(time -> topics.offsetsAt(now.keySet(), time)).orElse(now));
  }

  /** The next records, or none after a moment. */
  public ConsumerRecords<byte[], byte[]> poll() {
    if (!clock.instant().isBefore(nextLookAt)) {
      lookForNewPartitions();
    }
    try {
      return consumer.poll(POLL_TIMEOUT);
    } catch (KafkaException e) {
      throw cluster.explain(e);
    }
  }

  /** Whether all that had reached Kafka by that time has been read. */
  public boolean hasPassed(Instant time) {
    try {
      return !endsSeenAt.isBefore(time)
          && ends.entrySet().stream()
              .allMatch(
                  end -> consumer.position(Topics.partitionOf(end.getKey())) >= end.getValue());
    } catch (KafkaException e) {
      throw cluster.explain(e);
    }
  }

  @Override
  public void close() {
    topics.close();
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  private Map<Source, Long> lookAtEnds() {
    Instant now = clock.instant();
    nextLookAt = now.plus(LOOK_INTERVAL);
    Map<Source, Long> found = topics.endOffsets(topics.sources(selection));
    endsSeenAt = now;
    return found;
  }

  private void lookForNewPartitions() {
    try {
      Map<Source, Long> now = lookAtEnds();
      Map<Source, Long> added = new HashMap<>();
      now.keySet().stream().filter(it -> !ends.containsKey(it)).forEach(it -> added.put(it, 0L));
      if (!now.isEmpty()) {
        follow(now, added);
      }
      away = false;
    } catch (KafkaFailure failure) {
      if (!away) {
        LoggerFactory.getLogger(TopicFollower.class).warn("{}. Waiting", failure.getMessage());
      }
      away = true;
    }
  }

  private void follow(Map<Source, Long> newEnds, Map<Source, Long> starts) {
    consumer.assign(newEnds.keySet().stream().map(Topics::partitionOf).toList());
    starts.forEach((source, offset) -> consumer.seek(Topics.partitionOf(source), offset));
    ends = newEnds;
  }
}
