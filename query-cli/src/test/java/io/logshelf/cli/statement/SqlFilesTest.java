package io.logshelf.cli.statement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.cli.Cli;
import io.logshelf.cli.syntax.StringLiterals;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each file of {@code src/test/resources/sql} in a warehouse of its own; the README there has
 * the format. {@code -Dsql=load} runs only the files whose name holds that text.
 */
final class SqlFilesTest {
  private static final Path FILES = Path.of("src/test/resources/sql");

  @TempDir Path folder;

  /** A statement or an action, and the lines below it that say what must come of it. */
  private record Step(int line, String text, List<String> expected) {
    List<String> expected(char mark) {
      return expected.stream()
          .filter(entry -> entry.charAt(0) == mark)
          .map(entry -> entry.substring(1).strip())
          .toList();
    }
  }

  static List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(FILES)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".sql") && name.contains(System.getProperty("sql", "")))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  void givesWhatTheFileExpects(String name) throws IOException {
    try (TestSession session = new TestSession(folder)) {
      List<String> failures = new ArrayList<>();
      for (Step step : steps(Files.readAllLines(FILES.resolve(name)))) {
        try {
          check(name, step, session);
        } catch (AssertionError failure) {
          failures.add(failure.getMessage());
        }
      }
      if (!failures.isEmpty()) {
        throw new AssertionError(String.join("\n", failures));
      }
    }
  }

  private static List<Step> steps(List<String> lines) {
    List<Step> steps = new ArrayList<>();
    List<String> statement = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (statement.isEmpty() && line.matches("[=~!]( .*)?")) {
        steps.get(steps.size() - 1).expected().add(line);
      } else if (!statement.isEmpty() || !(line.isBlank() || line.startsWith("--"))) {
        statement.add(line);
        if (line.endsWith(";") || statement.get(0).startsWith("@")) {
          steps.add(new Step(i + 1, String.join("\n", statement), new ArrayList<>()));
          statement.clear();
        }
      }
    }
    assertThat(statement).as("a statement without its semicolon").isEmpty();
    return steps;
  }

  private void check(String name, Step step, TestSession session) throws IOException {
    Cli.Result result = step.text().startsWith("@") ? act(step.text()) : session.run(step.text());
    String place = name + ":" + step.line() + " " + step.text() + "\n" + result.err();
    assertThat(result.exitCode()).as("%s", place).isEqualTo(step.expected('!').isEmpty() ? 0 : 1);
    for (String part : step.expected('!')) {
      // The cause is on the first line; the rest repeats the statement.
      assertThat(result.err().lines().findFirst().orElse("")).as("%s", place).contains(part);
    }
    assertThat(result.err()).as("%s", place).doesNotContain("looks like a bug");
    String printed = result.out().replace("\t", " | ").replace(folder.toString(), "${dir}");
    for (String part : step.expected('~')) {
      assertThat(printed + result.err()).as("%s", place).contains(part);
    }
    if (step.expected('~').isEmpty() && result.exitCode() == 0) {
      List<String> rows = printed.lines().map(String::strip).toList();
      if (step.text().matches("(?is)(select|with|from|@cat)(?!.*order\\s+by).*")) {
        assertThat(rows).as("%s", place).containsExactlyInAnyOrderElementsOf(step.expected('='));
      } else {
        assertThat(rows).as("%s", place).containsExactlyElementsOf(step.expected('='));
      }
    }
  }

  private Cli.Result act(String action) throws IOException {
    String[] words = action.split(" +", 3);
    Path path = folder.resolve(words[1]);
    List<String> lines = new ArrayList<>();
    switch (words[0]) {
      case "@write" -> write(path, StringLiterals.value(words[2]));
      case "@remove" -> {
        for (Path entry : under(path).stream().sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(entry);
        }
      }
      case "@cat" -> {
        for (Path file : under(path).stream().filter(Files::isRegularFile).toList()) {
          lines.addAll(Files.readAllLines(file));
        }
      }
      case "@tree" ->
          under(path).stream()
              .filter(entry -> !entry.equals(path))
              .map(entry -> path.relativize(entry).toString())
              .map(entry -> entry.replaceFirst("[0-9a-f]{8}-\\d+-[0-9a-f]{16}", "*"))
              .sorted()
              .forEach(lines::add);
      default -> throw new IllegalArgumentException("No such action: " + action);
    }
    return new Cli.Result(0, String.join("\n", lines), "");
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    try (OutputStream plain = Files.newOutputStream(file);
        OutputStream out = file.toString().endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private static List<Path> under(Path path) throws IOException {
    try (Stream<Path> entries = Files.exists(path) ? Files.walk(path) : Stream.empty()) {
      return entries.toList();
    }
  }
}
