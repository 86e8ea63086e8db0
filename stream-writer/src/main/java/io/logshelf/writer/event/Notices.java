package io.logshelf.writer.event;

import io.logshelf.catalog.table.TableName;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what a user should know about the events, each kind of thing once an hour. Thread-safe. */
final class Notices {
  private static final Logger LOG = LoggerFactory.getLogger(Notices.class);
  private static final Duration REPEAT_AFTER = Duration.ofHours(1);
  private static final int MAX_KINDS = 100;

  private final TableName table;
  private final Clock clock;
  private final Map<String, Long> loggedAtMillis = new HashMap<>();

  Notices(TableName table, Clock clock) {
    this.table = table;
    this.clock = clock;
  }

  synchronized void warn(String kind, Supplier<String> message) {
    long now = clock.millis();
    Long last = loggedAtMillis.get(kind);
    if (last == null ? loggedAtMillis.size() < MAX_KINDS : now - last >= REPEAT_AFTER.toMillis()) {
      loggedAtMillis.put(kind, now);
      LOG.warn("Table {}: {}", table, message.get());
    }
  }
}
