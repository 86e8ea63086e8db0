package io.logshelf.catalog.text;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them: {@code 500ms}, {@code 30s}, {@code 1h30m}, {@code 2d}. */
public final class Durations {
  /** What to tell a user whose text is no duration. */
  public static final String EXAMPLES = "a duration such as 500ms, 30s, 15m, 12h, 7d or 2w";

  private static final Pattern PART = Pattern.compile("\\G\\s*(\\d{1,9})\\s*(ms|[smhdw])");

  private Durations() {}

  /** The duration, or empty if the text is none. A number without a unit is none. */
  public static Optional<Duration> parse(String text) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    Matcher part = PART.matcher(plain);
    Duration sum = Duration.ZERO;
    int end = 0;
    while (part.find()) {
      sum = sum.plus(unit(part.group(2)).getDuration().multipliedBy(Long.parseLong(part.group(1))));
      end = part.end();
    }
    return end > 0 && end == plain.length() ? Optional.of(sum) : Optional.empty();
  }

  /** The duration in its two largest units, such as {@code 3h5m}. */
  public static String format(Duration duration) {
    if (duration.isNegative()) {
      return "-" + format(duration.negated());
    }
    if (duration.toDays() > 0) {
      return join(duration.toDays(), "d", duration.toHoursPart(), "h");
    }
    if (duration.toHours() > 0) {
      return join(duration.toHours(), "h", duration.toMinutesPart(), "m");
    }
    if (duration.toMinutes() > 0) {
      return join(duration.toMinutes(), "m", duration.toSecondsPart(), "s");
    }
    if (duration.toSeconds() > 0) {
      int tenths = duration.toMillisPart() / 100;
      return duration.toSeconds() + (tenths == 0 ? "s" : "." + tenths + "s");
    }
    return duration.toMillis() + "ms";
  }

  private static String join(long large, String largeUnit, int small, String smallUnit) {
    return large + largeUnit + (small == 0 ? "" : small + smallUnit);
  }

  private static ChronoUnit unit(String suffix) {
    return switch (suffix) {
      case "ms" -> ChronoUnit.MILLIS;
      case "s" -> ChronoUnit.SECONDS;
      case "m" -> ChronoUnit.MINUTES;
      case "h" -> ChronoUnit.HOURS;
      case "d" -> ChronoUnit.DAYS;
      default -> ChronoUnit.WEEKS;
    };
  }
}
