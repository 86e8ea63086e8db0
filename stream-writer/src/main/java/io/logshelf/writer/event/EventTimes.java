package io.logshelf.writer.event;

import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/**
 * Reads the times that loggers write, as microseconds since 1970, cut and never rounded. It gives
 * {@link #NONE} for anything else, and never throws. For one thread.
 */
final class EventTimes {
  static final long NONE = Long.MIN_VALUE;
  static final long MICROS_PER_SECOND = 1_000_000;
  static final long SECONDS_PER_DAY = 86_400;

  /** From 1900, which leaves out the zero times of Go and Windows, to a year of four digits. */
  private static final long FIRST = Instant.parse("1900-01-01T00:00:00Z").getEpochSecond();

  private static final long LAST = Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();

  /** Seconds have 9 to 11 digits, milliseconds the next three lengths, and so on. */
  private static final int FEWEST_EPOCH_DIGITS = 9;

  private static final int MOST_EPOCH_DIGITS = 19;
  private static final int NO_ZONE = Integer.MIN_VALUE;
  private static final int NO_YEAR = Integer.MAX_VALUE;
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final List<String> WEEKDAYS =
      List.of("mon", "tue", "wed", "thu", "fri", "sat", "sun");

  private final ZoneId zone;
  private final TextCursor own = new TextCursor();
  private int year;
  private int month;
  private int day;
  private long microsOfDay;
  private int offsetSeconds;

  /** The zone is for times that name none. */
  EventTimes(ZoneId zone) {
    this.zone = zone;
  }

  /** A Kafka record's time or, if it has none that makes sense, the present. */
  static long ofRecord(long millis, Clock clock) {
    return 1000 * (millis > 0 && millis / 1000 <= LAST ? millis : clock.millis());
  }

  /** Reads a whole value. A time without a year takes the one that is nearest the other time. */
  long parse(char[] text, int start, int length, long nearMicros) {
    own.reset(text, start, length);
    own.skipSpaces();
    boolean bracketed = own.take('[');
    int digits = own.digitsAhead();
    boolean isNumber = digits == own.left() || (digits > 0 && ".eE".indexOf(own.peek(digits)) >= 0);
    long time = isNumber || digits > 8 ? number(own, digits) : takeDateTime(own, nearMicros);
    if (bracketed && !own.take(']')) {
      return NONE;
    }
    own.skipSpaces();
    return own.left() == 0 ? time : NONE;
  }

  /** Reads a date and a time, and leaves the cursor after them; after a failure, anywhere. */
  long takeDateTime(TextCursor in, long nearMicros) {
    microsOfDay = 0;
    offsetSeconds = NO_ZONE;
    boolean read = in.digitsAhead() > 2 ? iso(in) : named(in);
    if (!read) {
      return NONE;
    }
    return year != NO_YEAR ? micros() : inNearestYear(nearMicros);
  }

  private long number(TextCursor in, int digits) {
    int after = digits;
    while (TextCursor.isDigit(in.peek(after)) || in.peek(after) == '.') {
      after++;
    }
    if ((in.peek(after) | 0x20) == 'e') {
      return scientific(in.token());
    }
    // As milliseconds, 20260314092653 would lie in the 27th century.
    if (digits == 14 && in.peek() == '2' && in.peek(1) == '0') {
      return takeDateTime(in, 0);
    }
    if (digits < FEWEST_EPOCH_DIGITS || digits > MOST_EPOCH_DIGITS || in.peek() == '0') {
      return NONE;
    }
    // Six places more than the whole seconds have. Each finer unit brings three of them.
    int places = digits + 6 - 3 * ((digits - FEWEST_EPOCH_DIGITS) / 3);
    int wholePlaces = Math.min(digits, places);
    long whole = in.appendDigits(0, wholePlaces);
    in.take('.');
    return in.appendDigits(whole, places - wholePlaces);
  }

  private long scientific(String text) {
    if (!text.matches("\\d{1,20}(\\.\\d{0,30})?[eE]\\+?\\d\\d?")) {
      return NONE;
    }
    char[] plain = new BigDecimal(text).toPlainString().toCharArray();
    TextCursor in = new TextCursor();
    in.reset(plain, 0, plain.length);
    return number(in, in.digitsAhead());
  }

  /** {@code 2026-03-14T09:26:53Z}, also with slashes, a space, or no separators. */
  private boolean iso(TextCursor in) {
    year = in.number(4, 4);
    boolean separated = in.take('-') || in.take('/');
    month = in.number(separated ? 1 : 2, 2);
    if (separated && !in.take('-') && !in.take('/')) {
      return false;
    }
    day = in.number(separated ? 1 : 2, 2);
    if (separated && in.left() == 0) {
      return true;
    }
    return (in.takeWord("t") || in.take(' ') || !separated) && clock(in) && zone(in);
  }

  /** Syslog's, access logs', HTTP's and C's forms, which name the month. */
  private boolean named(TextCursor in) {
    if (indexOfNext(in, WEEKDAYS) > 0) {
      in.take(',');
      in.skipSpaces();
    }
    if (TextCursor.isDigit(in.peek())) {
      day = in.number(1, 2);
      char separator = in.peek();
      month = "/- ".indexOf(separator) >= 0 && in.take(separator) ? indexOfNext(in, MONTHS) : 0;
      year = in.take(separator) ? in.number(4, 4) : -1;
      return (in.take(':') || in.take(' ')) && clock(in) && zone(in);
    }
    month = indexOfNext(in, MONTHS);
    in.skipSpaces();
    day = in.number(1, 2);
    in.take(',');
    year = NO_YEAR;
    takeYear(in);
    if (month == 0 || !in.take(' ') || !clock(in) || !zone(in)) {
      return false;
    }
    takeYear(in);
    return true;
  }

