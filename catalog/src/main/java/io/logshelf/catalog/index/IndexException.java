package io.logshelf.catalog.index;

import io.logshelf.catalog.LogshelfException;
import java.nio.file.Path;

/** The local index failed. The journal is unharmed, and a new index can be built from it. */
final class IndexException extends LogshelfException {
  private static final long serialVersionUID = 1L;

  IndexException(Path folder, String reason, Exception cause) {
    super(
        "Cannot use the catalog's index in %s: %s. Set XDG_CACHE_HOME to a writable local folder with free space"
            .formatted(folder, reason),
        cause);
  }
}
