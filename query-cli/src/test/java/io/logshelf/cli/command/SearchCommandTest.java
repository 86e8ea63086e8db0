package io.logshelf.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.TestClock;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.Cli;
import io.logshelf.cli.search.EventFilter;
import io.logshelf.cli.syntax.StringLiterals;
import io.logshelf.cli.terminal.Screen;
import io.logshelf.cli.terminal.Terminal;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

final class SearchCommandTest {
  private static final Instant NOW = Instant.parse("2026-03-14T12:00:00Z");

  /** The time, host, level and message of each, oldest first. */
  private static final List<List<String>> EVENTS =
      List.of(
          List.of("2026-03-12 23:59:59", "db-1", "err", "disk TIMEOUT"),
          List.of("2026-03-13 00:00:00", "web-1", "3", "100% of a_b"),
          List.of("2026-03-14 09:00:00", "web-10", "50", "it's \\ \"quoted\""),
          List.of("2026-03-14 11:44:00", "web-2", "Warning", "Éclair timeout\033[2J\nnext"),
          List.of("2026-03-14 11:50:00", "web.\n2", "AUDIT", "login"),
          List.of("2026-03-14 11:59:00", "web-1", "FATAL", "gone"));

  @TempDir static Path folder;

  @BeforeAll
  static void fill() {
    String rows =
        EVENTS.stream()
            .map(
                event ->
                    Stream.of(
                            event.get(0),
                            event.get(2),
                            event.get(3),
                            "id-" + EVENTS.indexOf(event),
                            event.get(1))
                        .map(StringLiterals::quote)
                        .collect(Collectors.joining(", ", "(", ")")))
            .collect(Collectors.joining(", "));
    cli()
        .run(
            "sql",
            "-q",
            "CREATE TABLE logs (ts TIMESTAMP, level STRING, message STRING, trace STRING) PARTITIONED BY (host STRING) STORED AS PARQUET;"
                + " CREATE TABLE timeless (n INT); INSERT INTO logs VALUES "
                + rows)
        .lines();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          timeout                                ; 0 3
          éclair TIME                            ; 3
          %                                      ; 1
          's \\ "                                ; 2
          --level error                          ; 0 1 2
          --level warn+                          ; 0 1 2 3 5
          --level audit,60                       ; 4 5
          --host web-1                           ; 1 5
          --host web-?,db*                       ; 0 1 3 5
          --host web.*                           ; 4
          --host web.?2                          ; 4
          --host web-[!1]                        ; 3
          --since 15m                            ; 4 5
          --since yesterday --until today        ; 1
          --until 2026-03-13                     ; 0
          --since 11:44 --until 11:59            ; 3 4
          --since 13:00                          ; 2 3 4 5
          --since 2026-03-14T12:50+01:00         ; 4 5
          timeout --level error --host db-1      ; 0
          """)
  void findsTheSameEventsStoredAndLive(String arguments, String numbers) {
    List<List<String>> expected =
        Stream.of(numbers.split(" ", -1))
            .map(number -> EVENTS.get(Integer.parseInt(number)))
            .toList();
    OutputStream nowhere = OutputStream.nullOutputStream();
    FilterOptions options =
        new FilterOptions(
            new Terminal(
                InputStream.nullInputStream(),
                nowhere,
                System.err,
                Screen.NONE,
                Map.of(),
                new TestClock(NOW)));
    EventFilter live = CommandLine.populateCommand(options, arguments.split(" ", -1)).filter();

    assertThat(search(arguments).lines())
        .isEqualTo(
            expected.stream()
                .map(
                    event ->
                        event.stream().map(TerminalText::escape).collect(Collectors.joining("\t")))
                .toList());
    assertThat(
            EVENTS.stream()
                .filter(
                    event ->
                        live.matches(
                            Instant.parse(event.get(0).replace(' ', 'T') + "Z"),
                            event.get(1),
                            event.get(2),
                            event.get(3))))
        .isEqualTo(expected);
  }

  @Test
  void looksInEveryFieldOnRequest() {
    assertThat(search("id-4").lines()).isEmpty();
    assertThat(search("id-4 --all-fields --format jsonl").lines())
        .containsExactly(
            "{\"ts\":\"2026-03-14 11:50:00\",\"host\":\"web.\\n2\",\"level\":\"AUDIT\",\"message\":\"login\",\"trace\":\"id-4\"}");
  }

  @Test
  void saysSoWhenItPrintsOnlyTheNewest() {
    Cli.Result cut = search("--limit 2");

    assertThat(cut.lines())
        .map(line -> line.substring(line.lastIndexOf('\t') + 1))
        .containsExactly("login", "gone");
    assertThat(cut.err()).isEqualTo("Showing the newest 2 of 6 events; --limit 0 shows all\n");
    assertThat(search("--limit 6").err()).doesNotContain("newest");
  }

  @Test
  void highlightsAndDrawsAHistogramOnATerminal() {
    Cli.Result coloured = cli().onScreen(80).run("search", "timeout");
    Cli.Result plain =
        cli().onScreen(44).withVariable("NO_COLOR", "1").run("search", "--since", "20m", "-n", "1");

    assertThat(coloured.out())
        .contains("disk \033[1;7mTIMEOUT\033[0m", "\\x1b[2J\\nnext")
        .doesNotContain("\033[2J");
    assertThat(plain.out())
        .isEqualTo(
            """
            2026-03-14 11:59:00.000  web-1  FATAL  gone

            1 ┤    █     █        █
              │    █     █        █
              │    █     █        █
              │    █     █        █
              │    █     █        █
              └─────────────────────
               2026-03-14 11:40  1m a bar, UTC  2026-03-14 12:01
            """);
    assertThat(plain.err()).contains("newest 1 of 3 events");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "--since 15; is no time",
        "--until 2026-02-30; is no time",
        "--since 1h --until 2h; is not before",
        "--level eror; did you mean error?",
        "--host [9-0]; runs backwards",
        "--table timeless; no TIMESTAMP column ts",
        "--table log; did you mean logs?"
      })
  void refuses(String arguments, String message) {
    Cli.Result result = search(arguments);

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.err()).contains(message);
  }

  private static Cli cli() {
    return new Cli(folder).withClock(new TestClock(NOW));
  }

  private static Cli.Result search(String arguments) {
    return cli().run(("search " + arguments).split(" ", -1));
  }
}
