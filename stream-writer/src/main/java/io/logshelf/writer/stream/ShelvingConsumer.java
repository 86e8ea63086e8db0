package io.logshelf.writer.stream;

import io.logshelf.catalog.position.Source;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A stream thread's consumer, which ties Kafka Streams to the journal. No hook of Kafka Streams
 * runs before every offset commit, and none runs for a partition that brings only transaction
 * markers; its consumer sees both.
 *
 * <ul>
 *   <li>A partition is read from the journal's position, whatever the group has committed.
 *   <li>Each poll goes on from the first record that is not in the buffer, so that no record is
 *       passed over if Kafka Streams drops its queues.
 *   <li>The group's offsets are a copy of the journal's, made after each entry, for lag monitors.
 * </ul>
 */
final class ShelvingConsumer extends KafkaConsumer<byte[], byte[]> {
  private static final Logger LOG = LoggerFactory.getLogger(ShelvingConsumer.class);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);

  private final Session session;
  private final Shelf shelf;
  private final FetchWatch watch;
  private final CountDownLatch finished = new CountDownLatch(1);
  private Map<TopicPartition, OffsetAndMetadata> copied = Map.of();

  ShelvingConsumer(Map<String, Object> settings, Session session, Shelf shelf, FetchWatch watch) {
    super(settings, new ByteArrayDeserializer(), watch);
    this.session = session;
    this.shelf = shelf;
    this.watch = watch;
  }

  Shelf shelf() {
    return shelf;
  }

  /** Waits until the thread has made its last commit, which it does once the session is ending. */
  void awaitFinished() {
    Waiting.throughInterrupts(finished::await);
  }

  @Override
  public void subscribe(Collection<String> topics, ConsumerRebalanceListener streams) {
    session.bindToThisThread(shelf);
    super.subscribe(topics, new Listener(streams));
  }

  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    if (session.isAbandoned()) {
      throw new WakeupException();
    }
    shelf.cursors().forEach(this::continueAfterBuffer);
    if (session.isEnding() || shelf.isSpoiled()) {
      finish();
      // Only to let a rebalance complete.
      super.pause(super.assignment());
      super.poll(Duration.ofMillis(10));
      return ConsumerRecords.empty();
    }
    shelf.storeIfDue();
    copyPositions();
    return fetch(timeout);
  }

  @Override
  public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets) {
    shelf.store();
    copyPositions();
  }

  @Override
  public Map<TopicPartition, OffsetAndMetadata> committed(Set<TopicPartition> partitions) {
    Map<TopicPartition, OffsetAndMetadata> positions = positions();
    positions.keySet().retainAll(partitions);
    return positions;
  }

  @Override
  public void close() {
    close(CloseOptions.timeout(CLOSE_TIMEOUT));
  }

  @Override
  public void close(CloseOptions options) {
    try (shelf) {
      finish();
      // Kafka Streams would stay in the group, and keep the partitions from their next owner.
      super.close(
          CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP)
              .withTimeout(CLOSE_TIMEOUT));
    }
  }

  private void finish() {
    try {
      shelf.store();
      copyPositions();
    } finally {
      finished.countDown();
    }
  }

  private void continueAfterBuffer(TopicPartition partition, Cursor cursor) {
    if (!cursor.settle()) {
      super.seek(partition, cursor.reached);
    }
  }

  private ConsumerRecords<byte[], byte[]> fetch(Duration timeout) {
    watch.startPoll();
    ConsumerRecords<byte[], byte[]> records;
    try {
      records = super.poll(timeout);
    } catch (OffsetOutOfRangeException outOfRange) {
      if (session.confirmTopics()) {
        session.gaps().cross(this, shelf, outOfRange);
      }
      return ConsumerRecords.empty();
    }
    if (records.nextOffsets().isEmpty() && records.isEmpty()) {
      return records;
    }
    // A topic that was made again has the old name and new offsets. The consumer reads it only
    // after new metadata, so checking then keeps its records out of the old topic's buffer.
    if (watch.takeMetadataChange() && !session.confirmTopics()) {
      watch.suspectMetadataChange();
      shelf.cursors().forEach((partition, cursor) -> super.seek(partition, cursor.reached));
      return ConsumerRecords.empty();
    }
    return deliver(records);
  }

  /** Leaves each partition's records with its cursor, and gives the last to stand for them all. */
  private ConsumerRecords<byte[], byte[]> deliver(ConsumerRecords<byte[], byte[]> records) {
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> lasts = new HashMap<>();
    shelf
        .cursors()
        .forEach(
            (partition, cursor) -> {
              List<ConsumerRecord<byte[], byte[]>> delivered = records.records(partition);
              cursor.delivered = delivered;
              if (!delivered.isEmpty()) {
                lasts.put(partition, List.of(delivered.get(delivered.size() - 1)));
                cursor.lastReadAt = session.now();
              }
              OffsetAndMetadata next = records.nextOffsets().get(partition);
              if (next != null) {
                cursor.fetched = next.offset();
              }
            });
    return new ConsumerRecords<>(lasts, records.nextOffsets());
  }

  private Map<TopicPartition, OffsetAndMetadata> positions() {
    Map<TopicPartition, OffsetAndMetadata> positions = new HashMap<>();
    shelf
        .cursors()
        .forEach((at, cursor) -> positions.put(at, new OffsetAndMetadata(cursor.stored)));
    return positions;
  }

  private void copyPositions() {
    Map<TopicPartition, OffsetAndMetadata> positions = positions();
    if (positions.isEmpty() || copied.entrySet().containsAll(positions.entrySet())) {
      return;
    }
    copied = positions;
    try {
      super.commitAsync(positions, (offsets, failure) -> {});
    } catch (KafkaException e) {
      LOG.debug("The group's copy of the positions is behind: {}", e.toString());
    }
  }

  /** Stores before partitions go, and seeks when they come. Kafka Streams' listener runs after. */
  private final class Listener implements ConsumerRebalanceListener {
    private final ConsumerRebalanceListener streams;

    Listener(ConsumerRebalanceListener streams) {
      this.streams = streams;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
      Map<TopicPartition, Source> sources = session.sourcesOf(partitions);
      if (!sources.isEmpty()) {
        shelf.assign(sources);
      }
      for (TopicPartition partition : partitions) {
        Cursor cursor = shelf.cursor(partition);
        // Without a cursor the session is ending, and what the partition brings is not used.
        seek(partition, cursor == null ? 0 : cursor.stored);
      }
      streams.onPartitionsAssigned(partitions);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
      shelf.store();
      copyPositions();
      shelf.release(partitions);
      streams.onPartitionsRevoked(partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
      shelf.abandon();
      streams.onPartitionsLost(partitions);
    }
  }
}
