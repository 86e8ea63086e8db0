package io.logshelf.catalog;

/** Something that a commit assumed no longer holds. Nothing of it was applied, or ever will be. */
public final class CommitRejectedException extends LogshelfException {
  private static final long serialVersionUID = 1L;

  public CommitRejectedException(String message) {
    super(message);
  }
}
