package io.logshelf.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.cli.command.Commands;
import io.logshelf.cli.terminal.Terminal;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

final class MainTest {
  @TempDir Path folder;

  @Test
  void namesItsVersion() {
    assertThat(new Cli(folder).run("--version").lines())
        .singleElement()
        .asString()
        .matches("logshelf \\d+\\.\\d+\\.\\d+");
  }

  @Test
  void givesEveryCommandHelpWithExamples() {
    Deque<CommandLine> commands = new ArrayDeque<>(List.of(Commands.parserFor(Terminal.system())));
    List<String> seen = new ArrayList<>();
    while (!commands.isEmpty()) {
      CommandLine command = commands.remove();
      commands.addAll(command.getSubcommands().values());
      String name = command.getCommandSpec().qualifiedName();
      seen.add(name);

      Cli.Result help =
          new Cli(folder).run((name + " --help").substring("logshelf ".length()).split(" ", -1));

      assertThat(help.lines()).as(name).contains("Examples:");
    }
    assertThat(seen).contains("logshelf run", "logshelf catalog offsets");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "serch; Did you mean search",
        "catalog tabels; Unknown command: 'tabels'",
        "compact now please; Unknown argument",
        "search --sinse 1h; Did you mean --since",
        "search --format xml; TABLE, TSV, CSV, JSONL",
        "catalog; partitions",
        "catalog history --limit many; 'many' is not a"
      })
  void refusesAWrongCommandLine(String arguments, String message) {
    Cli.Result result = new Cli(folder).run(arguments.split(" ", -1));

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .startsWith("error: ")
        .contains(message, "--help")
        .doesNotContain("Exception", "\tat ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "catalog tables --warehouse @",
        "catalog --warehouse @ tables",
        "--warehouse=@ catalog tables",
        "--warehouse @ search help"
      })
  void takesTheWarehouseAnywhere(String line) {
    String place = folder.resolve("elsewhere").toString();
    String[] arguments =
        Stream.of(line.split(" ", -1)).map(word -> word.replace("@", place)).toArray(String[]::new);

    assertThat(new Cli(folder).run(arguments).err()).contains("no warehouse at " + place);
  }

  @Test
  void refusesAFileAsTheWarehouse() throws Exception {
    Path file = Files.createFile(folder.resolve("app.log"));

    assertThat(new Cli(folder).run("search", "--warehouse", file.toString()).err())
        .isEqualTo("error: " + file + " is a file; name a folder with --warehouse\n");
  }

  @Test
  void takesHelpAsACommand() {
    assertThat(new Cli(folder).run("help").out()).startsWith("Usage: logshelf [");
    assertThat(new Cli(folder).run("help", "--help").out()).startsWith("Usage: logshelf [");
    assertThat(new Cli(folder).run("help", "catalog", "files").out())
        .startsWith("Usage: logshelf catalog files");
  }

  @Test
  void keepsALineBreakInANameFromStartingALine() {
    Cli cli = new Cli(folder);

    assertThat(cli.run("search", "--a\nb").err()).contains("'--a\\nb'");
    assertThat(cli.run("search", "--table", "a\nb").err()).contains("'a\\nb'");
    assertThat(cli.run("sql", "-q", "SELECT `a\nb` FROM range(1)").err()).contains("column a\\nb");
  }

  @Test
  void prefersTheOptionToTheVariableAndShowsItsTextHarmlessly() {
    Cli.Result result =
        new Cli(folder).run("catalog", "tables", "--warehouse", folder + "/\033[2J");

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.err())
        .isEqualTo(
            "error: there is no warehouse at "
                + folder
                + "/\\x1b[2J; name yours with --warehouse\n");
  }

  @Test
  void endsQuietlyWhenItsReaderHasGone() throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "sql",
            "--warehouse",
            folder.toString(),
            "-q",
            "SELECT * FROM range(100000) a, range(100000) b");
    Process process = builder.redirectError(folder.resolve("err").toFile()).start();
    try {
      try (InputStream rows = process.getInputStream()) {
        assertThat(new String(rows.readNBytes(4), UTF_8)).isEqualTo("0\t0\n");
      }

      assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
      assertThat(process.exitValue()).isZero();
      assertThat(Files.readString(folder.resolve("err"))).doesNotContainIgnoringCase("error");
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void completesCommandsAndOptionsInBash() throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("completion"),
            new Cli(folder).run("completion", "--warehouse", "any").out());
    String trial =
        """
        source "$0"
        try() { COMP_LINE="$*"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _complete_logshelf 2>/dev/null; echo "${COMPREPLY[*]}"; }
        try logshelf sea
        try logshelf catalog partitions --hea
        try logshelf search --format j
        """;

    Process bash =
        new ProcessBuilder("bash", "-c", trial, script.toString())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo("search\n--heat-map\njsonl\n");
  }
}
