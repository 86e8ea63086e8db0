package io.logshelf.catalog.moves;

import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.table.Table;
import java.io.IOException;

/**
 * A remote warehouse is shared between machines, but a local path in it means the disk of only
 * some: those that have its folder. So such a folder is made before its entry is written, and by no
 * other process.
 */
public record LocalFolders(Storage storage, Layout layout) {
  /** Whether it may mean another machine's disk. */
  public boolean isAmbiguous(Location place) {
    return place.isLocal() && !layout.warehouse().isLocal();
  }

  /** The folder that tells whose a file is: its table's or, if it lies elsewhere, its own. */
  public Location homeOf(Table table, Location file) {
    Location folder = layout.warehouse().resolve(table.location());
    return folder.contains(file) ? folder : file.parent();
  }

  public boolean isOnAnotherMachine(Table table) {
    return isOnAnotherMachine(layout.warehouse().resolve(table.location()));
  }

  public boolean isOnAnotherMachine(Location folder) {
    try {
      return isAmbiguous(folder) && storage.stat(folder).isEmpty();
    } catch (IOException e) {
      throw new StorageException("read " + folder, e);
    }
  }
}
