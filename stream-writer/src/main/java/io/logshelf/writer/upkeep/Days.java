package io.logshelf.writer.upkeep;

import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.event.EventProperties;
import io.logshelf.writer.event.TimePart;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a table's partitions name a day: in {@code dt}, or in {@code year}, {@code month} and
 * {@code day}.
 */
final class Days {
  private final int dt;
  private final List<Integer> yearMonthDay;
  private final int depth;
  private final ZoneId zone;
  private final Duration grace;

  Days(Table table, Duration grace) {
    List<Optional<TimePart>> parts = table.partitionColumns().stream().map(TimePart::of).toList();
    dt = parts.indexOf(Optional.of(TimePart.DT));
    yearMonthDay =
        Stream.of(TimePart.YEAR, TimePart.MONTH, TimePart.DAY)
            .map(part -> parts.indexOf(Optional.of(part)))
            .toList();
    depth = 1 + (dt >= 0 || yearMonthDay.contains(-1) ? dt : Collections.max(yearMonthDay));
    zone = EventProperties.zone(table.properties());
    this.grace = grace;
  }

  /** How many partition columns it takes to name a day's folder; 0 if the table has none. */
  int depth() {
    return depth;
  }

  /** The first day that is not finished, once all that Kafka had at that time is stored. */
  LocalDate firstOpenDay(Instant storedThrough) {
    return LocalDate.ofInstant(storedThrough.minus(grace), zone);
  }

  /** The day of a key of {@link #depth}, unless its values spell none. */
  Optional<LocalDate> day(PartitionKey key) {
    if (depth == 0) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          dt >= 0
              ? LocalDate.parse(
                  String.valueOf(key.value(dt)).replace(" 00:00:00", "").replace("-", ""),
                  DateTimeFormatter.BASIC_ISO_DATE)
              : LocalDate.of(number(key, 0), number(key, 1), number(key, 2)));
    } catch (DateTimeException | NumberFormatException noDay) {
      return Optional.empty();
    }
  }

  private int number(PartitionKey key, int part) {
    return Integer.parseInt(String.valueOf(key.value(yearMonthDay.get(part))));
  }
}
