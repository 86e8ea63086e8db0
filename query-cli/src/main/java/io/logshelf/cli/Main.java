package io.logshelf.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.command.Commands;
import io.logshelf.cli.query.QueryEngine;
import io.logshelf.cli.terminal.Failures;
import io.logshelf.cli.terminal.Logging;
import io.logshelf.cli.terminal.OutputClosedException;
import io.logshelf.cli.terminal.Terminal;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point, and the one place where a failure becomes a message and an exit code. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws InterruptedException {
    Thread preloading = willQuery(arguments) ? QueryEngine.preload() : null;
    // No option has these types, and picocli would load them all.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    Terminal terminal = Terminal.system();
    System.setErr(terminal.err());
    if (List.of(arguments).contains(Commands.DEBUG_OPTION)) {
      Logging.debug();
    }

    int exitCode = run(terminal, arguments);
    if (preloading != null) {
      // Exiting while a native library is being loaded can crash the process.
      preloading.join();
    }
    System.exit(exitCode);
  }

  /** Runs a command line. Gives 0, 1 after a failure, or 2 if the command line is wrong. */
  public static int run(Terminal terminal, String... typed) {
    String[] arguments = Arguments.commandFirst(typed);
    try {
      CommandLine commands = Commands.parserFor(terminal, arguments);
      commands.setOut(new PrintWriter(new OutputStreamWriter(terminal.out(), UTF_8), true));
      commands.setErr(new PrintWriter(new OutputStreamWriter(terminal.err(), UTF_8), true));
      return new CommandLine.RunLast().execute(commands.parseArgs(arguments));
    } catch (ParameterException misuse) {
      reportMisuse(terminal, misuse);
      return ExitCode.USAGE;
    } catch (CommandLine.ExecutionException wrapped) {
      return exitAfter(terminal, wrapped.getCause() == null ? wrapped : wrapped.getCause());
    } catch (RuntimeException | Error failure) {
      return exitAfter(terminal, failure);
    }
  }

  /** A guess, so that DuckDB can load while the command line is parsed. */
  private static boolean willQuery(String... arguments) {
    String line = String.join(" ", arguments).toLowerCase(Locale.ROOT);
    return line.startsWith("search") || (line.startsWith("sql") && line.contains("select"));
  }

  private static int exitAfter(Terminal terminal, Throwable failure) {
    if (failure instanceof OutputClosedException) {
      return ExitCode.OK;
    }
    Failures.report(terminal, failure);
    return ExitCode.SOFTWARE;
  }

  private static void reportMisuse(Terminal terminal, ParameterException misuse) {
    CommandLine command = misuse.getCommandLine();
    String message = String.valueOf(misuse.getMessage());
    if (message.equals("Missing required subcommand")) {
      terminal.status("error: name a command\n");
      command.usage(command.getErr(), Ansi.OFF);
      return;
    }
    if (misuse instanceof UnmatchedArgumentException) {
      // A stray NAME=VALUE may be a password that the shell split from its option.
      message = message.replaceAll("=.*?('(?:, |$))", "=...$1");
      String what = command.getSubcommands().isEmpty() ? "argument" : "command";
      message =
          message.replaceFirst("^Unmatched argument(s?) \\w+ index \\d+", "Unknown " + what + "$1");
    }
    terminal.status("error: " + TerminalText.escape(message));
    if (misuse instanceof UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      List<String> near = unmatched.getSuggestions();
      terminal.status("Did you mean " + String.join(" or ", near.stream().limit(3).toList()) + "?");
    }
    terminal.status("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
  }
}
