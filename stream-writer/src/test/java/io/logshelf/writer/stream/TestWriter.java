package io.logshelf.writer.stream;

import static io.logshelf.writer.stream.Pipeline.await;

import io.logshelf.catalog.Catalog;
import io.logshelf.writer.event.StreamTable;
import io.logshelf.writer.metrics.Health;
import io.logshelf.writer.metrics.WriterMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A real writer, run on the test's thread or on one of its own. */
final class TestWriter implements AutoCloseable {
  private final Catalog catalog;
  private final WriterMetrics metrics;
  private final StreamWriter writer;
  private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

  TestWriter(Catalog catalog, Feed feed, Rolling rolling) {
    this.catalog = catalog;
    catalog.keepIndexOpen();
    metrics =
        new WriterMetrics(
            new SimpleMeterRegistry(), Pipeline.TABLE, rolling.interval(), catalog.clock());
    StreamTable table = StreamTable.open(catalog, Pipeline.TABLE, Map.of());
    writer = new StreamWriter(catalog, table, feed, rolling, metrics);
  }

  void catchUp() {
    if (!writer.catchUp(List.of())) {
      throw new AssertionError("The writer returned without having caught up");
    }
  }

  TestWriter start(Companion... companions) {
    return inBackground(() -> writer.run(List.of(companions)));
  }

  TestWriter startCatchingUp() {
    return inBackground(this::catchUp);
  }

  TestWriter awaitReady() {
    await().until(() -> running.isDone() || health().obstacle().isEmpty());
    running.getNow(null);
    return this;
  }

  /** Waits until it holds events that it has not committed. */
  void awaitBuffered() {
    await().until(() -> meter("logshelf.open.files") > 0);
  }

  /** Waits for it to end by itself, and gives what it threw, or null. */
  Throwable awaitEnd() {
    await().until(running::isDone);
    return running.handle((nothing, thrown) -> thrown == null ? null : thrown.getCause()).join();
  }

  boolean hasEnded() {
    return running.isDone();
  }

  /** As on SIGTERM. */
  void stop() {
    writer.stop();
    running.join();
  }

  Health health() {
    return metrics.health();
  }

  /** The sum of the counters or gauges of that name, with those tags. */
  double meter(String name, String... tags) {
    return metrics.registry().find(name).tags(tags).meters().stream()
        .mapToDouble(meter -> meter.measure().iterator().next().getValue())
        .sum();
  }

  long commits() {
    return metrics.commits();
  }

  @Override
  public void close() {
    writer.stop();
    var unused = awaitEnd();
    catalog.close();
  }

  private TestWriter inBackground(Runnable work) {
    running = CompletableFuture.runAsync(work, task -> new Thread(task, "test-writer").start());
    return this;
  }
}
