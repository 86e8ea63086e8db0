package io.logshelf.catalog;

import io.logshelf.catalog.index.IndexView;
import io.logshelf.catalog.journal.FileMove;
import io.logshelf.catalog.journal.Header;
import io.logshelf.catalog.journal.Journal;
import io.logshelf.catalog.journal.Moves;
import io.logshelf.catalog.journal.Snapshots;
import io.logshelf.catalog.moves.Layout;
import io.logshelf.catalog.moves.StagedName;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.storage.StoredObject;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Clears what would otherwise grow for ever. Any number of processes may run it, and stop at any
 * step.
 */
public final class Housekeeping {
  /** How long the trash, unregistered staged files and journal entries are kept, at least. */
  public static final Duration GRACE = Duration.ofDays(1);

  /** Lets a writer's upkeep come first, and spares most commands a run. */
  private static final Duration LEEWAY = Duration.ofHours(1);

  private static final Duration UNUSED_INDEX_AGE = Duration.ofDays(7);
  private static final int TRASH_FILES_PER_ROUND = 20_000;
  private static final int MIN_ENTRIES_PER_SNAPSHOT = 100;

  /** A large snapshot is written less often: loading this much takes as long as one entry. */
  private static final long SNAPSHOT_BYTES_PER_ENTRY = 50_000;

  /** How many files a run deleted from the trash, and from staging. */
  public record Cleared(int trashFiles, int stagedFiles) {}

  private final Catalog catalog;
  private final Storage storage;
  private final Layout layout;
  private final Journal journal;
  private final Snapshots snapshots;

  Housekeeping(Catalog catalog) {
    this.catalog = catalog;
    this.storage = catalog.storage();
    this.layout = catalog.layout();
    this.journal = catalog.journal();
    this.snapshots = catalog.snapshots();
  }

  /**
   * For a command that has committed since that version and is about to end: whether a run has work
   * to do. It asks only the index.
   */
  public boolean isDue(long sinceVersion) {
    Instant overdue = catalog.clock().instant().minus(GRACE).minus(LEEWAY);
    try (IndexView view = catalog.view()) {
      return view.version() / MIN_ENTRIES_PER_SNAPSHOT > sinceVersion / MIN_ENTRIES_PER_SNAPSHOT
          || view.oldestInTrash().filter(since -> since.isBefore(overdue)).isPresent();
    }
  }

  public Cleared run() {
    catalog.files().finishMoves();
    Instant now = catalog.clock().instant();
    Instant dayAgo = now.minus(GRACE);
    try {
      long dayOldVersion = journal.lastWrittenBy(dayAgo, catalog.lastSeenVersion());
      Cleared cleared = new Cleared(emptyTrash(dayAgo), clearStaging(dayOldVersion));
      writeSnapshotIfDue(dayOldVersion);
      trimJournal(dayOldVersion);
      deleteLeftovers(dayAgo);
      catalog.indexPool().deleteUnusedSince(now.minus(UNUSED_INDEX_AGE));
      return cleared;
    } catch (IOException e) {
      throw new StorageException("tidy " + layout.ownFolder(), e);
    }
  }

  /** In rounds, since after a long stop a whole day's files are due at once. */
  private int emptyTrash(Instant dayAgo) throws IOException {
    int files = 0;
    for (List<Moves> due = dueInTrash(dayAgo); !due.isEmpty(); due = dueInTrash(dayAgo)) {
      files += delete(due);
    }
    return files;
  }

  private List<Moves> dueInTrash(Instant dayAgo) {
    List<Moves> due = new ArrayList<>();
    AtomicInteger files = new AtomicInteger();
    try (IndexView view = catalog.view()) {
      view.forEachInTrash(
          (since, moves) -> {
            if (!since.isAfter(dayAgo) && files.get() < TRASH_FILES_PER_ROUND) {
              due.add(moves);
              files.addAndGet(moves.files().size());
            }
          });
    }
    return due;
  }

