package io.logshelf.cli.syntax;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes HiveQL's string literals. */
public final class StringLiterals {
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(u\\p{XDigit}{4}|[01][0-7]{2}|.)|''|\"\"", Pattern.DOTALL);

  private StringLiterals() {}

  /** The value of a {@link HiveLexer#TEXT} token, given with its quotes. */
  public static String value(String literal) {
    return unescape(literal.substring(1, literal.length() - 1), literal.charAt(0));
  }

  /** A literal whose value is the given text. */
  public static String quote(String value) {
    StringBuilder literal = new StringBuilder("'");
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      switch (c) {
        case '\'', '\\' -> literal.append('\\').append(c);
        case '\t' -> literal.append("\\t");
        case '\n' -> literal.append("\\n");
        default -> literal.append(c < ' ' ? "\\%03o".formatted((int) c) : String.valueOf(c));
      }
    }
    return literal.append('\'').toString();
  }

  /** A name in backticks, which no keyword or odd character can spoil. */
  public static String quoteName(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private static String unescape(String body, char quote) {
    return ESCAPE
        .matcher(body)
        .replaceAll(match -> Matcher.quoteReplacement(meaning(match, quote)));
  }

  private static String meaning(MatchResult match, char quote) {
    String escaped = match.group(1);
    if (escaped == null) {
      return match.group().charAt(0) == quote ? String.valueOf(quote) : match.group();
    }
    if (escaped.length() == 5) {
      return Character.toString(Integer.parseInt(escaped.substring(1), 16));
    }
    if (escaped.length() == 3) {
      return Character.toString(Integer.parseInt(escaped, 8));
    }
    return switch (escaped) {
      case "0" -> "\0";
      case "b" -> "\b";
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "Z" -> "\032";
      // These two keep their backslash, for LIKE.
      case "%", "_" -> match.group();
      default -> escaped;
    };
  }
}
