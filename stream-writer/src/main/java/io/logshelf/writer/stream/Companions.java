package io.logshelf.writer.stream;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The threads of a writer's companions. */
final class Companions implements Companion.Context, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Companions.class);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(30);
  private static final Duration SPARE_INDEX_INTERVAL = Duration.ofSeconds(30);

  private final Job job;
  private final Watch watch;
  private final List<Thread> threads = new ArrayList<>();
  private volatile boolean closed;

  Companions(Job job, Watch watch) {
    this.job = job;
    this.watch = watch;
  }

  void start(List<Companion> companions) {
    start("spare-index", Companions::keepSpareIndexCurrent);
    companions.forEach(each -> start(each.getClass().getSimpleName(), each));
  }

  @Override
  public Catalog catalog() {
    return job.catalog();
  }

  @Override
  public Table table() {
    return job.table().table();
  }

  @Override
  public MeterRegistry registry() {
    return job.metrics().registry();
  }

  @Override
  public long memoryBytes() {
    return job.rolling().companionBytes();
  }

  @Override
  public Optional<EndOffsets> endOffsets() {
    return watch.ends();
  }

  /** Waits for them to end, since the catalog is closed next. */
  @Override
  public void close() {
    closed = true;
    threads.forEach(Thread::interrupt);
    threads.forEach(thread -> Waiting.throughInterrupts(thread::join));
  }

  private void start(String name, Companion companion) {
    Thread thread = new Thread(() -> keepRunning(name, companion), "logshelf-" + name);
    threads.add(thread);
    thread.start();
  }

  private void keepRunning(String name, Companion companion) {
    try {
      while (!closed) {
        try {
          companion.run(this);
          return;
        } catch (RuntimeException | OutOfMemoryError e) {
          if (!closed) {
            String why = e instanceof LogshelfException ? e.getMessage() : e.toString();
            LOG.warn("{} failed, and will try again: {}", name, why);
            Thread.sleep(PAUSE_AFTER_FAILURE.toMillis());
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** A query beside the writer then has few entries to catch up on. */
  private static void keepSpareIndexCurrent(Companion.Context context) throws InterruptedException {
    while (true) {
      Thread.sleep(SPARE_INDEX_INTERVAL.toMillis());
      context.catalog().refreshSpareIndex();
    }
  }
}
