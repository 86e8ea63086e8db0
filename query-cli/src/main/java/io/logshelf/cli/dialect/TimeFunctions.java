package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.text.TerminalText;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Those of Hive's time functions that take Java's patterns, or the query's moment. */
final class TimeFunctions {
  private static final Value USUAL_PATTERN = Value.text("yyyy-MM-dd HH:mm:ss");

  private TimeFunctions() {}

  /** Null for a function that is not here. */
  static @Nullable Value apply(Invocation call, Instant now) {
    long micros = now.getEpochSecond() * 1_000_000 + now.getNano() / 1000;
    return switch (call.name()) {
      case "current_timestamp", "now" -> moment(call, micros);
      case "current_date", "today" -> Casts.to(moment(call, micros), Simple.DATE);
      case "date_format" ->
          format(Casts.to(call.taking(2, 2).argument(0), Simple.TIMESTAMP), pattern(call));
      case "from_unixtime" -> {
        Value seconds = Casts.to(call.taking(1, 2).argument(0), Simple.BIGINT);
        yield format(
            Value.of(
                "make_timestamp(CAST(" + seconds.sql() + " AS BIGINT) * 1000000)",
                Simple.TIMESTAMP),
            pattern(call));
      }
      case "unix_timestamp", "to_unix_timestamp" ->
          call.count() == 0
              ? Value.integer(now.getEpochSecond(), Simple.BIGINT)
              : seconds(call.taking(1, 2));
      case "trunc" -> truncate(call.taking(1, 2));
      default -> null;
    };
  }

  static DateTimeFormatter formatter(String pattern) {
    if (pattern.contains("%")) {
      throw new Refusal(
          "'"
              + TerminalText.excerpt(pattern)
              + "' is not one of Java's patterns; write it as in 'yyyy-MM-dd HH:mm:ss'");
    }
    try {
      return new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern(pattern)
          .toFormatter(Locale.US);
    } catch (IllegalArgumentException e) {
      throw new Refusal(
          "'" + TerminalText.excerpt(pattern) + "' is no time pattern: " + e.getMessage());
    }
  }

  /** Null if the text does not match. What the pattern lacks is that of 1970-01-01 00:00 UTC. */
  static @Nullable Long parseSeconds(String text, DateTimeFormatter formatter) {
    try {
      TemporalAccessor parsed = formatter.parse(text);
      LocalDate date = parsed.query(TemporalQueries.localDate());
      if (date == null) {
        date =
            LocalDate.of(
                part(parsed, ChronoField.YEAR, 1970),
                part(parsed, ChronoField.MONTH_OF_YEAR, 1),
                part(parsed, ChronoField.DAY_OF_MONTH, 1));
      }
      LocalTime time = parsed.query(TemporalQueries.localTime());
      if (time == null) {
        time =
            LocalTime.of(
                part(parsed, ChronoField.HOUR_OF_AMPM, 0),
                part(parsed, ChronoField.MINUTE_OF_HOUR, 0),
                part(parsed, ChronoField.SECOND_OF_MINUTE, 0));
      }
      ZoneId zone =
          Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), ZoneOffset.UTC);
      return ZonedDateTime.of(date, time, zone).toEpochSecond();
    } catch (DateTimeException mismatch) {
      return null;
    }
  }

  /**
   * The first day of a date's year, quarter or month, as text; or a number without its fraction.
   */
  private static Value truncate(Invocation call) {
    Value operand = call.argument(0);
    if (operand.type().isNumber()) {
      return Value.of(DuckSql.cast(call.fill("trunc($*)"), operand.column()), operand.column());
    }
    String unit =
        switch (call.taking(2, 2).constantText(1).toUpperCase(Locale.ROOT)) {
          case "YEAR", "YYYY", "YY" -> "year";
          case "QUARTER", "Q" -> "quarter";
          case "MONTH", "MON", "MM" -> "month";
          default ->
              throw new Refusal(
                  "trunc takes 'YEAR', 'QUARTER' or 'MONTH'; for others, use date_trunc");
        };
    String date = Casts.to(operand, Simple.DATE).sql();
    return Value.of(
        "strftime(date_trunc('" + unit + "', " + date + "), '%Y-%m-%d')", Simple.STRING);
  }

  private static int part(TemporalAccessor parsed, ChronoField field, int otherwise) {
    return parsed.isSupported(field) ? parsed.get(field) : otherwise;
  }

  private static Value moment(Invocation call, long micros) {
    call.taking(0, 0);
    return Value.of("make_timestamp(CAST(" + micros + " AS BIGINT))", Simple.TIMESTAMP);
  }

  private static Value pattern(Invocation call) {
    return call.count() == 2 ? Casts.to(call.argument(1), Simple.STRING) : USUAL_PATTERN;
  }

  private static Value seconds(Invocation call) {
    if (call.argument(0).type().isTime()) {
      return Casts.to(Casts.to(call.argument(0), Simple.TIMESTAMP), Simple.BIGINT);
    }
    Value text = Casts.to(call.argument(0), Simple.STRING);
    return Value.of(
        DuckSql.cast(
            JavaFunctions.call("unix_timestamp", text, checked(pattern(call))), Simple.BIGINT),
        Simple.BIGINT);
  }

  private static Value format(Value time, Value pattern) {
    String text = pattern.constantText();
    String strftime = text == null ? null : inStrftime(text);
    if (strftime != null) {
      return Value.of(
          "strftime(" + time.sql() + ", " + DuckSql.text(strftime) + ")", Simple.STRING);
    }
    Value micros = Value.of("epoch_us(" + time.sql() + ")", Simple.BIGINT);
    return Value.of(JavaFunctions.call("date_format", micros, checked(pattern)), Simple.STRING);
  }

  private static Value checked(Value pattern) {
    String text = pattern.constantText();
    if (text != null) {
      formatter(text);
    }
    return pattern;
  }

  /** The pattern for DuckDB's much faster strftime, if it has only the usual numeric fields. */
  private static @Nullable String inStrftime(String pattern) {
    StringBuilder strftime = new StringBuilder();
    int start = 0;
    while (start < pattern.length()) {
      int end = start + 1;
      while (end < pattern.length() && pattern.charAt(end) == pattern.charAt(start)) {
        end++;
      }
      String run = pattern.substring(start, end);
      int field = List.of("yyyy", "MM", "dd", "HH", "mm", "ss", "SSS").indexOf(run);
      if (field < 0 && " -/:.,_".indexOf(run.charAt(0)) < 0) {
        return null;
      }
      strftime.append(field < 0 ? run : "%" + "YmdHMSg".charAt(field));
      start = end;
    }
    return strftime.isEmpty() ? null : strftime.toString();
  }
}
