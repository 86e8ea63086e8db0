package io.logshelf.writer.event;

import io.logshelf.catalog.table.Table;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads records as a writer would, and stores nothing. For one thread. */
public final class EventPreview {
  /** What every event may have. */
  public record Line(
      Instant ts, @Nullable String host, @Nullable String level, @Nullable String message) {}

  private final List<Line> lines = new ArrayList<>();
  private final Clock clock;
  private final Roles roles;
  private final RecordReader reader;
  private long recordMicros;

  /** Takes the {@link Table#properties} of the table that the records are for, if there is one. */
  public EventPreview(Map<String, String> tableProperties, Clock clock) {
    EventTimes times = new EventTimes(EventProperties.zone(tableProperties));
    this.clock = clock;
    this.roles = new Roles(times);
    this.reader = new RecordReader(new Json(), new FieldNames(tableProperties), times, this::add);
  }

  /** The record's events. One that would be rejected gives a line that says why. */
  public List<Line> decode(byte @Nullable [] value, long recordTimeMillis) {
    lines.clear();
    recordMicros = EventTimes.ofRecord(recordTimeMillis, clock);
    try {
      if (value != null) {
        reader.read(value, recordMicros);
      }
      return List.copyOf(lines);
    } catch (Rejection e) {
      return List.of(
          new Line(instant(recordMicros), null, null, "Unreadable record: " + e.getMessage()));
    }
  }

  private void add(Event event) {
    Limits.check(lines.size() + 1L, Limits.EVENTS_PER_RECORD, "events");
    roles.pick(event, recordMicros);
    lines.add(
        new Line(instant(roles.micros), text(roles.host), text(roles.level), text(roles.message)));
  }

  private static Instant instant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }

  private static @Nullable String text(@Nullable Field field) {
    return field == null ? null : Utf8.repair(field.text());
  }
}
