package io.logshelf.catalog;

import io.logshelf.catalog.index.IndexView;
import io.logshelf.catalog.moves.Layout;
import io.logshelf.catalog.moves.LocalFolders;
import io.logshelf.catalog.moves.StagedName;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Parallel;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.storage.StoredObject;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds tables' files on storage, wherever their moves have got to. */
public final class TableFiles {
  private final Catalog catalog;
  private final Storage storage;
  private final Layout layout;

  TableFiles(Catalog catalog) {
    this.catalog = catalog;
    this.storage = catalog.storage();
    this.layout = catalog.layout();
  }

  /** Whether the table of a remote warehouse lies in a local folder that this machine lacks. */
  public boolean areOnAnotherMachine(Table table) {
    return new LocalFolders(storage, layout).isOnAnotherMachine(table);
  }

  /** Where the file is now: in its folder, still in staging, or already in the trash. */
  public Location locate(DataFile file) {
    return require(file).location();
  }

  /** The same, with its size and time; empty if the file is lost. */
  public Optional<StoredObject> find(DataFile file) {
    try {
      for (Location place : layout.places(file)) {
        Optional<StoredObject> found = storage.stat(place);
        if (found.isPresent()) {
          return found;
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      throw new StorageException("read " + layout.published(file), e);
    }
  }

  private StoredObject require(DataFile file) {
    return find(file).orElseThrow(() -> lost(file));
  }

  LogshelfException lost(DataFile file) {
    return new LogshelfException(
        "%s is in the catalog, but not on storage. Restore it; 'logshelf catalog verify' names all that are missing"
            .formatted(layout.published(file)));
  }

  /**
   * Makes the files readable on local disk. Remote ones are fetched in parallel, and kept in the
   * cache.
   *
   * @param checkCancelled runs before each fetch, on any thread, and may throw
   */
  public ReadableFiles readable(List<DataFile> files, Runnable checkCancelled) {
    return localize(files, checkCancelled, Fetch::andKeep);
  }

  /** The same for files that will not be read again, and so should not push others out. */
  public ReadableFiles readableOnce(List<DataFile> files, Runnable checkCancelled) {
    return localize(files, checkCancelled, Fetch::once);
  }

  /** Whether reading the file takes a copy. Only a local warehouse has links to keep names by. */
  public boolean needsCopy(DataFile file) {
    return !layout.published(file).isLocal()
        || (!layout.warehouse().isLocal() && file.addedIn() != DataFile.UNREGISTERED);
  }

  /** The files, in order, in groups whose copies fit the cache, or are those of a single file. */
  public List<List<DataFile>> batches(List<DataFile> files) {
    List<List<DataFile>> batches = new ArrayList<>();
    long bytes = 0;
    for (DataFile file : files) {
      long size = needsCopy(file) ? file.content().sizeBytes() : 0;
      if (batches.isEmpty() || (size > 0 && bytes + size > catalog.context().cacheBytes())) {
        batches.add(new ArrayList<>());
        bytes = 0;
      }
      batches.get(batches.size() - 1).add(file);
      bytes += size;
    }
    return batches;
  }

  private ReadableFiles localize(
      List<DataFile> files, Runnable checkCancelled, Consumer<Fetch> how) {
    List<Path> paths = new ArrayList<>(files.size());
    List<Fetch> fetches = new ArrayList<>();
    FileCache.Lease lease = null;
    boolean done = false;
    try {
      for (DataFile file : files) {
        if (needsCopy(file)) {
          lease = lease != null ? lease : new FileCache(catalog.context()).lease();
          Path name = lease.name(paths.size());
          fetches.add(new Fetch(catalog, lease, file, name));
          paths.add(name);
        } else {
          paths.add(steadyName(file).toPath());
        }
      }
      if (lease != null) {
        Parallel.forEach(
            fetches,
            fetch -> {
              checkCancelled.run();
              how.accept(fetch);
            });
      }
      done = true;
      return new ReadableFiles(paths, lease);
    } catch (IOException e) {
      throw new StorageException("write in " + catalog.cacheFolder(), e);
    } finally {
      if (!done && lease != null) {
        lease.close();
      }
    }
  }

  private Location steadyName(DataFile file) {
    if (file.addedIn() == DataFile.UNREGISTERED) {
      return layout.published(file);
    }
    StoredObject found = require(file);
    try {
      // A link that a copy of the warehouse has separated from its file must not hide a change.
      Optional<StoredObject> link = storage.stat(layout.link(file));
      boolean same = link.isPresent() && link.get().sizeBytes() == found.sizeBytes();
      return (same ? link.get() : found).location();
    } catch (IOException e) {
      throw new StorageException("read " + layout.link(file), e);
    }
  }

  /** The files that lie in a partition's folder, other than those that Hive passes over. */
  public List<DataFile> list(Table table, Partition partition) {
    Location folder = layout.warehouse().resolve(partition.folder());
    List<DataFile> files = new ArrayList<>();
    try {
      for (StoredObject file : storage.list(folder)) {
        if (!file.isFolder() && !file.isHidden()) {
          files.add(
              new DataFile(
                  partition.key(),
                  layout.warehouse().relativize(file.location()),
                  FileContent.unread(file.sizeBytes()),
                  DataFile.UNREGISTERED,
                  file.modifiedAt(),
                  file.modifiedAt()));
        }
      }
    } catch (IOException e) {
      throw new StorageException("list " + folder + " of table " + table.name(), e);
    }
    return files;
  }

  /**
   * The files in a partition's folder that may be adopted: those that the view does not have, or
   * has with another size or time. A name that we made for the table is never among them, because
   * such a file is either registered or on its way to the trash.
   */
  public List<DataFile> listFound(CatalogView view, Table table, Partition partition) {
    List<DataFile> files = list(table, partition);
    files.removeIf(
        file ->
            StagedName.isOf(table, file.name())
                || view.file(table, partition.key(), file.name())
                    .filter(known -> known.content().sizeBytes() == file.content().sizeBytes())
                    .filter(known -> file.addedAt().equals(known.foundModifiedAt()))
                    .isPresent());
    return files;
  }

  /** Where files may still lie that a commit has removed, until its moves are finished. */
  public Set<Location> leaving() {
    try (IndexView view = catalog.view()) {
      return view.pendingMoves().stream()
          .flatMap(moves -> moves.files().stream())
          .filter(move -> move.action().discards())
          .map(move -> layout.published(move.file()))
          .collect(Collectors.toSet());
    }
  }

  /** Finishes the moves that a crash has left, so that the folders agree with the catalog. */
  public void finishMoves() {
    catalog.committer().finishMoves();
  }
}
