package io.logshelf.cli.syntax;

import io.logshelf.catalog.LogshelfException;

/** An error whose message already shows its place in a statement: see {@link SqlText#errorAt}. */
public final class SqlException extends LogshelfException {
  private static final long serialVersionUID = 1L;

  private final int line;

  SqlException(int line, String message) {
    super(message);
    this.line = line;
  }

  public int line() {
    return line;
  }
}
