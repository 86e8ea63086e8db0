package io.logshelf.catalog;

import org.jspecify.annotations.Nullable;

/**
 * A commit may have been applied, or may yet be. The caller must delete none of its staged files:
 * housekeeping removes them if they turn out to be unregistered.
 */
public final class CommitUnknownException extends LogshelfException {
  private static final long serialVersionUID = 1L;

  public CommitUnknownException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
