package io.logshelf.cli.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.writer.file.DuckDb;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class RegexesTest {
  private static final List<String> PIECES =
      List.of(
          "a", "b", "é", "😀", " ", ".", "\\.", "\\d", "\\w", "\\W", "\\s", "\\S", "\\b", "[ab]",
          "[^a]", "[a-c1]", "[\\d-]", "(", ")", "(?:", "|", "*", "+", "?", "*?", "++", "{2}",
          "{1,2}", "^", "$", "-", "]", "}");
  private static final List<String> CHARACTERS =
      List.of("a", "b", "c", "1", "é", "😀", " ", ".", "-", "\n", "\r", "\u000B", "\u0085");

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {1, 2})
  void meansInDuckDbWhatItMeansInJava(long seed) {
    Random random = new Random(seed);
    List<String> cases = new ArrayList<>();
    while (cases.size() < 1500) {
      String pattern = some(random, PIECES);
      String re2 = isValid(pattern) ? Regexes.inRe2(pattern) : null;
      if (re2 != null) {
        String text = some(random, CHARACTERS);
        Matcher java = Pattern.compile(pattern).matcher(text);
        boolean found = java.find();
        String match =
            Regexes.inRe2ForGroups(pattern) == null
                ? "NULL"
                : DuckSql.text(found ? java.group() : "");
        cases.add(
            "(%s, %s, %s, %s, %s)"
                .formatted(
                    DuckSql.text(pattern), DuckSql.text(re2), DuckSql.text(text), found, match));
      }
    }

    assertThat(
            DuckDb.query(
                "SELECT pattern, to_json(text) FROM (VALUES "
                    + String.join(", ", cases)
                    + ") t(pattern, re2, text, found, match)"
                    + " WHERE regexp_matches(text, re2) <> found OR regexp_extract(text, re2, 0) <> match"))
        .isEmpty();
  }

  private static boolean isValid(String pattern) {
    try {
      return Pattern.compile(pattern) != null;
    } catch (PatternSyntaxException e) {
      return false;
    }
  }

  private static String some(Random random, List<String> choices) {
    return random
        .ints(1 + random.nextInt(5), 0, choices.size())
        .mapToObj(choices::get)
        .collect(Collectors.joining());
  }
}
