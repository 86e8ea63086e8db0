package io.logshelf.writer.event;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionValues;
import io.logshelf.catalog.table.Column;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The partition columns that the stream fills from an event's time, in the table's zone. */
public enum TimePart {
  YEAR,
  MONTH,
  DAY,
  HOUR,
  DT;

  /** Its parts are as long as any. A later time has its partition. */
  static final LocalDateTime LATEST = LocalDateTime.of(9999, 12, 31, 23, 0);

  private final String columnName = name().toLowerCase(Locale.ROOT);

  public static Optional<TimePart> of(Column column) {
    for (TimePart part : values()) {
      if (part.columnName.equals(column.name())) {
        return Optional.of(part);
      }
    }
    return Optional.empty();
  }

  /** The values of columns that all come from the time. */
  static PartitionKey key(List<Column> columns, LocalDateTime time) {
    return PartitionKey.of(
        columns.stream()
            .map(each -> of(each).orElseThrow().value(each, time))
            .toArray(String[]::new));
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
