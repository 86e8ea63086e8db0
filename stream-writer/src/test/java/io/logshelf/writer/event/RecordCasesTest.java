package io.logshelf.writer.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs records.txt, which says how to add a case. */
final class RecordCasesTest {
  static Stream<Named<List<String>>> cases() throws IOException {
    try (InputStream in = RecordCasesTest.class.getResourceAsStream("records.txt")) {
      return Arrays.stream(new String(in.readAllBytes(), UTF_8).split("\n\n"))
          .skip(1)
          .map(text -> text.lines().map(RecordCasesTest::withSpecialCharacters).toList())
          .map(lines -> Named.of(lines.get(0), lines.subList(1, lines.size())));
    }
  }

  private static String withSpecialCharacters(String line) {
    return line.replace("<LF>", "\n")
        .replace("<TAB>", "\t")
        .replace("<NUL>", "\0")
        .replace("<BOM>", String.valueOf((char) 0xFEFF));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void becomesTheseRows(List<String> lines, @TempDir Path folder) {
    List<Set<String>> found = new ArrayList<>();
    try (Ingest ingest = new Ingest(folder)) {
      ingest.store(
          lines.stream()
              .filter(it -> it.startsWith("> "))
              .map(it -> it.substring(2))
              .toArray(String[]::new));
      for (Map<String, String> row : ingest.rows("logs")) {
        assertThat(row.remove("year") + "-" + row.remove("month") + "-" + row.remove("day"))
            .isEqualTo(row.get("ts").substring(0, 10));
        row.remove("ts", "2026-01-01 00:00:05");
        found.add(new TreeSet<>(row.entrySet().stream().map(Object::toString).toList()));
      }
      ingest
          .rows("logs_rejected")
          .forEach(row -> found.add(Set.of("rejected " + row.get("reason"))));
    }

    assertThat(found)
        .containsExactlyInAnyOrderElementsOf(
            lines.stream()
                .filter(it -> !it.startsWith("> "))
                .map(it -> Set.of(it.split(" \\| ")))
                .toList());
  }
}
