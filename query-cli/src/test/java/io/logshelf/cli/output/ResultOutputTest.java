package io.logshelf.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

final class ResultOutputTest {
  private static final List<ResultColumn> COLUMNS =
      List.of(ResultColumn.text("message"), ResultColumn.number("n"));
  private static final String HOSTILE = "a\tb\nc\033[2J\r\u009b\u202e";

  @Test
  void drawsATableByTheWidthOfItsText() {
    assertThat(print(OutputOptions.of(OutputFormat.TABLE), "日志", 7, null, 1000, "a\nb", null))
        .isEqualTo(
            """
            +---------+------+
            | message |    n |
            +---------+------+
            | 日志    |    7 |
            | NULL    | 1000 |
            | a\\nb    | NULL |
            +---------+------+
            """);
  }

  @Test
  void cutsNothingThatComesAfterTheMeasuredRows() {
    Object[] values = new Object[2 * 1500];
    values[values.length - 2] = "x".repeat(500);

    assertThat(print(OutputOptions.of(OutputFormat.TABLE), values))
        .contains("x".repeat(500))
        .hasLineCount(1504);
  }

  @Test
  void printsTsvAsHiveDoesButKeepsEachRowOnItsLine() {
    assertThat(print(OutputOptions.of(OutputFormat.TSV), "=\"a\\b\" é", null, HOSTILE, 1.5))
        .isEqualTo("=\"a\\b\" é\tNULL\na\\tb\\nc\\x1b[2J\\r\\x9b\\u202e\t1.5\n");
  }

  @Test
  void quotesCsvAndTellsNullFromEmpty() {
    assertThat(
            print(
                OutputOptions.of(OutputFormat.CSV),
                "a,\"b\"",
                1,
                "",
                null,
                null,
                -2,
                "one\r\ntwo",
                3))
        .isEqualTo("message,n\n\"a,\"\"b\"\"\",1\n\"\",\n,-2\n\"one\r\ntwo\",3\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "=1+1; '=1+1",
        "+SUM(A1); '+SUM(A1)",
        "-1+2; '-1+2",
        "@x; '@x",
        "-; -",
        "-5.5; -5.5",
        "a=b; a=b"
      })
  void keepsTextFromBecomingAFormula(String text, String written) {
    assertThat(print(OutputOptions.of(OutputFormat.CSV), text, 1))
        .endsWith("\n" + written + ",1\n");
  }

  @Test
  void takesAnotherDelimiterAndAHeader() {
    assertThat(
            print(
                OutputOptions.of(OutputFormat.TSV).withDelimiter('|').withHeader(),
                "a|b",
                null,
                "c",
                1))
        .isEqualTo("message|n\n\"a|b\"|NULL\nc|1\n");
  }

  @Test
  void printsJsonThatReadsBackExactly() throws IOException {
    String text = HOSTILE + "\"\\😀";

    List<String> lines =
        print(OutputOptions.of(OutputFormat.JSONL), text, 1e7, null, Double.NaN).lines().toList();

    assertThat(
            new com.fasterxml.jackson.databind.ObjectMapper()
                .readTree(lines.get(0))
                .get("message")
                .textValue())
        .isEqualTo(text);
    assertThat(lines.get(0)).endsWith(",\"n\":1.0E7}");
    assertThat(lines.get(1)).isEqualTo("{\"message\":null,\"n\":\"NaN\"}");
  }

  @ParameterizedTest
  @EnumSource(OutputFormat.class)
  void letsNoControlCharacterThroughInAValueOrAName(OutputFormat format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    new ResultOutput(out, OutputOptions.of(format).withHeader())
        .printLines(HOSTILE, List.of(HOSTILE));

    assertThat(out.toString(UTF_8))
        .contains("[2J")
        .doesNotContain("\033", "\r", "\u009b", "\u202e");
  }

  @Test
  void givesRepeatedNamesKeysOfTheirOwn() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    new ResultOutput(out, OutputOptions.of(OutputFormat.JSONL))
        .print(
            List.of(ResultColumn.number("a"), ResultColumn.bool("a")), List.of(List.of(1, true)));

    assertThat(out.toString(UTF_8)).isEqualTo("{\"a\":1,\"a_1\":true}\n");
  }

  private static String print(OutputOptions options, Object... pairs) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (ResultWriter writer = new ResultOutput(out, options).open(COLUMNS)) {
      for (int i = 0; i < pairs.length; i += 2) {
        writer.values(pairs[i], pairs[i + 1]);
      }
    }
    return out.toString(UTF_8);
  }
}
