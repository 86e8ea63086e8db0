package io.logshelf.writer.stream;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.common.ClusterResource;
import org.apache.kafka.common.ClusterResourceListener;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;

/**
 * A deserializer that leaves values as bytes. From that seat it sees two things that a consumer
 * does not otherwise show: how large a poll is growing, and when the cluster's metadata changes.
 */
final class FetchWatch implements Deserializer<byte[]>, ClusterResourceListener {
  /** Kafka limits a poll by compressed size, which says little about the memory that it takes. */
  static final int MAX_POLL_BYTES = 8 << 20;

  private final AtomicBoolean metadataChanged = new AtomicBoolean(true);
  private long polledBytes;

  void startPoll() {
    polledBytes = 0;
  }

  /** Whether the consumer has had new metadata since the last call. */
  boolean takeMetadataChange() {
    return metadataChanged.getAndSet(false);
  }

  void suspectMetadataChange() {
    metadataChanged.set(true);
  }

  @Override
  public void onUpdate(ClusterResource cluster) {
    suspectMetadataChange();
  }

  @Override
  public byte[] deserialize(String topic, Headers headers, ByteBuffer data) {
    if (polledBytes >= MAX_POLL_BYTES) {
      // The consumer then returns the records that it has, and tries this one in its next poll.
      throw new SerializationException("The poll is full");
    }
    byte[] value = new byte[data.remaining()];
    data.get(data.position(), value);
    polledBytes += value.length;
    return value;
  }

  @Override
  public byte[] deserialize(String topic, byte[] data) {
    return data;
  }
}
