package io.logshelf.cli.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.antlr.v4.runtime.Token;
import org.junit.jupiter.api.Test;

final class StringLiteralsTest {
  @Test
  void readsHivesEscapes() {
    assertThat(StringLiterals.value("'\\001\\t\\u00e9\\0\\Z\\\\\\''"))
        .isEqualTo("\001\té\0\032\\'");
    assertThat(StringLiterals.value("'\\d\\%\\_$1'")).isEqualTo("d\\%\\_$1");
    assertThat(StringLiterals.value("'it''s \"\"'")).isEqualTo("it's \"\"");
  }

  @Property(tries = 300, seed = "4")
  void anyTextIsOneTokenThatReadsBack(@ForAll String text) {
    List<Token> tokens = SqlText.of(StringLiterals.quote(text)).tokens();
    assertThat(tokens)
        .extracting(token -> StringLiterals.value(token.getText()))
        .containsExactly(text);
  }
}
