package io.logshelf.cli.search;

import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.text.Durations;
import io.logshelf.writer.file.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;

/** Moments as people type them. Without a zone they are UTC, whatever the machine's zone. */
public final class Moments {
  /** What to tell a user whose text is no moment. */
  public static final String EXAMPLES =
      "an age (15m, 2d), a date (2026-11-30), a time (14:05), both (2026-11-30T14:05+01:00), today or yesterday";

  private Moments() {}

  /** The moment, or empty if the text is none. A time alone is the last time that it came. */
  public static Optional<Instant> parse(String text, Instant now) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    Instant today = now.truncatedTo(ChronoUnit.DAYS);
    return switch (plain) {
      case "now" -> Optional.of(now);
      case "today" -> Optional.of(today);
      case "yesterday" -> Optional.of(today.minus(Duration.ofDays(1)));
      default -> ageOrTime(plain, now);
    };
  }

  private static Optional<Instant> ageOrTime(String plain, Instant now) {
    Optional<Duration> age =
        Durations.parse(plain.endsWith(" ago") ? plain.substring(0, plain.length() - 4) : plain);
    if (age.isPresent()) {
      return age.get().compareTo(Duration.between(Instant.EPOCH, now)) > 0
          ? Optional.of(Instant.EPOCH)
          : Optional.of(now.minus(age.get()));
    }
    String written = plain.toUpperCase(Locale.ROOT);
    Optional<Instant> dated = timestamp(written);
    return dated.isPresent()
        ? dated
        : timestamp(LocalDate.ofInstant(now, ZoneOffset.UTC) + " " + written)
            .map(time -> time.isAfter(now) ? time.minus(Duration.ofDays(1)) : time);
  }

  /** The moment as a TIMESTAMP's text. */
  public static String format(Instant time) {
    return Values.format(Simple.TIMESTAMP, micros(time));
  }

  public static Instant ofMicros(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }

  private static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
  }

  private static Optional<Instant> timestamp(String text) {
    return Values.parse(Simple.TIMESTAMP, text) instanceof Long micros
        ? Optional.of(ofMicros(micros))
        : Optional.empty();
  }
}
