package io.logshelf.cli.terminal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.IOException;
import java.util.Map;

/** The screen that the process was started from, if any. */
final class SystemScreen implements Screen {
  private static final int USUAL_WIDTH = 80;

  private final Map<String, String> environment;
  private volatile int width;

  SystemScreen(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public boolean typesInput() {
    return Descriptor.INPUT.isTerminal();
  }

  @Override
  public boolean showsOutput() {
    return Descriptor.OUTPUT.isTerminal();
  }

  @Override
  public boolean showsErrors() {
    return Descriptor.ERROR.isTerminal();
  }

  @Override
  public int width() {
    if (width == 0) {
      String columns = environment.getOrDefault("COLUMNS", "");
      String text = columns.isEmpty() ? askDevice() : columns;
      width = text.matches("[1-9]\\d{1,3}") ? Integer.parseInt(text) : USUAL_WIDTH;
    }
    return width;
  }

  private static String askDevice() {
    try {
      Process stty =
          new ProcessBuilder("stty", "size")
              .redirectInput(new File("/dev/tty"))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      String rowsAndColumns = new String(stty.getInputStream().readAllBytes(), US_ASCII).strip();
      return rowsAndColumns.substring(rowsAndColumns.indexOf(' ') + 1);
    } catch (IOException noDevice) {
      return "";
    }
  }
}
