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
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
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
 */
public final class Mover {
  private static final Logger LOG = LoggerFactory.getLogger(Mover.class);

  /** What S3 deletes in one request, and so the most that a crash leaves in two places. */
  private static final int MOVES_PER_BATCH = 1000;

  private final Storage storage;
  private final Layout layout;
  private final Supplier<CatalogView> newest;
  private final Set<Location> blockedFolders = ConcurrentHashMap.newKeySet();
  private final Set<Location> changedFolders = ConcurrentHashMap.newKeySet();
  private final Set<IOException> failures = ConcurrentHashMap.newKeySet();

  /** The supplier reads the journal again. */
  public Mover(Storage storage, Layout layout, Supplier<CatalogView> newest) {
    this.storage = storage;
    this.layout = layout;
    this.newest = newest;
  }

  /** Carries out one entry's moves. Returns whether all are done and durable, or logs why not. */
  public boolean finish(Moves moves) {
    return finish(moves, () -> move -> true);
  }

  /** The same for moves that another process has begun, and most likely finished. */
  public boolean finishRest(Moves moves) {
    return finish(moves, () -> layout.warehouse().isLocal() ? move -> true : undone(moves));
  }

  private interface Beginning {
    /** As {@link Storage#beginMove}. */
    boolean begin(DataFile file, Location source) throws IOException;
  }

  private interface Survey {
    Predicate<FileMove> undone() throws IOException;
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
            .collect(Collectors.toSet()),
        list);
    return move ->
        present.contains(staged(move))
            || (move.action().discards() && present.contains(layout.published(move.file())));
  }

  private boolean finish(Moves moves, Survey survey) {
    failures.clear();
    changedFolders.clear();
    try {
      Predicate<FileMove> undone = survey.undone();
      discard(select(moves, Action::discards).stream().filter(undone).toList());
      List<FileMove> published = select(moves, Action::publishes);
      moveAll(published.stream().filter(undone).toList(), this::staged, this::publish);
      takeBackOutdated(published);
      forEach(select(moves, action -> action == Action.LINK), this::link);
      changeFolders(moves);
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
            if (step.begin(move.file(), sourceOf.apply(move))) {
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

  private boolean trash(DataFile file, Location source) throws IOException {
    boolean copied = false;
    if (!file.wasFound()) {
      copied = storage.beginMove(source, layout.trashed(file));
    } else if (isUnchanged(file)) {
      // At once: by the end of the batch, its name may be another file's.
      storage.move(source, layout.trashed(file));
    } else {
      return false;
    }
    noteChanged(layout.published(file).parent());
    return copied;
  }

  /** Someone may have put another file under the name of one that was found. */
  private boolean isUnchanged(DataFile found) throws IOException {
    Optional<StoredObject> now = storage.stat(layout.published(found));
    if (now.isEmpty()) {
      return false;
    }
    boolean same =
        now.get().sizeBytes() == found.content().sizeBytes()
            && now.get().modifiedAt().equals(found.foundModifiedAt());
    return same || !storage.hasFile(layout.trashed(found));
  }

  private boolean publish(DataFile file, Location source) throws IOException {
    Location target = layout.published(file);
    if (blockedFolders.contains(target.parent())) {
      throw new IOException("an earlier move in " + target.parent() + " has failed");
    }
    boolean copied = storage.beginMove(source, target);
    if (layout.warehouse().isLocal() && !target.isLocal()) {
      // It would keep the whole file on this disk.
      storage.delete(layout.link(file));
    }
    noteChanged(target.parent());
    return copied;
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

  /** Empty folders hold no data, so a failure here does not keep the entry pending. */
  private void changeFolders(Moves moves) {
    try {
      NavigableMap<Long, Set<Moves.RemovedFolder>> byDepth = new ConcurrentSkipListMap<>();
      Consumer<Moves.RemovedFolder> enqueue =
          folder ->
              byDepth
                  .computeIfAbsent(depthOf(folder), depth -> ConcurrentHashMap.newKeySet())
                  .add(folder);
      moves.removedFolders().forEach(enqueue);
      while (!byDepth.isEmpty()) {
        Parallel.forEach(
            byDepth.pollLastEntry().getValue(), folder -> remove(folder).ifPresent(enqueue));
      }
      Parallel.forEach(
          moves.madeFolders(), path -> storage.createFolder(layout.warehouse().resolve(path)));
    } catch (IOException e) {
      LOG.warn("Cannot make or remove a folder: {}", StorageException.reason(e));
    }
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

  /** A move may have made the folder, so those above it within the warehouse count too. */
  private void noteChanged(Location folder) {
    if (folder.isLocal()
        && changedFolders.add(folder)
        && layout.warehouse().contains(folder.parent())) {
      noteChanged(folder.parent());
    }
  }
}
