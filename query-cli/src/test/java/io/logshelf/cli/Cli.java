package io.logshelf.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.cli.terminal.Screen;
import io.logshelf.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs command lines in this process, with a warehouse and a cache in a folder of the test's. */
public final class Cli {
  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();
  private Screen screen = Screen.NONE;
  private Clock clock = Clock.systemUTC();
  private String input = "";

  /** What a command left behind. */
  public record Result(int exitCode, String out, String err) {
    /** The lines of standard output of a command that must have succeeded. */
    public List<String> lines() {
      if (exitCode != 0) {
        throw new AssertionError("Exit code " + exitCode + ": " + err);
      }
      return out.lines().toList();
    }
  }

  public Cli(Path folder) {
    this.folder = folder;
    environment.put("LOGSHELF_WAREHOUSE", warehouse().toString());
    environment.put("XDG_CACHE_HOME", folder.resolve("cache").toString());
  }

  public Path warehouse() {
    return folder.resolve("warehouse");
  }

  public Cli withVariable(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Cli withInput(String text) {
    input = text;
    return this;
  }

  public Cli withClock(Clock newClock) {
    clock = newClock;
    return this;
  }

  public Cli onScreen(int width) {
    screen = new Screen.Fixed(true, width);
    return this;
  }

  public Result run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            out,
            new PrintStream(err, true, UTF_8),
            screen,
            Map.copyOf(environment),
            clock);
    int exitCode = Main.run(terminal, arguments);
    return new Result(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }
}
