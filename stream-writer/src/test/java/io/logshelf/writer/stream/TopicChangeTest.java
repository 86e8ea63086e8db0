package io.logshelf.writer.stream;

import static io.logshelf.writer.stream.Pipeline.QUICKLY;
import static io.logshelf.writer.stream.Pipeline.await;
import static io.logshelf.writer.stream.Pipeline.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.TestClock;
import io.logshelf.catalog.position.Position;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.broker.TopicSelection;
import io.logshelf.writer.broker.Topics;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

final class TopicChangeTest extends WithPipeline {
  @Test
  void leavesOutAbortedRecordsAndPassesTheirMarkers() {
    kafka.createTopic(topic, 1);
    try (var producer = kafka.sendInTransaction(topic, pipeline.events(3))) {
      producer.commitTransaction();
    }
    awaitEnd(4);
    pipeline.drain(feed);
    try (var producer = kafka.sendInTransaction(topic, pipeline.events(2))) {
      producer.abortTransaction();
    }
    awaitEnd(7);

    pipeline.drain(feed);

    pipeline.assertStored(numbers(0, 3));
    assertThat(positions()).map(Position::nextOffset).containsExactly(7L);
  }

  @Test
  void storesARecordWithoutATimestampAndCountsATombstone() {
    kafka.createTopic(topic, 1);
    byte[] event = pipeline.events(1).get(0).getBytes(UTF_8);
    ProducerRecord<byte[], byte[]> untimed =
        new ProducerRecord<>(topic, event) {
          @Override
          public Long timestamp() {
            return -1L;
          }
        };
    kafka.send(List.of(untimed, new ProducerRecord<>(topic, event, null)));
    assertThat(kafka.read(topic).get(0).timestamp()).isNegative();

    TestWriter writer = pipeline.drain(feed);

    pipeline.assertEachEventOnce();
    assertThat(writer.meter("logshelf.records.skipped")).isEqualTo(1);
  }

  @Test
  void waitsForAMissingTopicAndReadsAllOfIt() {
    TestWriter writer =
        pipeline.writer(feed.startingAt(new StartPosition.Latest()), QUICKLY).start();
    await().until(() -> writer.health().obstacle().orElseThrow().contains("has no topic " + topic));

    kafka.createTopic(topic, 1);
    send(5);
    pipeline.awaitAll();

    pipeline.assertEachEventOnce();
  }

  @Test
  void givesUpCatchingUpWithATopicThatStaysMissing() {
    TestClock clock = new TestClock();
    TestWriter writer =
        pipeline.writer(feed, QUICKLY, pipeline.warehouse().storage(), clock).startCatchingUp();
    await()
        .until(
            () -> {
              clock.advance(Setbacks.PATIENCE);
              return writer.hasEnded();
            });

    assertThat(writer.awaitEnd()).hasMessageContainingAll("has no topic " + topic, "--topic");
  }

  @Test
  void readsPartitionsThatAreAdded() {
    kafka.createTopic(topic, 1);
    pipeline.writer(feed, QUICKLY).start();
    send(5);
    pipeline.awaitAll();

    kafka.growTopic(topic, 3);
    send(9);
    pipeline.awaitAll();

    pipeline.assertEachEventOnce();
    assertThat(positions()).hasSize(3);
  }

  @Test
  void keepsWhatItBufferedAndStartsAfreshWhenTheTopicIsMadeAgain() {
    kafka.createTopic(topic, 1);
    TestWriter writer = startHoarding();
    send(1);
    writer.awaitBuffered();

    kafka.deleteTopic(topic);
    kafka.createTopic(topic, 1);
    send(20);
    pipeline.awaitAll();
    writer.stop();

    pipeline.assertEachEventOnce();
    assertThat(positions()).map(Position::nextOffset).containsExactlyInAnyOrder(2L, 20L);
  }

  @Test
  void readsSeveralTopicsAndSharesThoseThatComeToMatchAPattern() {
    kafka.createTopic(topic + "-a", 1);
    kafka.createTopic(topic + "-b", 2);
    kafka.send(topic + "-a", pipeline.events(3));
    kafka.send(topic + "-b", pipeline.events(3));
    pipeline.drain(Pipeline.feed(kafka, topic + "-a", topic + "-b"));
    pipeline.assertEachEventOnce();
    Feed matching = Feed.of(kafka.cluster(), TopicSelection.matching(topic + "-.*"));
    pipeline.writer(matching, QUICKLY).start().awaitReady();
    // This one learns of the new topic later, so for a while the group's members disagree.
    pipeline.writer(matching, QUICKLY.every(Duration.ofSeconds(2))).start().awaitReady();

    kafka.createTopic(topic + "-c", 3);
    kafka.send(topic + "-c", pipeline.events(3));
    pipeline.awaitAll();

    pipeline.assertEachEventOnce();
  }

  @Test
  void goesOnPastRecordsThatRetentionDeletedAndCountsThem() {
    kafka.createTopic(topic, 1);
    send(10);
    pipeline.drain(feed);
    send(20);
    kafka.trim(topic, 25);

    TestWriter writer = pipeline.drain(feed);

    pipeline.assertStored(
        Stream.concat(numbers(0, 10).stream(), numbers(25, 30).stream()).toList());
    assertThat(writer.meter("logshelf.offsets.lost")).isEqualTo(15);
  }

  @Test
  void findsTheNewRecordsWhenKafkaHasLostTheEndOfItsLog() {
    kafka.createTopic(topic, 1);
    send(5);
    pipeline.drain(feed);
    Table table = pipeline.warehouse().table("logs");
    Source source = positions().get(0).source();
    // As if 95 more records had been stored before the broker lost them.
    try (Catalog catalog = Catalog.open(pipeline.warehouse().location())) {
      catalog.commit("store", entry -> entry.movePosition(table, source, OptionalLong.of(5), 100));
    }
    send(5);

    pipeline.drain(feed);

    pipeline.assertEachEventOnce();
  }

  private List<Position> positions() {
    Table table = pipeline.warehouse().table("logs");
    return pipeline.warehouse().read(view -> view.positions(table));
  }

  /** A transaction's marker is written after its producer has its answer. */
  private void awaitEnd(long offset) {
    Topics topics = kafka.topics();
    await().until(() -> topics.endOffsets(topics.sources(feed.topics())).containsValue(offset));
  }
}
