package io.logshelf.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.text.TerminalText;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.Map;

/**
 * All that a command knows of its surroundings. Rows go to {@code out}, and everything else to
 * {@code err}. Tests give their own.
 *
 * @param out not buffered; the process's own throws {@link OutputClosedException} once nobody reads
 */
public record Terminal(
    InputStream in,
    OutputStream out,
    PrintStream err,
    Screen screen,
    Map<String, String> environment,
    Clock clock) {

  /** The process's own streams, in UTF-8 whatever the locale. */
  public static Terminal system() {
    return new Terminal(
        System.in,
        new StandardOutput(),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        new SystemScreen(System.getenv()),
        System.getenv(),
        Clock.systemUTC());
  }

  /** Prints text that is already safe to standard output, in one write. */
  public void print(CharSequence text) {
    try {
      out.write(text.toString().getBytes(UTF_8));
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Prints a message of one or more lines to standard error. It may hold users' text. */
  public void status(String message) {
    for (String line : message.split("\n", -1)) {
      err.println(TerminalText.escape(line));
    }
  }

  /** A line on standard error that work in progress rewrites; it shows only on a screen. */
  public Progress progress() {
    return new Progress(this);
  }

  /** Colours for standard output: none in a pipe, or where the user has asked for none. */
  public Colours colours() {
    boolean wanted =
        environment.getOrDefault("NO_COLOR", "").isEmpty()
            && !"dumb".equals(environment.get("TERM"));
    return wanted && screen.showsOutput() ? Colours.ON : Colours.OFF;
  }
}
