package io.logshelf.catalog.storage;

import io.logshelf.catalog.text.Durations;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Notices a remote store that keeps small requests waiting. Its client tries again for minutes, and
 * says nothing until it gives up.
 */
final class SlowAnswers implements AutoCloseable {
  private static final int CHECKS_PER_PATIENCE = 10;

  interface Call<T> {
    T run() throws IOException;
  }

  private static final class Wait {
    final Location place;
    volatile long sinceNanos = System.nanoTime();

    Wait(Location place) {
      this.place = place;
    }
  }

  private final Duration patience;
  private final Set<Wait> waits = ConcurrentHashMap.newKeySet();
  private @Nullable Timer timer;

  SlowAnswers(Duration patience) {
    this.patience = patience;
  }

  /** Runs a call whose requests should not take long. */
  <T> T await(Location place, Call<T> call) throws IOException {
    if (place.isLocal()) {
      return call.run();
    }
    startLogging();
    Wait wait = new Wait(place);
    waits.add(wait);
    try {
      return call.run();
    } finally {
      waits.remove(wait);
    }
  }

  /** A store of that kind has answered, as it does for each page of a long listing. */
  void heardFrom(String scheme) {
    for (Wait wait : waits) {
      if (wait.place.scheme().equals(scheme)) {
        wait.sinceNanos = System.nanoTime();
      }
    }
  }

  /** Says which store is silent, while one is. */
  Optional<String> complaint() {
    return waits.stream()
        .filter(wait -> System.nanoTime() - wait.sinceNanos > patience.toNanos())
        .findAny()
        .map(wait -> wait.place.scheme() + "://" + wait.place.authority())
        .map(store -> store + " has not answered for over " + Durations.format(patience));
  }

  @Override
  public synchronized void close() {
    if (timer != null) {
      timer.cancel();
      timer = null;
    }
  }

  private synchronized void startLogging() {
    if (timer != null) {
      return;
    }
    long periodMillis = patience.toMillis() / CHECKS_PER_PATIENCE;
    timer = new Timer("slow-answers", true);
    timer.schedule(
        new TimerTask() {
          private boolean logged;

          @Override
          public void run() {
            Optional<String> complaint = complaint();
            if (complaint.isPresent() && !logged) {
              LoggerFactory.getLogger(SlowAnswers.class).warn("{}; still trying", complaint.get());
            }
            logged = complaint.isPresent();
          }
        },
        periodMillis,
        periodMillis);
  }
}
