package io.logshelf.writer.stream;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.broker.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the writer's main thread knows of Kafka and the journal: where the partitions end, how far
 * they are stored, and whether that is far enough. Other threads read it, and wake that one.
 */
final class Watch {
  private static final Duration URGENT_INTERVAL = Duration.ofMinutes(1);

  private final Job job;
  private final Semaphore wakeUps = new Semaphore(0);
  private volatile @Nullable EndOffsets ends;
  private volatile @Nullable Map<Source, Long> goal;
  private Map<Source, Long> positions = Map.of();

  /** Kafka has lost records, and a position must go back before it can count as far enough. */
  private boolean beyondEnd;

  Watch(Job job) {
    this.job = job;
  }

  void wake() {
    wakeUps.release();
  }

  /** Returns after that time, or sooner if woken. */
  void rest(Duration time) throws InterruptedException {
    if (wakeUps.tryAcquire(time.toMillis(), TimeUnit.MILLISECONDS)) {
      wakeUps.drainPermits();
    }
  }

  void lookAtKafka(Topics topics, List<Source> sources) {
    Instant now = job.catalog().clock().instant();
    Map<Source, Long> offsets = topics.endOffsets(sources);
    ends = new EndOffsets(offsets, now);
    beyondEnd =
        offsets.entrySet().stream()
            .anyMatch(end -> positions.getOrDefault(end.getKey(), 0L) > end.getValue());
    if (!positions.isEmpty()) { // So that the lag grows while the journal cannot be read, too.
      observeLag();
    }
  }

  /**
   * Reads the positions and the table's size. Returns false if the table has been dropped.
   *
   * @param ownSources those that no other writer is reading
   */
  boolean lookAtJournal(Set<Source> ownSources) {
    Table table = job.table().table();
    Map<Source, Long> found = new HashMap<>();
    // A writer that is about to end, or that commits often, should see others' commits as soon.
    boolean shares = ownSources.isEmpty() || !ownSources.containsAll(positions.keySet());
    boolean urgent =
        shares && (goal != null || job.rolling().interval().compareTo(URGENT_INTERVAL) < 0);
    try (CatalogView view = urgent ? job.catalog().read() : job.catalog().readRecent()) {
      if (view.table(table.id()).isEmpty()) {
        return false;
      }
      view.positions(table).forEach(at -> found.put(at.source(), at.nextOffset()));
      job.metrics().observeTable(view.totals(table));
    }
    positions = found;
    observeLag();
    return true;
  }

  private void observeLag() {
    ends().ifPresent(seen -> job.metrics().observeLag(seen.offsets(), seen.fetchedAt(), positions));
  }

  Optional<EndOffsets> ends() {
    return Optional.ofNullable(ends);
  }

  /** Makes the ends that were last seen the goal. */
  void fixGoal() {
    goal = ends().orElseThrow().offsets();
  }

  /** The offsets at which the writer ends, if it does. */
  @Nullable Map<Source, Long> goal() {
    return goal;
  }

  /** Whether all that the topics held at start, and still hold, is stored by whichever writer. */
  boolean isCaughtUp() {
    Map<Source, Long> wanted = goal;
    return wanted != null
        && !beyondEnd
        && ends().orElseThrow().offsets().entrySet().stream()
            .allMatch(
                end ->
                    positions.getOrDefault(end.getKey(), 0L)
                        >= Math.min(end.getValue(), wanted.getOrDefault(end.getKey(), 0L)));
  }
}
