package io.logshelf.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.TableName;
import io.logshelf.writer.broker.KafkaCluster;
import io.logshelf.writer.event.EventBuffer;
import io.logshelf.writer.event.StreamTable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Events in the order of their time, spread evenly over the days, of which one in a hundred is
 * hours late. Hosts with low numbers are the busiest.
 */
record Workload(Shape shape, long events, int hosts, int days, boolean keyed) {
  static final Map<String, Object> BATCHING =
      Map.of("compression.type", "lz4", "batch.size", 1 << 18, "linger.ms", 20);

  private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
  private static final int MAX_LATE_MILLIS = (int) Duration.ofHours(6).toMillis();
  private static final int BUFFER_BYTES = 512 << 20;

  static Workload reference(long events) {
    return new Workload(Shape.FLAT, events, 100, 3, true);
  }

  static String host(int number) {
    return "node-" + number + ".example.org";
  }

  /** The visitor takes each event's host and bytes. */
  private void forEach(Instant start, BiConsumer<String, byte[]> visitor) {
    SplittableRandom random = new SplittableRandom(events);
    StringBuilder text = new StringBuilder();
    double gapMillis = (double) Duration.ofDays(days).toMillis() / events;
    for (long seq = 0; seq < events; seq++) {
      long late = random.nextInt(100) == 0 ? random.nextInt(MAX_LATE_MILLIS) : 0;
      Instant time = start.plusMillis(Math.max(0, (long) (seq * gapMillis) - late));
      String host = host(Math.min(random.nextInt(hosts), random.nextInt(2 * hosts)));
      text.setLength(0);
      shape.write(text, new Shape.Basics(seq, time, host), random);
      visitor.accept(host, text.toString().getBytes(UTF_8));
    }
  }

  void send(KafkaCluster cluster, String topic) {
    try (Producer<byte[], byte[]> producer = cluster.producer(BATCHING)) {
      send(producer, topic, START);
    }
  }

  /** What is lost here shows when the stored events are counted. */
  @SuppressWarnings("FutureReturnValueIgnored")
  void send(Producer<byte[], byte[]> producer, String topic, Instant start) {
    forEach(
        start,
        (host, event) ->
            producer.send(new ProducerRecord<>(topic, keyed ? host.getBytes(UTF_8) : null, event)));
  }

  /** Stores the events in table {@code logs} as the writer does, without Kafka. */
  void store(Path warehouse) {
    try (Catalog catalog = Catalog.open(Location.of(warehouse));
        EventBuffer buffer =
            StreamTable.open(catalog, TableName.parse("logs"), Map.of())
                .newBuffer(2L * BUFFER_BYTES)) {
      forEach(
          START,
          (host, event) -> {
            buffer.add(null, event, START.toEpochMilli(), "", 0, 0);
            if (buffer.bufferedBytes() > BUFFER_BYTES) {
              catalog.commit("store events", buffer.stage()::addTo);
            }
          });
      catalog.commit("store events", buffer.stage()::addTo);
    }
  }
}
