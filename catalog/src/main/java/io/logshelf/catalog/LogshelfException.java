package io.logshelf.catalog;

import org.jspecify.annotations.Nullable;

/**
 * A failure that the user can act on. Its message names the place, the value and the fix, and is
 * shown as it is, without a stack trace.
 */
public class LogshelfException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public LogshelfException(String message) {
    super(message);
  }

  public LogshelfException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
