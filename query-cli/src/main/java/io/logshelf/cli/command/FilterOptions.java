package io.logshelf.cli.command;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.search.EventFilter;
import io.logshelf.cli.search.Moments;
import io.logshelf.cli.terminal.Terminal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The text and the options that choose events, as a mixin. */
final class FilterOptions {
  private final Terminal terminal;

  @Parameters(
      paramLabel = "TEXT",
      arity = "0..*",
      description = "Text in the message, in any letter case.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description = "From then on: " + Moments.EXAMPLES + ". UTC unless it has an offset.")
  private @Nullable String since;

  @Option(names = "--until", paramLabel = "WHEN", description = "Before then. A date is its start.")
  private @Nullable String until;

  @Option(
      names = "--host",
      paramLabel = "GLOB",
      split = ",",
      description = "From these hosts, such as web-7 or 'web-*'.")
  private List<String> hosts = new ArrayList<>();

  @Option(
      names = "--level",
      paramLabel = "LEVEL",
      split = ",",
      description =
          "trace, debug, info, warn, error or fatal, however the sender spells or numbers it. warn+ is warn and graver.")
  private List<String> levels = new ArrayList<>();

  FilterOptions(Terminal terminal) {
    this.terminal = terminal;
  }

  EventFilter filter() {
    Instant now = terminal.clock().instant();
    return new EventFilter(
        String.join(" ", words),
        moment("--since", since, now),
        moment("--until", until, now),
        hosts,
        levels);
  }

  private static @Nullable Instant moment(String option, @Nullable String text, Instant now) {
    if (text == null) {
      return null;
    }
    return Moments.parse(text, now)
        .orElseThrow(
            () ->
                new LogshelfException(
                    option
                        + " '"
                        + TerminalText.excerpt(text)
                        + "' is no time; give "
                        + Moments.EXAMPLES));
  }
}
