package io.logshelf.writer.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;

/**
 * The real Kafka that all tests of a module share: in a container where a Docker engine runs, and
 * the embedded broker otherwise. Each test takes topics of its own.
 */
public final class TestKafka implements AutoCloseable {
  private static final String IMAGE = "apache/kafka:4.1.0";
  private static final AtomicInteger TOPICS = new AtomicInteger();

  private final KafkaCluster cluster;
  private final Admin admin;
  private final Topics topics;

  private static final class Shared {
    static final TestKafka KAFKA =
        new TestKafka(
            new KafkaCluster(
                DockerClientFactory.instance().isDockerAvailable() ? inContainer() : embedded(),
                Map.of()));
  }

  /** The same helpers for a broker of the test's own. */
  public TestKafka(KafkaCluster cluster) {
    this.cluster = cluster;
    this.admin = Admin.create(cluster.settings(Map.of()));
    this.topics = new Topics(cluster);
  }

  /** Starts it on first use. It ends with the JVM. */
  public static TestKafka shared() {
    return Shared.KAFKA;
  }

  public String address() {
    return cluster.bootstrapServers();
  }

  public KafkaCluster cluster() {
    return cluster;
  }

  public Admin admin() {
    return admin;
  }

  public Topics topics() {
    return topics;
  }

  /** A name that no topic has yet. */
  public String newTopicName() {
    return "topic" + TOPICS.incrementAndGet();
  }

  public String newTopic(int partitions) {
    String topic = newTopicName();
    createTopic(topic, partitions);
    return topic;
  }

  public void createTopic(String topic, int partitions) {
    topics.createIfMissing(topic, partitions);
    awaitPartitions(topic, partitions);
  }

  public void deleteTopic(String topic) {
    join(admin.deleteTopics(List.of(topic)).all());
    awaitPartitions(topic, 0);
  }

  public void growTopic(String topic, int partitions) {
    join(admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions))).all());
    awaitPartitions(topic, partitions);
  }

  /** Deletes the first partition's records before an offset, as retention would. */
  public void trim(String topic, long offset) {
    TopicPartition first = new TopicPartition(topic, 0);
    join(admin.deleteRecords(Map.of(first, RecordsToDelete.beforeOffset(offset))).all());
  }

  /** Sends a record for each value, to the partitions in turn. */
  public void send(String topic, List<String> values) {
    send(records(topic, values));
  }

  public void send(List<ProducerRecord<byte[], byte[]>> records) {
    try (Producer<byte[], byte[]> producer = cluster.producer(Map.of())) {
      records.stream().map(producer::send).toList().forEach(TestKafka::join);
    }
  }

  /**
   * A producer whose transaction is open, and holds those values. The caller ends and closes it.
   */
  public Producer<byte[], byte[]> sendInTransaction(String topic, List<String> values) {
    Producer<byte[], byte[]> producer =
        cluster.producer(Map.of("transactional.id", UUID.randomUUID().toString()));
    producer.initTransactions();
    producer.beginTransaction();
    records(topic, values).stream().map(producer::send).toList().forEach(TestKafka::join);
    return producer;
  }

  /** All committed records of a topic, each partition's in order. */
  public List<ConsumerRecord<byte[], byte[]>> read(String topic) {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    try (Consumer<byte[], byte[]> consumer = cluster.observer(Map.of("fetch.max.wait.ms", "20"))) {
      List<TopicPartition> partitions =
          topics.sources(selection(topic)).stream().map(Topics::partitionOf).toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
      }
    }
    return records;
  }

  public static <T> T join(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException | ExecutionException e) {
      throw new AssertionError(e);
    }
  }

  /** Closes the clients; the broker is its owner's to stop. */
  @Override
  public void close() {
    topics.close();
    admin.close(Duration.ZERO);
  }

  private List<ProducerRecord<byte[], byte[]>> records(String topic, List<String> values) {
    int partitions = topics.sources(selection(topic)).size();
    List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
    for (String value : values) {
      records.add(
          new ProducerRecord<>(topic, records.size() % partitions, null, value.getBytes(UTF_8)));
    }
    return records;
  }

  private void awaitPartitions(String topic, int count) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofMinutes(1))
        .until(() -> topics.endOffsets(topics.sources(selection(topic))).size() == count);
  }

  private static TopicSelection selection(String topic) {
    return TopicSelection.named(List.of(topic));
  }

  private static String inContainer() {
    KafkaContainer container =
        new KafkaContainer(IMAGE)
            .withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false")
            .withEnv("KAFKA_MESSAGE_MAX_BYTES", Integer.toString(32 << 20))
            .withEnv("KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS", "1000");
    container.start();
    return container.getBootstrapServers();
  }

  private static String embedded() {
    try {
      Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "kafka");
      Map<String, String> settings = Map.of("auto.create.topics.enable", "false");
      return EmbeddedBroker.start(folder.toAbsolutePath(), 0, settings).address();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
