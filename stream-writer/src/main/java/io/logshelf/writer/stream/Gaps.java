package io.logshelf.writer.stream;

import io.logshelf.writer.broker.KafkaFailure;
import io.logshelf.writer.broker.Topics;
import io.logshelf.writer.metrics.WriterMetrics;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds a new position where Kafka no longer has the old one, and says what that cost. */
final class Gaps {
  private static final Logger LOG = LoggerFactory.getLogger(Gaps.class);

  private final Topics topics;
  private final WriterMetrics metrics;

  Gaps(Topics topics, WriterMetrics metrics) {
    this.topics = topics;
    this.metrics = metrics;
  }

  void cross(Consumer<?, ?> consumer, Shelf shelf, OffsetOutOfRangeException outOfRange) {
    for (TopicPartition partition : outOfRange.partitions()) {
      Cursor cursor = shelf.cursor(partition);
      if (cursor != null) {
        try {
          move(shelf, cursor, newOffset(cursor, outOfRange));
        } catch (KafkaFailure e) {
          LOG.debug("The next poll tries again: {}", e.getMessage());
        }
        consumer.seek(partition, cursor.reached);
      }
    }
  }

  private long newOffset(Cursor cursor, OffsetOutOfRangeException outOfRange) {
    var source = List.of(cursor.source);
    long earliest = Objects.requireNonNull(topics.earliestOffsets(source).get(cursor.source));
    if (cursor.reached < earliest) {
      return earliest;
    }
    if (outOfRange instanceof LogTruncationException truncation) {
      OffsetAndMetadata fork = truncation.divergentOffsets().get(Topics.partitionOf(cursor.source));
      if (fork != null) {
        return Math.min(cursor.reached, fork.offset());
      }
    }
    // The broker lost the end of its log, and new records have taken those offsets.
    long firstNew =
        topics.offsetsAt(source, cursor.lastReadAt).getOrDefault(cursor.source, earliest);
    return Math.min(cursor.reached, firstNew);
  }

  private void move(Shelf shelf, Cursor cursor, long to) {
    long from = cursor.reached;
    // Two commits: going back to the stored offset would leave buffered rows without a position.
    if (from == to || !shelf.store()) {
      return;
    }
    cursor.jumpTo(to);
    // Only a commit proves that no other writer has stored the records in between.
    if (!shelf.store()) {
      return;
    }
    if (to > from) {
      metrics.offsetsLost(to - from);
      LOG.warn(
          "Kafka deleted offsets {} to {} of {} before they were stored. Raise the topic's retention, or keep a writer running",
          from,
          to - 1,
          cursor.source);
    } else {
      LOG.warn(
          "Kafka has lost the end of {}, which was stored up to offset {}. Reading on from offset {}",
          cursor.source,
          from - 1,
          to);
    }
  }
}
