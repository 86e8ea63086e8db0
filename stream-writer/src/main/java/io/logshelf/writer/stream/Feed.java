package io.logshelf.writer.stream;

import io.logshelf.writer.broker.EmbeddedBroker;
import io.logshelf.writer.broker.KafkaCluster;
import io.logshelf.writer.broker.TopicSelection;
import io.logshelf.writer.broker.Topics;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a writer reads.
 *
 * @param embedded whether the cluster is the broker in this process
 * @param start null unless the user chose one
 * @param groupId null to derive it from the table and the topics
 */
public record Feed(
    KafkaCluster cluster,
    TopicSelection topics,
    boolean embedded,
    @Nullable StartPosition start,
    @Nullable String groupId) {

  public static Feed of(KafkaCluster cluster, TopicSelection topics) {
    return new Feed(cluster, topics, false, null, null);
  }

  /** From the broker in this process, on which it creates the named topics. */
  public static Feed embedded(
      EmbeddedBroker broker, TopicSelection topics, Map<String, String> properties) {
    KafkaCluster cluster = new KafkaCluster(broker.address(), properties);
    try (Topics admin = new Topics(cluster)) {
      topics.names().forEach(name -> admin.createIfMissing(name, EmbeddedBroker.PARTITIONS));
    }
    return new Feed(cluster, topics, true, null, null);
  }

  public Feed startingAt(@Nullable StartPosition position) {
    return new Feed(cluster, topics, embedded, position, groupId);
  }

  public Feed inGroup(@Nullable String id) {
    return new Feed(cluster, topics, embedded, start, id);
  }
}
