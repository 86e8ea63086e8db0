package io.logshelf.cli.search;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.dialect.Suggestions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The usual severities, each with its spellings: words, then syslog's and GELF's numbers, then
 * pino's.
 */
enum Level {
  TRACE("trace", "trc", "finest", "finer", "verbose", "t", "v", "10"),
  DEBUG("debug", "dbg", "fine", "d", "7", "20"),
  INFO("info", "inf", "information", "informational", "notice", "i", "5", "6", "30"),
  WARN("warn", "wrn", "warning", "w", "4", "40"),
  ERROR("error", "err", "severe", "e", "3", "50"),
  FATAL(
      "fatal",
      "ftl",
      "critical",
      "crit",
      "alert",
      "emerg",
      "emergency",
      "panic",
      "f",
      "0",
      "1",
      "2",
      "60");

  @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
  private final List<String> spellings;

  Level(String... spellings) {
    this.spellings = List.of(spellings);
  }

  static Optional<Level> of(String spelling) {
    String plain = spelling.strip().toLowerCase(Locale.ROOT);
    for (Level level : values()) {
      if (level.spellings.contains(plain)) {
        return Optional.of(level);
      }
    }
    return Optional.empty();
  }

  /**
   * The spellings that a user's word stands for: those of its level, with a {@code +} those of the
   * graver ones too, and for a level of the user's own just that word.
   */
  static List<String> spellings(String word) {
    String plain = word.strip().toLowerCase(Locale.ROOT);
    boolean andGraver = plain.endsWith("+");
    Optional<Level> named = of(andGraver ? plain.substring(0, plain.length() - 1) : plain);
    if (named.isEmpty()) {
      List<String> names = Stream.of(values()).map(level -> level.spellings.get(0)).toList();
      if (andGraver || plain.isEmpty() || Suggestions.nearest(names, plain).isPresent()) {
        throw new LogshelfException(
            "--level '"
                + TerminalText.excerpt(word)
                + "' is no level"
                + Suggestions.among(names, plain, "levels", names.size()));
      }
      return List.of(plain);
    }
    List<String> spellings = new ArrayList<>();
    for (Level level : EnumSet.range(named.get(), andGraver ? FATAL : named.get())) {
      spellings.addAll(level.spellings);
    }
    return spellings;
  }
}
