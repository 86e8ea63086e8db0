package io.logshelf.cli.statement;

import io.logshelf.cli.syntax.HiveParser.PatternContext;
import io.logshelf.cli.syntax.StringLiterals;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The patterns of LIKE and of SHOW. */
final class Wildcards {
  private Wildcards() {}

  /** SQL's: {@code %} for any text, {@code _} for one character, and a backslash to escape. */
  static Predicate<String> like(String pattern) {
    // Each stretch between two % takes its first match for good, so nothing backtracks far.
    StringBuilder regex = new StringBuilder("(?s)(?>");
    int i = 0;
    while (i < pattern.length()) {
      char c = pattern.charAt(i++);
      if (c == '%') {
        regex.append(")(?>.*?");
      } else if (c == '_') {
        regex.append('.');
      } else {
        char plain = c == '\\' && i < pattern.length() ? pattern.charAt(i++) : c;
        regex.append(plain < 0x80 && !Character.isLetterOrDigit(plain) ? "\\" : "").append(plain);
      }
    }
    return Pattern.compile(regex.append("\\z)").toString()).asMatchPredicate();
  }

  /** SHOW's: those of LIKE in any case, and also {@code *}, and {@code |} between choices. */
  static Predicate<String> names(@Nullable PatternContext clause) {
    if (clause == null) {
      return name -> true;
    }
    String pattern =
        clause.TEXT() == null
            ? Clauses.name(clause.name())
            : StringLiterals.value(clause.TEXT().getText()).toLowerCase(Locale.ROOT);
    return Arrays.stream(pattern.replace(".*", "%").replace('*', '%').split("\\|"))
        .map(choice -> like(choice.strip()))
        .reduce(name -> false, Predicate::or);
  }
}
