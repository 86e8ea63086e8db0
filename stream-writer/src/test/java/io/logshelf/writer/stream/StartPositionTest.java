package io.logshelf.writer.stream;

import static io.logshelf.writer.stream.Pipeline.QUICKLY;
import static io.logshelf.writer.stream.Pipeline.TABLE;
import static io.logshelf.writer.stream.Pipeline.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.broker.TestKafka;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class StartPositionTest extends WithPipeline {
  @BeforeEach
  void createTopic() {
    kafka.createTopic(topic, 1);
  }

  @Test
  void startsAtTheLatestOffsetOnceOnly() {
    Feed latest = feed.startingAt(new StartPosition.Latest());
    send(5);
    pipeline.drain(latest);
    send(5);

    pipeline.drain(latest);

    pipeline.assertStored(numbers(5, 10));
  }

  @Test
  void startsAtATime() {
    Instant start = Instant.now().minusSeconds(100);
    List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
    for (String event : pipeline.events(10)) {
      long time = start.plusSeconds(records.size()).toEpochMilli();
      records.add(new ProducerRecord<>(topic, 0, time, null, event.getBytes(UTF_8)));
    }
    kafka.send(records);

    pipeline.drain(feed.startingAt(new StartPosition.At(start.plusSeconds(7))));

    pipeline.assertStored(numbers(7, 10));
  }

  @Test
  void takesOverFromAnotherGroupAndRefusesOneWithoutOffsets() {
    send(10);
    commitGroup("sink-" + topic, 6);

    assertThatThrownBy(() -> pipeline.drain(feed.startingAt(new StartPosition.Group("snik"))))
        .hasMessageContainingAll("'snik' has no offsets", "--start-from");
    pipeline.drain(feed.startingAt(new StartPosition.Group("sink-" + topic)));

    pipeline.assertStored(numbers(6, 10));
  }

  @Test
  void readsFromTheJournalWhateverItsOwnGroupHasCommitted() {
    send(10);
    commitGroup(topic, 8);

    pipeline.drain(feed.inGroup(topic));

    pipeline.assertEachEventOnce();
  }

  @Test
  void stopsWhenItsTableIsDroppedAndDoesNotFillItAgain() {
    TestWriter writer = pipeline.writer(feed, QUICKLY).start();
    send(3);
    pipeline.awaitAll();
    Table table = pipeline.warehouse().table("logs");

    catalog().commit("drop", entry -> entry.dropTable(table));
    send(3);

    assertThat(writer.awaitEnd()).hasMessage("Table logs was dropped, so its writer stops");
    assertThat(pipeline.warehouse().walk("logs")).isEmpty();
    assertThatThrownBy(() -> Admission.requireKnownStart(catalog(), TABLE))
        .hasMessageContainingAll("was dropped", "--start-from", "CREATE TABLE");
  }

  @Test
  void refusesARebuiltTableUntilItHasBeenToldWhereToStart() {
    send(3);
    pipeline.writer(feed, QUICKLY).close();
    Table table = pipeline.warehouse().table("logs");
    catalog().commit("rebuild", entry -> entry.putMark(table, StreamMarks.POSITIONS_LOST, "true"));
    assertThatThrownBy(() -> Admission.requireKnownStart(catalog(), TABLE))
        .hasMessageContainingAll("was rebuilt", "--start-from");

    pipeline.drain(feed.startingAt(new StartPosition.Latest()));

    assertThatCode(() -> Admission.requireKnownStart(catalog(), TABLE)).doesNotThrowAnyException();
    pipeline.assertStored(List.of());
  }

  @Test
  void refusesTheEmbeddedBrokerForATableThatAnotherClusterFeeds() {
    pipeline.drain(feed);

    assertThatThrownBy(() -> Admission.requireNoOtherCluster(catalog(), TABLE))
        .hasMessageContaining("--bootstrap-servers " + kafka.address());
  }

  @Test
  void takesTheEmbeddedBrokerForItselfWhenASecondWriterNamesItsAddress() {
    pipeline.drain(new Feed(feed.cluster(), feed.topics(), true, null, null));
    pipeline.drain(feed);

    assertThatCode(() -> Admission.requireNoOtherCluster(catalog(), TABLE))
        .doesNotThrowAnyException();
  }

  private Catalog catalog() {
    return pipeline.warehouse().catalog();
  }

  private void commitGroup(String group, long offset) {
    var offsets = Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(offset));
    TestKafka.join(kafka.admin().alterConsumerGroupOffsets(group, offsets).all());
  }
}
