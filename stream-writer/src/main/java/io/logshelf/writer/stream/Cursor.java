package io.logshelf.writer.stream;

import io.logshelf.catalog.position.Position;
import io.logshelf.catalog.position.Source;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** How far a thread has come in one Kafka partition. Each offset is that of the next record. */
final class Cursor {
  final Source source;

  /** The position in the journal, as far as this thread knows. */
  long stored;

  /** All that lies from {@link #stored} up to here is in the buffer. */
  long reached;

  /** What the last poll brought, until the topology has put it in the buffer. */
  List<ConsumerRecord<byte[], byte[]>> delivered = List.of();

  /** The consumer's position, which also passes transaction markers and aborted records. */
  long fetched;

  Instant lastReadAt;

  Cursor(Position position) {
    source = position.source();
    stored = position.nextOffset();
    lastReadAt = position.movedAt();
    jumpTo(stored);
  }

  void jumpTo(long offset) {
    reached = offset;
    delivered = List.of();
    fetched = offset;
  }

  /**
   * Takes the consumer's position as reached, if all delivered records are in the buffer.
   *
   * @return false if some are not, so that the consumer must go back to {@link #reached}
   */
  boolean settle() {
    boolean complete = delivered.isEmpty();
    jumpTo(complete ? Math.max(reached, fetched) : reached);
    return complete;
  }

  boolean hasMoved() {
    return reached != stored;
  }
}
