package io.logshelf.writer.file;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of DATE and TIMESTAMP values. */
final class TimeText {
  static final long MICROS_PER_SECOND = 1_000_000;

  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4})-(\\d\\d?)-(\\d\\d?)"
              + "(?:[ T](\\d\\d?):(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d{1,9}))?)?"
              + " ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?");
  private static final DateTimeFormatter PRINTED =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
          .toFormatter(Locale.ROOT);

  private TimeText() {}

  /** The day as written, whatever time follows it. */
  static @Nullable Long parseDays(String text) {
    Matcher parts = TIME.matcher(text);
    try {
      return parts.matches() ? date(parts).toEpochDay() : null;
    } catch (DateTimeException noSuchDay) {
      return null;
    }
  }

  static @Nullable Long parseMicros(String text) {
    Matcher parts = TIME.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    try {
      String zone = parts.group(8);
      long seconds =
          date(parts)
              .atTime(number(parts, 4), number(parts, 5), number(parts, 6))
              .toEpochSecond(
                  zone == null || zone.equals("UTC") ? ZoneOffset.UTC : ZoneOffset.of(zone));
      String fraction = parts.group(7);
      return seconds * MICROS_PER_SECOND
          + (fraction == null ? 0 : Integer.parseInt(fraction + "00000", 0, 6, 10));
    } catch (DateTimeException noSuchTime) {
      return null;
    }
  }

  static String format(long micros) {
    return PRINTED.format(
        LocalDateTime.ofEpochSecond(
            Math.floorDiv(micros, MICROS_PER_SECOND), nanosOfSecond(micros), ZoneOffset.UTC));
  }

  static int nanosOfSecond(long micros) {
    return (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
  }

  private static LocalDate date(Matcher parts) {
    return LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
  }

  private static int number(Matcher parts, int group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
