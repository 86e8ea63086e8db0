package io.logshelf.cli.terminal;

import io.logshelf.catalog.LogshelfException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;

/** Turns any failure into one message, with a stack trace only under {@code --debug}. */
public final class Failures {
  private Failures() {}

  public static void report(Terminal terminal, Throwable failure) {
    terminal.status("error: " + describe(failure));
    if (Logging.isDebug()) {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      terminal.status(trace.toString().replace("\t", "    ").stripTrailing());
    }
  }

  public static String describe(Throwable failure) {
    if (failure instanceof LogshelfException || failure instanceof InvalidPathException) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + ": no such file or folder";
    }
    if (failure instanceof AccessDeniedException denied) {
      return denied.getFile() + ": permission denied";
    }
    if (failure instanceof OutOfMemoryError) {
      return "Out of memory; give Java more, as in LOGSHELF_OPTS=-Xmx4g";
    }
    Throwable cause = failure.getCause();
    if (cause != null
        && (failure instanceof UncheckedIOException || cause instanceof LogshelfException)) {
      return describe(cause);
    }
    if (failure instanceof IOException && failure.getMessage() != null) {
      return failure.getMessage();
    }
    return failure + "\nThis looks like a bug in logshelf. Run again with --debug for the details.";
  }
}
