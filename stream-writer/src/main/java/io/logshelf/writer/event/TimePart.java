package io.logshelf.writer.event;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.PartitionValues;
import io.logshelf.catalog.table.Column;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Optional;

/** The partition columns that the stream fills from an event's time, in the table's zone. */
public enum TimePart {
  YEAR,
  MONTH,
  DAY,
  HOUR,
  DT;

  public static Optional<TimePart> of(Column column) {
    for (TimePart part : values()) {
      if (part.name().toLowerCase(Locale.ROOT).equals(column.name())) {
        return Optional.of(part);
      }
    }
    return Optional.empty();
  }

  /** The column's value for that time: zero-padded as text, and 20260314 for a numeric dt. */
  public String value(Column column, LocalDateTime time) {
    String date = time.toLocalDate().toString();
    String text =
        switch (this) {
          case YEAR -> Integer.toString(time.getYear());
          case MONTH -> padded(time.getMonthValue());
          case DAY -> padded(time.getDayOfMonth());
          case HOUR -> padded(time.getHour());
          case DT -> column.type().isInteger() ? date.replace("-", "") : date;
        };
    return PartitionValues.canonical(column.type(), text)
        .orElseThrow(
            () ->
                new LogshelfException(
                    "Partition column %s comes from each event's time, but as %s it cannot hold %s; make it a STRING"
                        .formatted(column.name(), column.type().hiveName(), text)));
  }

  private static String padded(int number) {
    return number < 10 ? "0" + number : Integer.toString(number);
  }
}
