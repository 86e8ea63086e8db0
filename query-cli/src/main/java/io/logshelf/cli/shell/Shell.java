package io.logshelf.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.cli.statement.ScriptRunner;
import io.logshelf.cli.statement.Session;
import io.logshelf.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jline.keymap.KeyMap;
import org.jline.reader.Binding;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.Reference;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal.Signal;
import org.jline.terminal.TerminalBuilder;

/** The SQL shell: reads statements from a person until they leave. A failure does not end it. */
public final class Shell {
  private static final int HISTORY_SIZE = 2000;
  private static final Map<String, String> ARROWS =
      Map.of(
          "\033[A",
          LineReader.UP_LINE_OR_HISTORY,
          "\033[B",
          LineReader.DOWN_LINE_OR_HISTORY,
          "\033[C",
          LineReader.FORWARD_CHAR,
          "\033[D",
          LineReader.BACKWARD_CHAR);
  private static final String HELP =
      """
      End a statement with a semicolon; it may take several lines.

        SHOW TABLES;            DESCRIBE logs;          SHOW PARTITIONS logs;
        SELECT ... ;            EXPLAIN SELECT ... ;    SET;

        Tab       complete a keyword, table or column
        Up, Down  earlier statements; Ctrl-R searches them
        Ctrl-C    cancel the running statement, or clear the line
        Ctrl-D    leave, as exit and quit do""";

  private final Session session;
  private final Terminal terminal;

  public Shell(Session session, Terminal terminal) {
    this.session = session;
    this.terminal = terminal;
  }

  public void run() throws IOException {
    try (org.jline.terminal.Terminal device =
        TerminalBuilder.builder().system(true).dumb(true).encoding(UTF_8).build()) {
      terminal.status("Warehouse " + session.catalog().location() + ". Type help for help.");
      converse(device);
    }
  }

  void converse(org.jline.terminal.Terminal device) {
    // While a line is being read, the reader has a handler of its own.
    device.handle(Signal.INT, signal -> session.cancel());
    LineReader reader = reader(device);
    ScriptRunner runner = new ScriptRunner(session);
    while (!runner.hasExited()) {
      String text;
      try {
        text = reader.readLine(session.database() + "> ");
      } catch (UserInterruptException lineCleared) {
        continue;
      } catch (EndOfFileException left) {
        return;
      }
      if (text.matches("(?i)\\s*help\\s*;?\\s*")) {
        terminal.status(HELP);
      } else {
        runner.run(text, "");
      }
    }
  }

  private LineReader reader(org.jline.terminal.Terminal device) {
    LineReaderBuilder builder =
        LineReaderBuilder.builder()
            .terminal(device)
            .appName("logshelf")
            .parser(new InputParser())
            .completer(new NameCompleter(session))
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
            .variable(LineReader.HISTORY_SIZE, HISTORY_SIZE)
            .variable(LineReader.HISTORY_FILE_SIZE, HISTORY_SIZE);
    historyFile().ifPresent(file -> builder.variable(LineReader.HISTORY_FILE, file));
    LineReader reader = builder.build();
    // JLine knows only the codes that arrows send in application mode, which not every terminal
    // has.
    KeyMap<Binding> keys = Objects.requireNonNull(reader.getKeyMaps().get(LineReader.EMACS));
    ARROWS.forEach((code, action) -> keys.bind(new Reference(action), code));
    return reader;
  }

  /** In a folder that only its owner can enter, since statements quote what the logs hold. */
  private Optional<Path> historyFile() {
    Map<String, String> environment = terminal.environment();
    String state = environment.getOrDefault("XDG_STATE_HOME", "");
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    Path base = state.isEmpty() ? Path.of(home, ".local", "state") : Path.of(state);
    try {
      Path folder = Files.createDirectories(base.resolve("logshelf"));
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      return Optional.of(folder.resolve("sql-history"));
    } catch (IOException | UnsupportedOperationException e) {
      terminal.status("Note: history is not saved, because " + base + " cannot be written");
      return Optional.empty();
    }
  }
}
