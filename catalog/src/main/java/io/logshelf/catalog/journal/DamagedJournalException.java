package io.logshelf.catalog.journal;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.storage.Location;

/** A file of the journal is missing or not as it was written. Only repair helps. */
public final class DamagedJournalException extends LogshelfException {
  private static final long serialVersionUID = 1L;

  public DamagedJournalException(Location file, String fault) {
    super(
        "The journal is damaged: %s %s. No data file was touched. Restore it from a backup, or run 'logshelf catalog rebuild'"
            .formatted(file, fault));
  }
}
