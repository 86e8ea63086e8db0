package io.logshelf.catalog.moves;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.journal.FileMove;
import io.logshelf.catalog.journal.FileMove.Action;
import io.logshelf.catalog.journal.Moves;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Parallel;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.storage.StoredObject;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.TerminalText;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One round of carrying out pending moves. Several processes may do the same ones at once, or days
 * late: a file only moves forward, so a move whose source is gone has nothing left to do.
 *
 * <p>Removals come first, and nothing is published into a folder from which a removal failed. Other
 * engines may thus miss rows for a moment, but never see one twice.
 *
 * <p>Only the process that wrote an entry knows that a local path means its own disk. Any other
 * goes by {@link LocalFolders}.
 */
public final class Mover {
  private static final Logger LOG = LoggerFactory.getLogger(Mover.class);

  /** What S3 deletes in one request, and so the most that a crash leaves in two places. */
  private static final int MOVES_PER_BATCH = 1000;

  private final Storage storage;
  private final Layout layout;
  private final LocalFolders localFolders;
  private final Supplier<CatalogView> newest;
  private final Set<Location> blockedFolders = ConcurrentHashMap.newKeySet();
  private final Set<Location> changedFolders = ConcurrentHashMap.newKeySet();
  private final Set<IOException> failures = ConcurrentHashMap.newKeySet();

  /** Each costs a look at the journal, and a table keeps its location. */
  private final Map<UUID, Optional<Table>> tables = new ConcurrentHashMap<>();

  /** Whether this process has just written the entry in hand. */
  private boolean wroteEntry;

  /** The supplier reads the journal again. */
  public Mover(Storage storage, Layout layout, Supplier<CatalogView> newest) {
    this.storage = storage;
    this.layout = layout;
    this.localFolders = new LocalFolders(storage, layout);
    this.newest = newest;
  }

  /** What must be done before an entry is written. */
  public void prepare(Moves moves) {
    new FolderChanges(storage, layout).make(moves, localFolders::isAmbiguous);
  }

  /** Carries out one entry's moves. Returns whether all are done and durable, or logs why not. */
  public boolean finish(Moves moves) {
    wroteEntry = true;
    return carryOut(moves);
  }

  /** The same for moves that another process has begun, and most likely finished. */
  public boolean finishRest(Moves moves) {
    wroteEntry = false;
    return carryOut(moves);
  }

  private interface Beginning {
    /** As {@link Storage#beginMove}. */
    boolean begin(FileMove move, Location source) throws IOException;
  }

  /**
   * A listing of each folder costs less than trying each move. Staging first: files go that way.
   */
  private Predicate<FileMove> undone(Moves moves) throws IOException {
    Set<Location> present = ConcurrentHashMap.newKeySet();
    Parallel.Step<Location> list =
        folder -> storage.list(folder).forEach(file -> present.add(file.location()));
    if (!moves.files().isEmpty()) {
      list.run(layout.stagingFolder());
    }
    Parallel.forEach(
        select(moves, Action::discards).stream()
            .map(move -> layout.published(move.file()).parent())
            .filter(folder -> !folder.isLocal())
            .collect(Collectors.toSet()),
        list);
    return move -> {
      Location published = layout.published(move.file());
      return present.contains(staged(move))
          || (move.action().discards() && (published.isLocal() || present.contains(published)));
    };
  }

  private boolean carryOut(Moves moves) {
    failures.clear();
    changedFolders.clear();
    try {
      Predicate<FileMove> undone =
          wroteEntry || layout.warehouse().isLocal() ? move -> true : undone(moves);
      discard(select(moves, Action::discards).stream().filter(undone).toList());
      List<FileMove> published = select(moves, Action::publishes);
      moveAll(published.stream().filter(undone).toList(), this::staged, this::publish);
      takeBackOutdated(published);
      forEach(select(moves, action -> action == Action.LINK), this::link);
      new FolderChanges(storage, layout).apply(moves, folder -> !mayBeAnotherDisk(folder));
      Parallel.forEach(changedFolders, storage::sync);
    } catch (IOException e) {
      failures.add(e);
    }
    if (!failures.isEmpty()) {
      LOG.warn(
          "Cannot move the files of journal entry {}: {}. They are safe, and the next commit tries again",
          moves.version(),
          StorageException.reason(failures.iterator().next()));
    }
    return failures.isEmpty();
  }

  private boolean mayBeAnotherDisk(Location place) {
    return !wroteEntry && localFolders.isAmbiguous(place);
  }

  private static List<FileMove> select(Moves moves, Predicate<Action> wanted) {
    return moves.files().stream().filter(move -> wanted.test(move.action())).toList();
  }

  private void forEach(List<FileMove> moves, Parallel.Step<FileMove> step) throws IOException {
    Parallel.Step<FileMove> guarded =
        move -> {
          try {
            step.run(move);
          } catch (IOException e) {
            failures.add(e);
            blockedFolders.add(layout.published(move.file()).parent());
          }
        };
    if (layout.warehouse().isLocal()
        && moves.stream().allMatch(move -> layout.published(move.file()).isLocal())) {
      for (FileMove move : moves) {
        guarded.run(move);
      }
    } else {
      Parallel.forEach(moves, guarded);
    }
  }

