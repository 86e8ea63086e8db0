package io.logshelf.writer.broker;

import io.logshelf.catalog.position.Source;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Asks a cluster about its topics and offsets. Thread-safe. A call that fails, or gets no answer
 * within {@link #TIMEOUT}, throws {@link KafkaFailure}.
 */
public final class Topics implements AutoCloseable {
  public static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final KafkaCluster cluster;
  private final Admin admin;

  public Topics(KafkaCluster cluster) {
    String timeout = Long.toString(TIMEOUT.toMillis());
    Map<String, Object> settings =
        cluster.settings(Map.of("request.timeout.ms", timeout, "client.id", "logshelf-topics"));
    // The admin client refuses a call time-out below that of one request.
    settings.putIfAbsent("default.api.timeout.ms", settings.get("request.timeout.ms"));
    this.cluster = cluster;
    this.admin = cluster.create(() -> Admin.create(settings));
  }

  public static TopicPartition partitionOf(Source source) {
    return new TopicPartition(source.topic(), source.partition());
  }

  public String clusterId() {
    return await(admin.describeCluster().clusterId());
  }

  /** The partitions of those selected topics that exist, by topic and number. */
  public List<Source> sources(TopicSelection selection) {
    Pattern pattern = selection.pattern();
    List<String> names =
        pattern == null
            ? selection.names()
            : await(admin.listTopics().names()).stream()
                .filter(pattern.asMatchPredicate())
                .toList();
    List<Source> sources = new ArrayList<>();
    for (var described : new TreeMap<>(admin.describeTopics(names).topicNameValues()).values()) {
      awaitUnless(described, UnknownTopicOrPartitionException.class)
          .ifPresent(topic -> addSources(topic, sources));
    }
    return sources;
  }

  /** Where a reader of committed records ends: before the first transaction that is still open. */
  public Map<Source, Long> endOffsets(Collection<Source> sources) {
    return offsets(sources, OffsetSpec.latest());
  }

  /** The first offsets that retention has left. */
  public Map<Source, Long> earliestOffsets(Collection<Source> sources) {
    return offsets(sources, OffsetSpec.earliest());
  }

  /** The offset of the first record stamped at or after that time; the end, where there is none. */
  public Map<Source, Long> offsetsAt(Collection<Source> sources, Instant time) {
    // The ends come first, so that a record that arrives between the two calls is not passed over.
    Map<Source, Long> offsets = endOffsets(sources);
    OffsetSpec at = OffsetSpec.forTimestamp(Math.max(0, time.toEpochMilli()));
    offsets.putAll(offsets(sources, at));
    return offsets;
  }

  /** A consumer group's committed offsets, for those of the sources that have one. */
  public Map<Source, Long> groupOffsets(Collection<Source> sources, String group) {
    Map<TopicPartition, OffsetAndMetadata> committed =
        await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
    Map<Source, Long> offsets = new HashMap<>();
    for (Source source : sources) {
      OffsetAndMetadata offset = committed.get(partitionOf(source));
      if (offset != null) {
        offsets.put(source, offset.offset());
      }
    }
    return offsets;
  }

  /** Creates a topic with the cluster's usual replication, unless it exists. */
  public void createIfMissing(String topic, int partitions) {
    NewTopic wanted = new NewTopic(topic, Optional.of(partitions), Optional.empty());
    awaitUnless(admin.createTopics(List.of(wanted)).all(), TopicExistsException.class);
  }

  /** Also fails the calls that are under way. */
  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private static void addSources(TopicDescription topic, List<Source> sources) {
    for (int partition = 0; partition < topic.partitions().size(); partition++) {
      sources.add(new Source(idOf(topic), topic.name(), partition));
    }
  }

  /** Brokers before 2.8 give every topic the same id, so there its name must do. */
  private static String idOf(TopicDescription topic) {
    return Uuid.ZERO_UUID.equals(topic.topicId()) ? topic.name() : topic.topicId().toString();
  }

  private Map<Source, Long> offsets(Collection<Source> sources, OffsetSpec spec) {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    sources.forEach(source -> request.put(partitionOf(source), spec));
    var answers = admin.listOffsets(request, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED));
    Map<Source, Long> offsets = new HashMap<>();
    for (Source source : sources) {
      long offset = await(answers.partitionResult(partitionOf(source))).offset();
      if (offset >= 0) {
        offsets.put(source, offset);
      }
    }
    return offsets;
  }

  private <T> T await(KafkaFuture<T> answer) {
    try {
      return get(answer);
    } catch (ExecutionException e) {
      throw cluster.explain(e);
    }
  }

  private <T> Optional<T> awaitUnless(KafkaFuture<T> answer, Class<? extends Exception> expected) {
    try {
      return Optional.ofNullable(get(answer));
    } catch (ExecutionException e) {
      if (expected.isInstance(e.getCause())) {
        return Optional.empty();
      }
      throw cluster.explain(e);
    }
  }

  private <T> T get(KafkaFuture<T> answer) throws ExecutionException {
    try {
      return answer.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw KafkaFailure.outage("Interrupted while waiting for Kafka");
    }
  }
}
