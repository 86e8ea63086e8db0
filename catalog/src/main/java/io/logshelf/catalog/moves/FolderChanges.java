package io.logshelf.catalog.moves;

import io.logshelf.catalog.journal.Moves;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Parallel;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.storage.StoredObject;
import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;

/** Removes and makes the folders that an entry names, once its files have moved. */
record FolderChanges(Storage storage, Layout layout) {
  /** Empty folders hold no data, so a failure here does not keep the entry pending. */
  void apply(Moves moves, Predicate<Location> wanted) {
    try {
      NavigableMap<Long, Set<Moves.RemovedFolder>> byDepth = new ConcurrentSkipListMap<>();
      Consumer<Moves.RemovedFolder> enqueue =
          folder ->
              byDepth
                  .computeIfAbsent(depthOf(folder), depth -> ConcurrentHashMap.newKeySet())
                  .add(folder);
      moves.removedFolders().stream()
          .filter(folder -> wanted.test(layout.warehouse().resolve(folder.path())))
          .forEach(enqueue);
      while (!byDepth.isEmpty()) {
        Parallel.forEach(
            byDepth.pollLastEntry().getValue(), folder -> remove(folder).ifPresent(enqueue));
      }
    } catch (IOException e) {
      warnOf(e);
    }
    make(moves, wanted);
  }

  void make(Moves moves, Predicate<Location> wanted) {
    try {
      Parallel.forEach(
          moves.madeFolders().stream().map(layout.warehouse()::resolve).filter(wanted).toList(),
          storage::createFolder);
    } catch (IOException e) {
      warnOf(e);
    }
  }

  private static void warnOf(IOException failure) {
    LoggerFactory.getLogger(FolderChanges.class)
        .warn("Cannot make or remove a folder: {}", StorageException.reason(failure));
  }

  private long depthOf(Moves.RemovedFolder folder) {
    return layout.warehouse().resolve(folder.path()).path().chars().filter(c -> c == '/').count();
  }

  /** Returns the parent, if that is to be tried next. */
  private Optional<Moves.RemovedFolder> remove(Moves.RemovedFolder removed) throws IOException {
    Location folder = layout.warehouse().resolve(removed.path());
    Location upTo = layout.warehouse().resolve(removed.upTo());
    if (!storage.deleteFolderIfEmpty(folder)) {
      List<StoredObject> left = storage.list(folder);
      if (left.size() != 1 || !left.get(0).location().name().equals(Layout.SUCCESS_MARKER)) {
        return Optional.empty();
      }
      storage.delete(left.get(0).location());
      storage.deleteFolderIfEmpty(folder);
    }
    return upTo.contains(folder.parent()) && !folder.parent().contains(upTo)
        ? Optional.of(new Moves.RemovedFolder(folder.parent().toString(), removed.upTo()))
        : Optional.empty();
  }
}