  /** Begins the moves, and deletes the sources that they leave a batch at a time. */
  private void moveAll(List<FileMove> moves, Function<FileMove, Location> sourceOf, Beginning step)
      throws IOException {
    for (int from = 0; from < moves.size(); from += MOVES_PER_BATCH) {
      Queue<FileMove> copied = new ConcurrentLinkedQueue<>();
      forEach(
          moves.subList(from, Math.min(moves.size(), from + MOVES_PER_BATCH)),
          move -> {
            if (step.begin(move, sourceOf.apply(move))) {
              copied.add(move);
            }
          });
      try {
        storage.deleteAll(copied.stream().map(sourceOf).toList());
      } catch (IOException someHaveStayed) {
        // So that only their folders are blocked.
        forEach(List.copyOf(copied), move -> storage.delete(sourceOf.apply(move)));
      }
    }
  }

  private Location staged(FileMove move) {
    return layout.staged(move.file().name());
  }

  private void discard(List<FileMove> moves) throws IOException {
    moveAll(
        moves.stream().filter(move -> move.action() == Action.DISCARD_UNPUBLISHED).toList(),
        this::staged,
        this::trash);
    // Even those that were still staged: a copy that was not followed by its delete leaves both.
    moveAll(moves, move -> layout.published(move.file()), this::trash);
  }

  private boolean trash(FileMove move, Location source) throws IOException {
    DataFile file = move.file();
    boolean copied = false;
    if (mayBeAnotherDisk(source) && !storage.hasFile(layout.trashed(file))) {
      requireOnThisMachine(move);
    }
    if (!file.wasFound()) {
      copied = storage.beginMove(source, layout.trashed(file));
    } else if (isStillThere(file)) {
      // At once: by the end of the batch, its name may be another file's.
      storage.move(source, layout.trashed(file));
    } else {
      return false;
    }
    noteChanged(layout.published(file).parent());
    return copied;
  }

  /** Someone may have put another file under the name of one that was found. */
  private boolean isStillThere(DataFile found) throws IOException {
    Optional<StoredObject> now = storage.stat(layout.published(found));
    if (now.isEmpty()) {
      return false;
    }
    boolean same =
        now.get().sizeBytes() == found.content().sizeBytes()
            && now.get().modifiedAt().equals(found.foundModifiedAt());
    if (!same && !storage.hasFile(layout.trashed(found))) {
      LOG.warn(
          "{} has changed since it was listed, and is left where it is",
          TerminalText.escape(now.get().location().toString()));
    }
    return same;
  }

  private boolean publish(FileMove move, Location source) throws IOException {
    Location target = layout.published(move.file());
    if (mayBeAnotherDisk(target)) {
      requireOnThisMachine(move);
    }
    if (blockedFolders.contains(target.parent())) {
      throw new IOException("an earlier move in " + target.parent() + " has failed");
    }
    boolean copied = storage.beginMove(source, target);
    if (layout.warehouse().isLocal() && !target.isLocal()) {
      // It would keep the whole file on this disk.
      storage.delete(layout.link(move.file()));
    }
    noteChanged(target.parent());
    return copied;
  }

  private void requireOnThisMachine(FileMove move) throws IOException {
    Location target = layout.published(move.file());
    Location home =
        tables
            .computeIfAbsent(move.table(), this::readTable)
            .map(table -> localFolders.homeOf(table, target))
            .orElse(target.parent());
    if (localFolders.isOnAnotherMachine(home)) {
      throw new IOException("they wait for a machine that has the folder " + home);
    }
  }

  private Optional<Table> readTable(UUID id) {
    try (CatalogView view = newest.get()) {
      return view.table(id);
    }
  }

  /** A copy can land after a later entry has removed its file, and another process has looked. */
  private void takeBackOutdated(List<FileMove> published) throws IOException {
    List<FileMove> copied = new ArrayList<>();
    for (FileMove move : published) {
      if (move.action() == Action.PUBLISH
          && !storage.movesAtomically(layout.stagingFolder(), layout.published(move.file()))) {
        copied.add(move);
      }
    }
    if (copied.isEmpty()) {
      return;
    }
    try (CatalogView view = newest.get()) {
      copied.removeIf(
          move ->
              view.table(move.table())
                  .filter(table -> view.isLive(table, move.file()))
                  .isPresent());
    }
    discard(copied);
  }

  private void link(FileMove move) throws IOException {
    try {
      storage.link(layout.published(move.file()), layout.link(move.file()));
    } catch (NoSuchFileException gone) {
      // A later entry, or a person, has removed it.
    }
  }

  /** A move may have made the folder, so those above it within the warehouse count too. */
  private void noteChanged(Location folder) {
    if (folder.isLocal()
        && changedFolders.add(folder)
        && layout.warehouse().contains(folder.parent())) {
      noteChanged(folder.parent());
    }
  }
}
