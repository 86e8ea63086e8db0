package io.logshelf.cli.terminal;

/** Colours text that is already safe to print, or leaves it plain. */
public enum Colours {
  ON,
  OFF;

  public String bold(String text) {
    return paint("1", text);
  }

  public String dim(String text) {
    return paint("2", text);
  }

  public String highlight(String text) {
    return paint("1;7", text);
  }

  public String red(String text) {
    return paint("31", text);
  }

  public String green(String text) {
    return paint("32", text);
  }

  public String yellow(String text) {
    return paint("33", text);
  }

  public String cyan(String text) {
    return paint("36", text);
  }

  private String paint(String code, String text) {
    return this == ON && !text.isEmpty() ? "\033[" + code + "m" + text + "\033[0m" : text;
  }
}
