package io.logshelf.cli.dialect;

import io.logshelf.catalog.text.TerminalText;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Hive's regular expressions are Java's. DuckDB's RE2 is faster, and gets those that can be written
 * for it with the very same meaning.
 */
final class Regexes {
  private static final String SPECIAL = "\\.[]{}()*+?^$|";
  private static final String LINE_ENDS = "\\n\\r\\x{85}\\x{2028}\\x{2029}";
  private static final String SPACES = " \\t\\n\\x0B\\f\\r";

  /** A piece of a pattern that both engines read alike, but for {@code . $ \s \S}. */
  private static final Pattern SHARED =
      Pattern.compile(
          "\\G(?:(?:\\\\[dDwWsStnr\\p{Punct}]"
              + "|\\[\\^?+(?:\\\\[dwtnr\\p{Punct}]|[^\\\\\\[\\]&])++]"
              + "|[^\\\\\\[\\]{}(*+?^$|])"
              + "(?<repeat>(?:[*+?]|\\{\\d{1,2}(?:,\\d{0,2})?})\\??)?"
              + "|\\((?:\\?:)?|[|^]|\\$\\z)");

  private Regexes() {}

  static Pattern compile(String pattern) {
    try {
      return Pattern.compile(pattern);
    } catch (PatternSyntaxException e) {
      throw new Refusal(
          "'"
              + TerminalText.excerpt(pattern)
              + "' is no regular expression: "
              + e.getDescription());
    }
  }

  /** The one text that the pattern matches, or null if it is no such pattern. */
  static @Nullable String asPlainText(String pattern) {
    StringBuilder text = new StringBuilder();
    int next = 0;
    while (next < pattern.length()) {
      char c = pattern.charAt(next++);
      if (c == '\\'
          && next < pattern.length()
          && !Character.isLetterOrDigit(pattern.charAt(next))) {
        text.append(pattern.charAt(next++));
      } else if (SPECIAL.indexOf(c) < 0) {
        text.append(c);
      } else {
        return null;
      }
    }
    return text.isEmpty() ? null : text.toString();
  }

  /** A pattern for RE2 that matches the same texts, or null. */
  static @Nullable String inRe2(String pattern) {
    StringBuilder re2 = new StringBuilder();
    Matcher piece = SHARED.matcher(pattern);
    int end = 0;
    while (piece.find()) {
      String repeat = Objects.requireNonNullElse(piece.group("repeat"), "");
      String atom = pattern.substring(piece.start(), piece.end() - repeat.length());
      if (atom.equals(")") && repeat.startsWith("{")) {
        // RE2 refuses repeats that multiply to more than 1,000.
        return null;
      }
      re2.append(
              switch (atom) {
                case "." -> "[^" + LINE_ENDS + "]";
                case "$" -> "(?:\\r\\n|[" + LINE_ENDS + "])?\\z";
                case "\\s" -> "[" + SPACES + "]";
                case "\\S" -> "[^" + SPACES + "]";
                default -> atom;
              })
          .append(repeat);
      end = piece.end();
    }
    return end == pattern.length() && end > 0 ? re2.toString() : null;
  }

  /**
   * The same, with the same groups too. Hive gives NULL for a group that took no part in the match,
   * and DuckDB the empty string, so no group may be optional.
   */
  static @Nullable String inRe2ForGroups(String pattern) {
    for (String unsure : List.of("|", ")?", ")*", ")+", "$")) {
      if (pattern.contains(unsure)) {
        return null;
      }
    }
    return inRe2(pattern);
  }
}
