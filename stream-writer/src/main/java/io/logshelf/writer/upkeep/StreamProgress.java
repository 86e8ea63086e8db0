package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.position.Position;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.stream.EndOffsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Up to what time a table holds all that Kafka had: the time at which end offsets were fetched that
 * its positions have since reached. Events' own times play no part, so neither an idle partition
 * nor a wrong clock decides it. A mark for each topic tells other processes.
 */
final class StreamProgress {
  private static final String MARK = "upkeep.stored-through.";

  /** A topic that no writer has read for this long no longer holds days open. */
  private static final Duration RETIRED_AFTER = Duration.ofDays(7);

  private static final int MAX_AWAITED = 64;

  /** End offsets that the positions have yet to reach, oldest first. */
  private final List<EndOffsets> awaited = new ArrayList<>();

  private @Nullable EndOffsets reached;

  /** The time for all the topics that feed the table, as their marks have it; else 1970. */
  static Instant storedThrough(CatalogView view, Table table, Instant now) {
    Map<String, Instant> lastSignOfLife = new HashMap<>();
    for (Position position : view.positions(table)) {
      lastSignOfLife.merge(position.source().topic(), position.movedAt(), StreamProgress::later);
    }
    List<Instant> live = new ArrayList<>();
    Instant newest = Instant.EPOCH;
    for (Map.Entry<String, Instant> topic : lastSignOfLife.entrySet()) {
      Instant marked = marked(view, table, topic.getKey());
      newest = later(newest, marked);
      if (later(marked, topic.getValue()).plus(RETIRED_AFTER).isAfter(now)) {
        live.add(marked);
      }
    }
    return live.stream().min(Comparator.naturalOrder()).orElse(newest);
  }

  void await(EndOffsets ends) {
    if (awaited.size() == MAX_AWAITED) {
      // A writer that is far behind keeps the oldest, which it will reach first, and the newest.
      awaited.remove(MAX_AWAITED / 2);
    }
    awaited.add(ends);
  }

  /** Looks at the positions, and moves the marks if that finishes a day. */
  void update(Catalog catalog, Table table, Days days) {
    List<String> topics;
    try (CatalogView view = catalog.readRecent()) {
      Map<Source, Long> positions = new HashMap<>();
      view.positions(table).forEach(at -> positions.put(at.source(), at.nextOffset()));
      for (int i = awaited.size() - 1; i >= 0; i--) {
        if (awaited.get(i).offsets().entrySet().stream()
            .allMatch(end -> positions.getOrDefault(end.getKey(), 0L) >= end.getValue())) {
          reached = awaited.get(i);
          awaited.subList(0, i + 1).clear();
          break;
        }
      }
      topics = topicsToMark(view, table, days);
    }
    EndOffsets ends = reached;
    if (ends != null && !topics.isEmpty()) {
      catalog.commit(
          "Note that " + table.name() + " is stored through " + ends.fetchedAt(),
          entry ->
              topicsToMark(entry, table, days)
                  .forEach(
                      topic -> entry.putMark(table, MARK + topic, ends.fetchedAt().toString())));
    }
  }

  /** Whether all that Kafka had at that time is stored. */
  boolean hasReached(Instant time) {
    return reached != null && !reached.fetchedAt().isBefore(time);
  }

  private List<String> topicsToMark(CatalogView view, Table table, Days days) {
    EndOffsets ends = reached;
    return ends == null
        ? List.of()
        : ends.offsets().keySet().stream()
            .map(Source::topic)
            .distinct()
            .filter(
                topic ->
                    days.firstOpenDay(ends.fetchedAt())
                        .isAfter(days.firstOpenDay(marked(view, table, topic))))
            .toList();
  }

  private static Instant marked(CatalogView view, Table table, String topic) {
    return view.mark(table, MARK + topic).map(Instant::parse).orElse(Instant.EPOCH);
  }

  private static Instant later(Instant a, Instant b) {
    return a.isAfter(b) ? a : b;
  }
}
