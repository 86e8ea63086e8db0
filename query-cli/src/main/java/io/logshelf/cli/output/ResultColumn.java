package io.logshelf.cli.output;

/** A column of a printed result. */
public record ResultColumn(String name, Kind kind) {
  /** What a column's text stands for, which decides its alignment and quoting. */
  public enum Kind {
    TEXT,
    NUMBER,
    /** A boolean, or an array, map or struct: the text is valid JSON. */
    JSON
  }

  public static ResultColumn text(String name) {
    return new ResultColumn(name, Kind.TEXT);
  }

  public static ResultColumn number(String name) {
    return new ResultColumn(name, Kind.NUMBER);
  }

  public static ResultColumn bool(String name) {
    return new ResultColumn(name, Kind.JSON);
  }
}
