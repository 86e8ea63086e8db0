package io.logshelf.writer.stream;

import static io.logshelf.writer.stream.Pipeline.QUICKLY;
import static io.logshelf.writer.stream.Pipeline.RARELY;
import static io.logshelf.writer.stream.Pipeline.await;
import static io.logshelf.writer.stream.Pipeline.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.TestClock;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.storage.Location;
import io.logshelf.writer.broker.TestKafka;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;

final class RollingTest extends WithPipeline {
  @Test
  void commitsOnTheIntervalWhenTheTopicHasGoneQuiet() {
    kafka.createTopic(topic, 1);
    TestClock clock = new TestClock();
    Rolling usual = Rolling.defaults(pipeline.warehouse().location());
    TestWriter writer = pipeline.writer(feed, usual, pipeline.warehouse().storage(), clock).start();
    send(2);
    writer.awaitBuffered();
    await().until(() -> advance(clock) && writer.commits() == 1);

    send(2);
    writer.awaitBuffered();
    Instant buffered = clock.instant();
    await().until(() -> advance(clock) && writer.commits() == 2);

    assertThat(Duration.between(buffered, clock.instant()))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(29));
    pipeline.assertEachEventOnce();
  }

  @Test
  void commitsWhenAskedToStop() {
    kafka.createTopic(topic, 2);
    TestWriter writer = startHoarding();
    send(1);
    writer.awaitBuffered();
    assertThat(pipeline.totals().rows()).isEqualTo(1);

    writer.stop();

    pipeline.assertEachEventOnce();
  }

  @Test
  void catchesUpInOneCommitAndCopiesThePositionsToTheGroup() {
    kafka.createTopic(topic, 3);
    send(30);

    TestWriter writer = pipeline.drain(feed.inGroup(topic));

    pipeline.assertEachEventOnce();
    assertThat(writer.commits()).isEqualTo(1);
    assertThat(pipeline.totals().files()).as("one for each host").isEqualTo(2);
    List<Source> sources = kafka.topics().sources(feed.topics());
    assertThat(kafka.topics().groupOffsets(sources, topic).values()).containsExactly(10L, 10L, 10L);
  }

  @Test
  void commitsEarlyToStayWithinItsMemory() {
    kafka.createTopic(topic, 1);
    String padding = ",\"message\":\"" + "x".repeat(10_000) + "%s\"}";
    kafka.send(
        topic,
        pipeline.events(1000).stream()
            .map(it -> it.replace("}", padding.formatted(it.hashCode())))
            .toList());
    TestWriter writer = pipeline.writer(feed, RARELY.withMemory(4 << 20));

    writer.catchUp();

    assertThat(writer.commits()).isGreaterThan(2);
    pipeline.assertEachEventOnce();
  }

  @Test
  void limitsAPollByItsSizeAfterDecompression() {
    kafka.createTopic(topic, 1);
    try (Producer<byte[], byte[]> producer =
        kafka.cluster().producer(Map.of("compression.type", "zstd"))) {
      for (int i = 0; i < 40; i++) {
        TestKafka.join(producer.send(new ProducerRecord<>(topic, new byte[1_000_000])));
      }
    }
    FetchWatch watch = new FetchWatch();
    List<Long> offsets = new ArrayList<>();
    Map<String, Object> settings =
        kafka
            .cluster()
            .settings(Map.of("auto.offset.reset", "earliest", "fetch.max.wait.ms", "10"));
    try (Consumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), watch)) {
      consumer.assign(List.of(new TopicPartition(topic, 0)));
      while (offsets.size() < 40) {
        watch.startPoll();
        var records = consumer.poll(Duration.ofSeconds(1));
        assertThat(records.count()).isLessThanOrEqualTo(FetchWatch.MAX_POLL_BYTES / 1_000_000 + 1);
        records.forEach(record -> offsets.add(record.offset()));
      }
    }
    assertThat(offsets).isEqualTo(numbers(0, 40));
  }

  @Test
  void stretchesOnlyAnIntervalThatWasNotGiven() {
    Rolling usual = Rolling.defaults(Location.parse("/warehouse"));

    assertThat(usual.intervalFor(100)).hasSeconds(30);
    assertThat(usual.intervalFor(2000)).hasSeconds(200);
    assertThat(usual.every(Duration.ofSeconds(30)).intervalFor(2000)).hasSeconds(30);
    assertThat(Rolling.defaults(Location.parse("s3://bucket/logs")).intervalFor(100)).hasMinutes(5);
  }

  @Test
  void spillsRatherThanMakeTinyFilesButNotWithoutEnd() {
    long share = 100 << 20;

    Rolling local = Rolling.defaults(Location.parse("/warehouse"));
    Rolling onS3 = Rolling.defaults(Location.parse("s3://bucket/warehouse"));
    assertThat(onS3.isFull(share, 100, share)).isFalse();
    assertThat(local.isFull(share / 2, 100, share)).isFalse();
    assertThat(local.isFull(share, 100, share)).isTrue();
    assertThat(local.isFull(share, 2000, share)).isFalse();
    assertThat(local.isFull(1 << 30, 9000, share)).isTrue();
    assertThat(local.isFull(share / 2, 10_000, share)).isTrue();
  }

  @Test
  void sharesItsEndOffsetsWithACompanionAndStopsIt() {
    kafka.createTopic(topic, 1);
    send(3);
    CompletableFuture<Companion.Context> shared = new CompletableFuture<>();
    CompletableFuture<Void> interrupted = new CompletableFuture<>();
    Companion companion =
        context -> {
          shared.complete(context);
          try {
            Thread.currentThread().join();
          } finally {
            interrupted.complete(null);
          }
        };
    TestWriter writer = pipeline.writer(feed, QUICKLY).start(companion);

    await().until(() -> shared.join().endOffsets().isPresent());
    writer.stop();

    assertThat(shared.join().endOffsets().orElseThrow().offsets().values()).containsExactly(3L);
    assertThat(shared.join().memoryBytes()).isEqualTo(QUICKLY.memoryBytes() / 4);
    assertThat(interrupted).isDone();
  }

  private static boolean advance(TestClock clock) {
    clock.advance(Duration.ofSeconds(1));
    return true;
  }
}
