package io.logshelf.writer.stream;

import java.util.Collection;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.TimestampExtractor;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/**
 * The topology: records go to their thread's shelf, which routes them by time and host. One record
 * passes through it for each batch that a poll brings from a partition, because the queues and
 * sensors of Kafka Streams would take an eighth of the writer's time if each record did.
 */
final class ShelvingTopology {
  private ShelvingTopology() {}

  static Topology of(Collection<String> topics, Supplier<Shelf> shelfOfThread) {
    // Kafka Streams would stop at a negative timestamp, or drop the record. Rows do not use this.
    TimestampExtractor time = (record, partitionTime) -> Math.max(0, record.timestamp());
    return new Topology()
        .addSource(
            AutoOffsetReset.none(),
            "records",
            time,
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer(),
            topics.toArray(String[]::new))
        .addProcessor("shelve", () -> new Shelver(shelfOfThread), "records");
  }

  private static final class Shelver extends ContextualProcessor<byte[], byte[], Void, Void> {
    private final Supplier<Shelf> shelfOfThread;

    Shelver(Supplier<Shelf> shelfOfThread) {
      this.shelfOfThread = shelfOfThread;
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
      RecordMetadata origin = context().recordMetadata().orElseThrow();
      shelfOfThread.get().add(new TopicPartition(origin.topic(), origin.partition()));
    }
  }
}
