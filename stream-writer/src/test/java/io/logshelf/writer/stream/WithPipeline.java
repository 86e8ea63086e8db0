package io.logshelf.writer.stream;

import io.logshelf.writer.broker.TestKafka;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a local warehouse and the name of a topic on the shared Kafka. */
abstract class WithPipeline {
  final TestKafka kafka = TestKafka.shared();
  final String topic = kafka.newTopicName();
  final Feed feed = Pipeline.feed(kafka, topic);
  @TempDir Path folder;
  Pipeline pipeline;

  @BeforeEach
  void createWarehouse() {
    pipeline = new Pipeline(folder);
  }

  @AfterEach
  void stopWriters() {
    pipeline.close();
  }

  void send(int events) {
    kafka.send(topic, pipeline.events(events));
  }

  /** Starts a writer that is past its early first commit, and will not commit again by itself. */
  TestWriter startHoarding() {
    TestWriter writer = pipeline.writer(feed, Pipeline.RARELY).start();
    send(1);
    pipeline.awaitAll();
    Pipeline.await().until(() -> writer.commits() == 1);
    return writer;
  }
}