  private void takeYear(TextCursor in) {
    int start = in.at;
    int found = year == NO_YEAR && in.take(' ') ? in.number(4, 4) : -1;
    if (found >= 1970 && found < 2200 && !Character.isLetterOrDigit(in.peek())) {
      year = found;
    } else {
      in.at = start;
    }
  }

  /** Counts from 1; 0 if none of the words follows. */
  private static int indexOfNext(TextCursor in, List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      if (in.takeWord(words.get(i))) {
        return i + 1;
      }
    }
    return 0;
  }

  private boolean clock(TextCursor in) {
    int hour = in.number(1, 2);
    boolean separated = in.take(':');
    int minute = in.number(2, 2);
    int second = in.take(':') || !separated ? in.number(2, 2) : 0;
    long micros = 0;
    if ((in.peek() == '.' || in.peek() == ',') && TextCursor.isDigit(in.peek(1))) {
      in.at++;
      micros = in.appendDigits(0, 6);
    }
    if (in.peek() == ' ' && hour >= 1 && hour <= 12) {
      hour = onTwelveHourClock(in, hour);
    }
    // A leap second stays in its day.
    long ofMinute = Math.min(second * MICROS_PER_SECOND + micros, 60 * MICROS_PER_SECOND - 1);
    microsOfDay = (hour * 60L + minute) * 60 * MICROS_PER_SECOND + ofMinute;
    return (hour | minute | second) >= 0
        && minute < 60
        && second <= 60
        && microsOfDay <= SECONDS_PER_DAY * MICROS_PER_SECOND;
  }

  /** Takes AM or PM if it follows, and gives the hour of the day. */
  private static int onTwelveHourClock(TextCursor in, int hour) {
    boolean afternoon = in.peek(1) == 'P';
    boolean endsWord = in.left() == 3 || in.peek(3) == ' ' || in.peek(3) == ']';
    if ((!afternoon && in.peek(1) != 'A') || in.peek(2) != 'M' || !endsWord) {
      return hour;
    }
    in.at += 3;
    return hour % 12 + (afternoon ? 12 : 0);
  }

  /** Takes a zone if one follows. Abbreviations other than UTC and GMT are ambiguous. */
  private boolean zone(TextCursor in) {
    int start = in.at;
    boolean spaced = in.take(' ');
    boolean utc = (!spaced && in.takeWord("z")) || in.takeWord("utc") || in.takeWord("gmt");
    int sign = in.take('+') ? 1 : in.take('-') ? -1 : 0;
    int hours = sign == 0 ? 0 : in.number(2, 2);
    int minutes = sign != 0 && (in.take(':') || in.digitsAhead() > 0) ? in.number(2, 2) : 0;
    if ((!utc && sign == 0) || (spaced && (hours < 0 || Character.isLetterOrDigit(in.peek())))) {
      in.at = start;
      return true;
    }
    offsetSeconds = sign * (hours * 60 + minutes) * 60;
    skipZoneName(in, spaced);
    return (hours | minutes) >= 0 && hours <= 18 && minutes < 60;
  }

  /**
   * Java ends with the region in brackets, and Go with its abbreviation. The offset says it all.
   */
  private static void skipZoneName(TextCursor in, boolean spaced) {
    if (in.left() > 2 && in.left() < 40) {
      String rest = new String(in.chars(), in.at, in.left());
      if (rest.matches(spaced ? " [A-Z]{3,5}( m=[+.\\d]+)?" : "\\[[\\w/+-]+]")) {
        in.at += rest.length();
      }
    }
  }

  private long inNearestYear(long nearMicros) {
    int around = LocalDate.ofEpochDay(nearMicros / MICROS_PER_SECOND / SECONDS_PER_DAY).getYear();
    long best = NONE;
    for (year = around - 1; year <= around + 1; year++) {
      long time = micros();
      if (time != NONE
          && (best == NONE || Math.abs(time - nearMicros) < Math.abs(best - nearMicros))) {
        best = time;
      }
    }
    return best;
  }

  private long micros() {
    if (year < 0
        || month < 1
        || month > 12
        || day < 1
        || day > Month.of(month).length(Year.isLeap(year))) {
      return NONE;
    }
    long local =
        LocalDate.of(year, month, day).toEpochDay() * SECONDS_PER_DAY
            + microsOfDay / MICROS_PER_SECOND;
    long seconds;
    if (offsetSeconds != NO_ZONE) {
      seconds = local - offsetSeconds;
    } else if (zone instanceof ZoneOffset fixed) {
      seconds = local - fixed.getTotalSeconds();
    } else {
      seconds = LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC).atZone(zone).toEpochSecond();
    }
    long micros = seconds * MICROS_PER_SECOND + microsOfDay % MICROS_PER_SECOND;
    // Zero is how producers say that they have no time.
    return seconds >= FIRST && seconds <= LAST && micros != 0 ? micros : NONE;
  }
}