  private int delete(List<Moves> expired) throws IOException {
    List<Location> doomed = new ArrayList<>();
    Set<Location> folders = new TreeSet<>(Comparator.comparing(Location::path).reversed());
    int files = 0;
    for (Moves moves : expired) {
      for (FileMove move : moves.files()) {
        DataFile file = move.file();
        if (layout.warehouse().isLocal()) {
          doomed.add(layout.link(file));
        }
        if (move.action().discards()) {
          files++;
          doomed.add(layout.trashed(file));
          addTrashFolders(layout.trashed(file).parent(), folders);
          if (!file.wasFound()) {
            // A copy that was under way when the file was discarded may have landed since.
            doomed.add(layout.published(file));
          }
        }
      }
    }
    storage.deleteAll(doomed);
    for (Location folder : folders) {
      storage.deleteFolderIfEmpty(folder);
    }
    catalog
        .committer()
        .commit(
            "Empty the trash",
            entry -> expired.forEach(moves -> entry.record(to -> to.emptyTrash(moves.version()))));
    return files;
  }

  private void addTrashFolders(Location folder, Set<Location> folders) {
    // On S3 they go with their last file.
    if (!folder.isS3() && !folder.contains(layout.trashFolder()) && folders.add(folder)) {
      addTrashFolders(folder.parent(), folders);
    }
  }

  /** The cut-off is committed first, so that no commit can register a file that we delete. */
  private int clearStaging(long dayOldVersion) throws IOException {
    Map<String, Long> old = new HashMap<>();
    for (StoredObject file : storage.list(layout.stagingFolder())) {
      String name = file.location().name();
      StagedName.parse(name)
          .filter(staged -> staged.version() <= dayOldVersion)
          .ifPresent(staged -> old.put(name, staged.version()));
    }
    if (old.isEmpty()) {
      return 0;
    }
    catalog
        .committer()
        .commit(
            "Cut off abandoned files",
            entry -> {
              if (entry.cutOff() < dayOldVersion) {
                entry.record(to -> to.putCutOff(dayOldVersion));
              }
            });
    try (IndexView view = catalog.view()) {
      long cutOff = view.cutOff();
      old.values().removeIf(version -> version >= cutOff);
      view.pendingMoves()
          .forEach(moves -> moves.files().forEach(move -> old.remove(move.file().name())));
    }
    List<Location> doomed = new ArrayList<>();
    for (String name : old.keySet()) {
      // One that has left staging since the listing was registered, and needs its link.
      if (storage.hasFile(layout.staged(name))) {
        doomed.add(layout.link(name));
        doomed.add(layout.staged(name));
      }
    }
    storage.deleteAll(doomed);
    return doomed.size() / 2;
  }

  private void writeSnapshotIfDue(long dayOldVersion) throws IOException {
    Map.Entry<Long, StoredObject> last = snapshots.list().lastEntry();
    long covered = last == null ? 0 : last.getKey();
    long dueAfter =
        Math.max(
            MIN_ENTRIES_PER_SNAPSHOT,
            last == null ? 0 : last.getValue().sizeBytes() / SNAPSHOT_BYTES_PER_ENTRY);
    try (IndexView view = catalog.viewAsKnown()) {
      if (view.version() - covered >= dueAfter || covered < dayOldVersion) {
        Optional<Header> header = journal.header(view.version());
        if (header.isPresent() && header.get().id().equals(view.head().id())) {
          snapshots.write(header.get(), view::copyTo);
        }
      }
    }
  }

  /** Keeps two snapshots and the entries since the older, so that one may be damaged. */
  private void trimJournal(long dayOldVersion) throws IOException {
    NavigableMap<Long, StoredObject> all = snapshots.list();
    Long older = all.isEmpty() ? null : all.lowerKey(all.lastKey());
    if (older != null) {
      journal.trimThrough(Math.min(dayOldVersion, older - 1));
      snapshots.deleteBelow(older);
    }
  }

  /** What a crash has left of a file that was being written. */
  private void deleteLeftovers(Instant dayAgo) throws IOException {
    List<StoredObject> files =
        new ArrayList<>(storage.list(Location.of(catalog.context().scratchFolder())));
    // DuckDB spills into folders.
    List<Location> folders =
        files.stream()
            .filter(found -> found.isFolder() && !found.modifiedAt().isAfter(dayAgo))
            .map(StoredObject::location)
            .toList();
    for (Location folder : folders) {
      files.addAll(storage.list(folder));
    }
    for (Location folder : List.of(journal.folder(), snapshots.folder())) {
      storage.list(folder).stream().filter(StoredObject::isHidden).forEach(files::add);
    }
    files.removeIf(file -> file.isFolder() || file.modifiedAt().isAfter(dayAgo));
    storage.deleteAll(files.stream().map(StoredObject::location).toList());
    for (Location folder : folders) {
      storage.deleteFolderIfEmpty(folder);
    }
  }
}
