package io.logshelf.catalog.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class TextTest {
  @ParameterizedTest
  @CsvSource({"500ms,PT0.5S", "30s,PT30S", "1h30m,PT1H30M", "2d,PT48H", "15m,PT15M"})
  void durationsSurviveTheirText(String text, Duration duration) {
    assertThat(Durations.parse(text)).contains(duration);
    assertThat(Durations.format(duration)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "30", "-5s", "5 parsecs", "1.5h", "s", "99999999999999999999d"})
  void refusesWhatIsNoDuration(String text) {
    assertThat(Durations.parse(text)).isEmpty();
  }

  @Test
  void writesQuantities() {
    assertThat(Quantities.count(-123_456)).isEqualTo("-123,456");
    assertThat(Quantities.count(1, "file")).isEqualTo("1 file");
    assertThat(Quantities.count(1_200, "file")).isEqualTo("1,200 files");
    assertThat(Quantities.size(999)).isEqualTo("999 B");
    assertThat(Quantities.size(999_999)).isEqualTo("1.0 MB");
    assertThat(Quantities.size(Long.MAX_VALUE)).isEqualTo("9.2 EB");
  }

  @Test
  void showsControlCharactersAsEscapes() {
    assertThat(TerminalText.escape("a\033[2J\n\233" + (char) 0x202E + "é"))
        .isEqualTo("a\\x1b[2J\\n\\x9b\\u202eé");
  }
}
