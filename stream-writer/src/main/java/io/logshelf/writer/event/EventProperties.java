package io.logshelf.writer.event;

import io.logshelf.catalog.LogshelfException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The table properties that say how events are read, so that all writers agree. */
public final class EventProperties {
  public static final String TIME_FIELD = "logshelf.time-field";
  public static final String HOST_FIELD = "logshelf.host-field";
  public static final String LEVEL_FIELD = "logshelf.level-field";
  public static final String MESSAGE_FIELD = "logshelf.message-field";
  public static final String TIME_ZONE = "logshelf.time-zone";
  public static final String MAX_DAILY_PARTITIONS = "logshelf.max-partitions-per-day";

  private static final int DEFAULT_DAILY_PARTITIONS = 10_000;

  private EventProperties() {}

  /** The zone of the table's day boundaries, and of times that name none. */
  public static ZoneId zone(Map<String, String> properties) {
    String zone = properties.get(TIME_ZONE);
    try {
      return zone == null ? ZoneOffset.UTC : ZoneId.of(zone).normalized();
    } catch (DateTimeException e) {
      throw new LogshelfException(
          "%s is '%s'; give a zone such as UTC, Europe/Oslo or +05:30".formatted(TIME_ZONE, zone),
          e);
    }
  }

  public static int maxDailyPartitions(Map<String, String> properties) {
    String limit = properties.get(MAX_DAILY_PARTITIONS);
    if (limit != null && !limit.matches("[1-9]\\d{0,6}")) {
      throw new LogshelfException(
          "%s is '%s'; give a number from 1 to 9999999".formatted(MAX_DAILY_PARTITIONS, limit));
    }
    return limit == null ? DEFAULT_DAILY_PARTITIONS : Integer.parseInt(limit);
  }

  /** The lower-case paths that a field property names, best first; none if it is not set. */
  public static List<String> paths(Map<String, String> properties, String property) {
    String value = properties.get(property);
    if (value == null) {
      return List.of();
    }
    List<String> paths =
        Arrays.stream(value.toLowerCase(Locale.ROOT).split(",", -1)).map(String::strip).toList();
    if (paths.contains("")) {
      throw new LogshelfException(
          "%s is '%s'; give a field's name, a dotted path, or several with commas between"
              .formatted(property, value));
    }
    return paths;
  }
}
