package io.logshelf.writer.stream;

import static io.logshelf.writer.stream.Pipeline.QUICKLY;
import static io.logshelf.writer.stream.Pipeline.RARELY;
import static io.logshelf.writer.stream.Pipeline.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.storage.FaultyStorage;
import io.logshelf.writer.broker.TestKafka;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the stream guarantees on every kind of storage, with a real Kafka. */
public abstract class ExactlyOnceContract {
  private final TestKafka kafka = TestKafka.shared();
  private Pipeline pipeline;
  private FaultyStorage storage;
  private String topic;
  private Feed feed;

  /** An empty warehouse on the storage under test, with its cache in that folder. */
  protected abstract TestWarehouse newWarehouse(Path folder) throws Exception;

  @BeforeEach
  public void createTopicAndWarehouse(@TempDir Path folder) throws Exception {
    pipeline = new Pipeline(folder, newWarehouse(folder));
    storage = new FaultyStorage(pipeline.warehouse().storage());
    topic = kafka.newTopic(2);
    feed = Pipeline.feed(kafka, topic);
  }

  @AfterEach
  public void stopWriters() {
    if (pipeline != null) { // Not if the test was skipped for want of a server.
      pipeline.close();
    }
  }

  @Test
  public void storesEachEventOnceAfterCrashesBeforeAndAfterEachDurableStep() {
    int crashes = 0;
    while (true) {
      kafka.send(topic, pipeline.events(4));
      FaultyStorage dying = new FaultyStorage(pipeline.warehouse().storage());
      try (TestWriter writer = pipeline.writer(feed, RARELY, dying)) {
        dying.crashAtWrite(crashes);
        writer.catchUp();
        break;
      } catch (FaultyStorage.Crash expected) {
        crashes++;
      }
      assertThat(pipeline.numbersInDirectories()).doesNotHaveDuplicates();
      pipeline.drain(feed);
      pipeline.assertEachEventOnce();
    }
    pipeline.assertEachEventOnce();
    assertThat(crashes).as("two files, an entry and two moves").isGreaterThanOrEqualTo(10);
  }

  @Test
  public void storesNothingTwiceWhenTheAnswerToAnEntryIsLost() {
    TestWriter writer = pipeline.writer(feed, QUICKLY, storage).start().awaitReady();
    AtomicBoolean written = new AtomicBoolean();
    storage.onEachStep(
        step -> {
          if (step.done() && step.is("createIfAbsent", "/journal/")) {
            written.set(true);
          }
          if (written.get()) {
            throw new IOException("Connection reset");
          }
        });
    kafka.send(topic, pipeline.events(10));
    await().until(() -> writer.meter("logshelf.warehouse.up") == 0);

    storage.onEachStep(step -> {});
    kafka.send(topic, pipeline.events(10));
    pipeline.awaitAll();
    writer.stop();

    pipeline.assertEachEventOnce();
  }

  @Test
  public void twoWritersShareATopicAndTakeOverFromEachOther() {
    TestWriter first = pipeline.writer(feed, QUICKLY).start();
    kafka.send(topic, pipeline.events(1000));
    TestWriter second = pipeline.writer(feed, QUICKLY).start();
    await().until(() -> assigned(first) == 1 && assigned(second) == 1);
    kafka.send(topic, pipeline.events(1000));
    pipeline.awaitAll();
    await().until(() -> stored(first) + stored(second) == 2000);
    assertThat(stored(first)).isPositive();
    assertThat(stored(second)).isPositive();

    kafka.send(topic, pipeline.events(1000));
    first.stop();
    kafka.send(topic, pipeline.events(1000));
    pipeline.awaitAll();
    second.stop();

    pipeline.assertEachEventOnce();
  }

  @Test
  public void rejectsTheCommitOfAWriterThatFrozeWhileAnotherStoredItsRecords() {
    kafka.send(topic, pipeline.events(10));
    TestWriter zombie = pipeline.writer(feed, QUICKLY, storage);
    CompletableFuture<Void> frozen = new CompletableFuture<>();
    CompletableFuture<Void> thawed = new CompletableFuture<>();
    storage.onEachStep(
        step -> {
          if (step.done() && step.is("put", "/staging/")) {
            frozen.complete(null);
            thawed.join();
          }
        });
    zombie.start();
    await().until(frozen::isDone);
    try {
      pipeline.drain(feed.inGroup("successor-of-" + topic));
    } finally {
      thawed.complete(null);
    }
    await().until(() -> zombie.meter("logshelf.commit.failures", "reason", "conflict") > 0);
    kafka.send(topic, pipeline.events(10));
    pipeline.awaitAll();
    zombie.stop();

    pipeline.assertEachEventOnce();
    assertThat(stored(zombie)).isEqualTo(10);
    assertThat(pipeline.warehouse().walk("_logshelf/staging")).isEmpty();
  }

  private static double assigned(TestWriter writer) {
    return writer.meter("logshelf.assigned.partitions");
  }

  private static double stored(TestWriter writer) {
    return writer.meter("logshelf.events.stored");
  }
}
