package io.logshelf.cli.terminal;

/** The reader of standard output has gone, as {@code head} does. The command ends, and exits 0. */
public final class OutputClosedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public OutputClosedException(Throwable cause) {
    super("Standard output is closed", cause);
  }
}
