package io.logshelf.writer.metrics;

import io.logshelf.catalog.position.Source;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * How far what is stored lies behind Kafka. Its age comes from when the writer first saw each end
 * offset, not from the records' timestamps, which producers set as they please.
 */
final class Lag {
  /** A new sighting is kept once it is younger than the last by this share of the lag. */
  private static final int PRECISION = 50;

  private record Sighting(long endOffset, Instant at) {}

  private static final class Backlog {
    final Deque<Sighting> unstored = new ArrayDeque<>();
    long records;
    long position = -1;
    Instant movedAt = Instant.MIN;
  }

  private final Map<Source, Backlog> backlogs = new HashMap<>();

  /** Takes the ends of all current sources, seen at that time, and their positions since. */
  synchronized void update(Map<Source, Long> ends, Instant at, Map<Source, Long> positions) {
    backlogs.keySet().retainAll(ends.keySet());
    ends.forEach(
        (source, end) -> {
          Backlog backlog = backlogs.computeIfAbsent(source, unseen -> new Backlog());
          long position = positions.getOrDefault(source, 0L);
          if (position != backlog.position) {
            backlog.position = position;
            backlog.movedAt = at;
          }
          backlog.records = Math.max(0, end - position);
          backlog.unstored.removeIf(sighting -> sighting.endOffset() <= position);
          if (end > position && isWorthKeeping(backlog.unstored, end, at)) {
            backlog.unstored.add(new Sighting(end, at));
          }
        });
  }

  synchronized Set<Source> sources() {
    return Set.copyOf(backlogs.keySet());
  }

  synchronized long records(Source source) {
    Backlog backlog = backlogs.get(source);
    return backlog == null ? 0 : backlog.records;
  }

  /** For how long the source's oldest unstored record has been in Kafka, at the least. */
  synchronized Duration age(Source source, Instant now) {
    Backlog backlog = backlogs.get(source);
    return backlog == null || backlog.unstored.isEmpty()
        ? Duration.ZERO
        : Duration.between(backlog.unstored.getFirst().at(), now);
  }

  /** For how long the source has had records waiting and none stored. */
  synchronized Duration standstill(Source source, Instant now) {
    Duration age = age(source, now);
    Backlog backlog = backlogs.get(source);
    if (backlog == null || age.isZero()) {
      return Duration.ZERO;
    }
    Duration unmoved = Duration.between(backlog.movedAt, now);
    return unmoved.compareTo(age) < 0 ? unmoved : age;
  }

  /** Thins the sightings out, so that a long outage costs little memory. */
  private static boolean isWorthKeeping(Deque<Sighting> unstored, long end, Instant at) {
    if (unstored.isEmpty()) {
      return true;
    }
    Duration spacing = Duration.between(unstored.getFirst().at(), at).dividedBy(PRECISION);
    Sighting last = unstored.getLast();
    return end > last.endOffset() && !at.isBefore(last.at().plus(spacing));
  }
}
