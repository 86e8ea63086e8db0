package io.logshelf.cli.send;

import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.terminal.Progress;
import io.logshelf.cli.terminal.Terminal;
import io.logshelf.writer.broker.KafkaCluster;
import io.logshelf.writer.event.Limits;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** Sends lines to a topic, and keeps count of what Kafka has taken and what it has not. */
public final class Sender implements AutoCloseable {
  private static final int MAX_NAMED_LINES = 20;
  private static final int PROGRESS_EVERY = 1024;
  private static final Map<String, Object> SETTINGS =
      Map.of(
          "compression.type",
          "lz4",
          "batch.size",
          256 << 10,
          "linger.ms",
          20,
          "max.request.size",
          Limits.RECORD_BYTES + (1 << 10),
          "buffer.memory",
          2L * Limits.RECORD_BYTES,
          "max.block.ms",
          30_000,
          "request.timeout.ms",
          15_000,
          "delivery.timeout.ms",
          30_000);

  private final KafkaCluster cluster;
  private final String topic;
  private final Terminal terminal;
  private final Producer<byte[], byte[]> producer;
  private final Progress progress;
  private final AtomicLong sent = new AtomicLong();
  private final AtomicLong tooLarge = new AtomicLong();
  private final AtomicReference<Exception> outage = new AtomicReference<>();
  private int unreadInputs;

  public Sender(KafkaCluster cluster, String topic, Terminal terminal) {
    this.cluster = cluster;
    this.topic = topic;
    this.terminal = terminal;
    this.producer = cluster.producer(SETTINGS);
    this.progress = terminal.progress();
  }

  /** Opens an input. */
  public interface Source {
    InputStream open() throws IOException;
  }

  /** Sends an input's lines. If it cannot be read to its end, that is reported, not thrown. */
  public void sendLines(String name, Source source) {
    InputLines lines = null;
    try (InputStream in = source.open()) {
      lines = new InputLines(in);
      for (byte[] line = lines.next(); line != null; line = lines.next()) {
        send(line, name, lines.number());
        if (lines.number() % PROGRESS_EVERY == 1) {
          progress.update("Sent " + Quantities.count(sent.get(), "event") + "; reading " + name);
        }
      }
    } catch (IOException e) {
      unreadInputs++;
      String from = lines == null || lines.number() <= 1 ? "" : " from line " + lines.number();
      String reason = e instanceof EOFException ? "it is cut short" : StorageException.reason(e);
      report("Cannot send " + name + from + ": " + reason);
    }
  }

  /**
   * Sends one event. Throws if Kafka has failed to take an earlier one, other than for its size.
   */
  public void send(byte[] event, String name, long line) {
    requireKafka();
    if (event.length > Limits.RECORD_BYTES) {
      skip(name, line, "is over " + Quantities.count(Limits.RECORD_BYTES, "byte"));
      return;
    }
    @SuppressWarnings("unused") // The callback takes the outcome.
    Object future =
        producer.send(
            new ProducerRecord<>(topic, event), (place, failure) -> settle(failure, name, line));
  }

  private void settle(@Nullable Exception failure, String name, long line) {
    if (failure == null) {
      sent.incrementAndGet();
    } else if (failure instanceof RecordTooLargeException) {
      skip(name, line, "is larger than the topic's max.message.bytes");
    } else {
      outage.compareAndSet(null, failure);
    }
  }

  private void skip(String name, long line, String reason) {
    if (tooLarge.incrementAndGet() <= MAX_NAMED_LINES) {
      report("Not sent: " + name + ", line " + line + ", which " + reason);
    }
  }

  private void report(String problem) {
    progress.clear();
    terminal.status(problem);
  }

  /** Waits for Kafka to take all that was sent. Returns whether that is all that there was. */
  public boolean finish() {
    producer.flush();
    requireKafka();
    return tooLarge.get() == 0 && unreadInputs == 0;
  }

  private void requireKafka() {
    Exception failure = outage.get();
    if (failure != null) {
      throw cluster.explain(failure);
    }
  }

  /** Says what was sent, also after a failure. */
  @Override
  public void close() {
    producer.close(Duration.ZERO);
    progress.close();
    terminal.status(
        "Sent "
            + Quantities.count(sent.get(), "event")
            + " to topic "
            + topic
            + (tooLarge.get() == 0
                ? ""
                : "; " + Quantities.count(tooLarge.get(), "line") + " too large")
            + (unreadInputs == 0
                ? ""
                : "; " + Quantities.count(unreadInputs, "input") + " not read to the end"));
  }
}
