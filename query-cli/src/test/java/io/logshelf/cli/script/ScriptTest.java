package io.logshelf.cli.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

final class ScriptTest {
  private static List<String> texts(String script) {
    return Script.of(script).statements().stream()
        .map(statement -> statement.text().replaceAll("\\s+", " "))
        .toList();
  }

  @Test
  void cutsOnlyAtSemicolonsOutsideQuotesAndComments() {
    assertThat(
            texts(
                "SELECT ';', \"\\\";\", `;` -- it's;\n/* ; */ x;;\n # don't;\nSELECT '--', '\n#'"))
        .containsExactly("SELECT ';', \"\\\";\", `;` x", "SELECT '--', ' #'");
  }

  @Test
  void takesSetAndDfsAsRawText() {
    assertThat(texts("dfs -ls a/*/b--c; SET who=O'Brien;\nSET end=';' -- why\n;"))
        .containsExactly("dfs -ls a/*/b--c", "SET who=O'Brien", "SET end=';'");
  }

  @Test
  void knowsWhereEachStatementStarts() {
    assertThat(Script.of("\uFEFF-- title\r\nUSE a;  USE b;\r\n").statements())
        .containsExactly(new Script.Statement("USE a", 2, 0), new Script.Statement("USE b", 2, 8));
  }

  @Test
  void isCompleteOnlyAfterASemicolon() {
    assertThat(Script.of("USE a; -- done").isComplete()).isTrue();
    assertThat(Script.of("USE a; USE b").isComplete()).isFalse();
    assertThat(Script.of("SELECT 'open;").isComplete()).isFalse();
    assertThat(Script.of("/* open;").isComplete()).isFalse();
  }
}
