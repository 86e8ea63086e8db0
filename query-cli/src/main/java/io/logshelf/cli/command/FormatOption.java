package io.logshelf.cli.command;

import io.logshelf.cli.output.OutputFormat;
import io.logshelf.cli.output.OutputOptions;
import io.logshelf.cli.output.ResultOutput;
import io.logshelf.cli.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --format} option, as a mixin. */
final class FormatOption {
  private final Terminal terminal;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. Default: table on a terminal, else tsv.")
  private @Nullable OutputFormat format;

  FormatOption(Terminal terminal) {
    this.terminal = terminal;
  }

  boolean isGiven() {
    return format != null;
  }

  OutputFormat format() {
    if (format != null) {
      return format;
    }
    return terminal.screen().showsOutput() ? OutputFormat.TABLE : OutputFormat.TSV;
  }

  /** Standard output in that format. */
  ResultOutput output() {
    return new ResultOutput(terminal.out(), OutputOptions.of(format()));
  }
}
