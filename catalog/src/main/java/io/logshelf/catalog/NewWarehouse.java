package io.logshelf.catalog;

import io.logshelf.catalog.journal.Journal;
import io.logshelf.catalog.moves.Layout;
import io.logshelf.catalog.moves.StagedName;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.storage.StoredObject;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * Tells a new warehouse from one that has lost its journal. Taking the second for the first would
 * store a whole topic again beside the files that hold it.
 */
final class NewWarehouse {
  /** Bounds the search where the warehouse is some large folder with no tables in it. */
  private static final int MAX_LISTINGS = 500;

  private NewWarehouse() {}

  /** Throws if a warehouse in which no entry was found holds table files. */
  static void require(Storage storage, Layout layout, Journal journal) {
    try {
      Optional<Location> file = findTableFile(storage, layout.warehouse());
      // Another process may have made the first commit since we looked.
      if (file.isPresent() && journal.lastListed() == 0) {
        throw new LogshelfException(
            "%s holds table files, such as %s, but no journal in %s. Restore that folder from a backup, run 'logshelf catalog rebuild', or name another folder with --warehouse"
                .formatted(
                    layout.warehouse(),
                    layout.warehouse().relativize(file.get()),
                    layout.ownFolder().name()));
      }
    } catch (IOException e) {
      throw new StorageException("read the warehouse " + layout.warehouse(), e);
    }
  }

  private static Optional<Location> findTableFile(Storage storage, Location warehouse)
      throws IOException {
    Deque<Location> folders = new ArrayDeque<>();
    folders.push(warehouse);
    for (int listings = 0; listings < MAX_LISTINGS && !folders.isEmpty(); listings++) {
      Location folder = folders.pop();
      try {
        for (StoredObject found : storage.list(folder)) {
          String name = found.location().name();
          if (found.isHidden()) {
            continue;
          }
          if (found.isFolder()) {
            folders.push(found.location());
          } else if (StagedName.parse(name).isPresent()
              || (name.endsWith(".parquet") && folder.name().contains("="))) {
            return Optional.of(found.location());
          }
        }
      } catch (AccessDeniedException notOurs) {
        // Such as lost+found, at the root of a volume.
      }
    }
    return Optional.empty();
  }
}
