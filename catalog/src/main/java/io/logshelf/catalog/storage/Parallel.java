package io.logshelf.catalog.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;

/** Overlaps calls that mostly wait: requests to a store, and syncs that a disk can merge. */
public final class Parallel {
  private static final int THREADS = 16;

  /** What to do with one item. */
  public interface Step<T> {
    void run(T item) throws IOException;
  }

  private Parallel() {}

  /**
   * Runs the step for every item. After a failure no more are started; it is thrown once those
   * under way have ended, so that none outlives this call.
   */
  public static <T> void forEach(Collection<T> items, Step<T> step) throws IOException {
    Queue<T> waiting = new ConcurrentLinkedQueue<>(items);
    AtomicReference<IOException> failure = new AtomicReference<>();
    Runnable worker =
        () -> {
          try {
            for (T item = waiting.poll(); item != null; item = waiting.poll()) {
              step.run(item);
            }
          } catch (IOException e) {
            failure.compareAndSet(null, e);
          } finally {
            waiting.clear();
          }
        };
    if (items.size() <= 1) {
      worker.run();
    } else {
      runOnThreads(worker, Math.min(THREADS, items.size()));
    }
    IOException first = failure.get();
    if (first != null) {
      throw first;
    }
  }

  private static void runOnThreads(Runnable worker, int count) {
    List<CompletableFuture<Void>> workers = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      workers.add(CompletableFuture.runAsync(worker, task -> new Thread(task, "storage").start()));
    }
    try {
      CompletableFuture.allOf(workers.toArray(CompletableFuture<?>[]::new)).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
