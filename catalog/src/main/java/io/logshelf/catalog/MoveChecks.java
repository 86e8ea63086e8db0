package io.logshelf.catalog;

import io.logshelf.catalog.journal.FileMove;
import io.logshelf.catalog.moves.Layout;
import io.logshelf.catalog.moves.LocalFolders;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Parallel;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.storage.StoredObject;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Looks at storage for one entry, so that any process can later carry out its moves safely. */
final class MoveChecks {
  private final Storage storage;
  private final Layout layout;
  private final LocalFolders localFolders;
  private final Set<Location> foldersHere = new HashSet<>();

  MoveChecks(Storage storage, Layout layout) {
    this.storage = storage;
    this.layout = layout;
    this.localFolders = new LocalFolders(storage, layout);
  }

  /** The entry makes that folder, unless it lies in a table that is on another machine. */
  void making(Table table, String path) {
    Location folder = layout.warehouse().resolve(path);
    Location tableFolder = layout.warehouse().resolve(table.location());
    if (tableFolder.contains(folder)) {
      requireHere(table, tableFolder);
    }
    foldersHere.add(folder);
  }

  /** The entry makes the folder of a new table. */
  void creating(Table table) {
    foldersHere.add(layout.warehouse().resolve(table.location()));
  }

  /** Rejects the move of a file that belongs on another machine's disk. */
  void moving(Table table, DataFile file) {
    if (!layout.warehouse().isLocal()) {
      requireHere(table, localFolders.homeOf(table, layout.published(file)));
    }
  }

  private void requireHere(Table table, Location folder) {
    if (foldersHere.add(folder) && localFolders.isOnAnotherMachine(folder)) {
      throw new CommitRejectedException(
          "Table %s has files in %s, which this machine lacks. Use the machine that has that folder or, if it was deleted, make it again"
              .formatted(table.name(), folder));
    }
  }

  /**
   * Gives each adopted file that is discarded its present size and time, which a copy or an edit
   * may have changed. A mover tells it by them from a later file of its name.
   */
  void updateDiscarded(List<FileMove> moves, long version) {
    List<Integer> adopted =
        IntStream.range(0, moves.size())
            .filter(i -> isAdoptedDiscard(moves.get(i), version))
            .boxed()
            .toList();
    try {
      Parallel.forEach(
          adopted,
          i ->
              storage
                  .stat(layout.published(moves.get(i).file()))
                  .filter(now -> !now.isFolder())
                  .ifPresent(now -> moves.set(i, updated(moves.get(i), now))));
    } catch (IOException e) {
      throw new StorageException("look at the files to remove", e);
    }
  }

  /** A file that was only listed, such as LOAD's source, has the entry's own version. */
  private static boolean isAdoptedDiscard(FileMove move, long version) {
    return move.action().discards() && move.file().wasFound() && move.file().addedIn() < version;
  }

  private static FileMove updated(FileMove move, StoredObject now) {
    DataFile file = move.file();
    return new FileMove(
        move.action(),
        move.table(),
        new DataFile(
            file.partition(),
            file.path(),
            FileContent.unread(now.sizeBytes()),
            file.addedIn(),
            file.addedAt(),
            now.modifiedAt()));
  }
}
