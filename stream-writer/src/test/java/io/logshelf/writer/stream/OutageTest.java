package io.logshelf.writer.stream;

import static io.logshelf.writer.stream.Pipeline.QUICKLY;
import static io.logshelf.writer.stream.Pipeline.await;
import static io.logshelf.writer.stream.Pipeline.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.storage.FaultyStorage;
import io.logshelf.catalog.storage.Location;
import io.logshelf.writer.broker.EmbeddedBroker;
import io.logshelf.writer.broker.KafkaCluster;
import io.logshelf.writer.broker.TestKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class OutageTest extends WithPipeline {
  @ParameterizedTest
  @ValueSource(strings = {"No space left on device", "Read-only file system"})
  void waitsForAWarehouseThatTakesNoWrites(String reason) {
    kafka.createTopic(topic, 2);
    FaultyStorage storage = new FaultyStorage(pipeline.warehouse().storage());
    TestWriter writer = pipeline.writer(feed, QUICKLY, storage).start();
    send(10);
    pipeline.awaitAll();

    storage.onEachStep(
        step -> {
          // A full disk still deletes.
          if (step.writes() && !(reason.contains("space") && step.is("delete", ""))) {
            throw new IOException(reason);
          }
        });
    send(10);
    await().until(() -> writer.meter("logshelf.commit.failures", "reason", "storage") >= 2);
    assertThat(writer.health().obstacle().orElseThrow()).contains(reason);
    assertThat(writer.meter("logshelf.lag.records")).isEqualTo(10);
    assertThat(writer.meter("logshelf.events.stored")).isEqualTo(10);

    storage.onEachStep(step -> {});
    pipeline.awaitAll();
    writer.awaitReady();
    pipeline.assertEachEventOnce();
  }

  @Test
  void refusesToStartOnAWarehouseThatTakesNoWrites() {
    kafka.createTopic(topic, 1);
    pipeline.drain(feed);
    FaultyStorage storage = new FaultyStorage(pipeline.warehouse().storage());
    storage.onEachStep(
        step -> {
          if (step.writes()) {
            throw new IOException("Read-only file system");
          }
        });

    assertThat(pipeline.writer(feed, QUICKLY, storage).start().awaitEnd())
        .isInstanceOf(LogshelfException.class)
        .hasMessageContaining("Read-only file system");
  }

  @Test
  void storesNothingPastADamagedJournalEntryAndAllOnceItIsRestored() throws IOException {
    kafka.createTopic(topic, 1);
    send(5);
    pipeline.drain(feed);
    Path entry =
        Collections.max(
            pipeline.warehouse().walk("_logshelf/journal").stream().map(Location::toPath).toList());
    byte[] intact = Files.readAllBytes(entry);
    byte[] damaged = intact.clone();
    damaged[damaged.length / 2] ^= 1;
    Files.write(entry, damaged);
    send(5);

    Path otherMachine = folder.resolve("other");
    try (Pipeline other =
        new Pipeline(
            otherMachine,
            new TestWarehouse(otherMachine, pipeline.warehouse().location(), Map.of()))) {
      assertThatThrownBy(() -> other.drain(feed))
          .isInstanceOf(LogshelfException.class)
          .hasMessageContaining(entry.getFileName().toString());
      assertThat(pipeline.numbersInDirectories()).isEqualTo(numbers(0, 5));

      Files.write(entry, intact);
      other.drain(feed);
    }
    pipeline.assertEachEventOnce();
  }

  @Test
  void readsAgainWhatAnotherWriterMadeAColumnOfAnotherTypeFor() {
    String other = kafka.newTopic(1);
    kafka.createTopic(topic, 1);
    TestWriter writer = startHoarding();
    kafka.send(topic, List.of(pipeline.events(1).get(0).replace("}", ",\"code\":true}")));
    writer.awaitBuffered();
    kafka.send(other, List.of(pipeline.events(1).get(0).replace("}", ",\"code\":1.5}")));
    pipeline.drain(Pipeline.feed(kafka, other));

    kafka.growTopic(topic, 2);
    pipeline.awaitAll();

    assertThat(writer.meter("logshelf.commit.failures", "reason", "conflict")).isEqualTo(1);
    pipeline.assertEachEventOnce();
  }

  @Test
  void outlivesARestartOfTheBroker() {
    Path data = folder.resolve("kafka");
    EmbeddedBroker broker = EmbeddedBroker.start(data, 0);
    KafkaCluster cluster = new KafkaCluster(broker.address(), Map.of("request.timeout.ms", "2000"));
    try (TestKafka own = new TestKafka(new KafkaCluster(broker.address(), Map.of()))) {
      own.createTopic(topic, 2);
      TestWriter writer = pipeline.writer(Feed.of(cluster, feed.topics()), QUICKLY).start();
      own.send(topic, pipeline.events(10));
      writer.awaitReady();

      broker.close();
      await().until(() -> writer.meter("logshelf.kafka.up") == 0);
      assertThat(writer.health().obstacle().orElseThrow()).contains("does not answer");
      assertThat(writer.health().stall()).isEmpty();
      broker = EmbeddedBroker.start(data, broker.port());
      own.send(topic, pipeline.events(10));
      pipeline.awaitAll();
      writer.awaitReady().stop();

      pipeline.assertEachEventOnce();
    } finally {
      broker.close();
    }
  }
}
