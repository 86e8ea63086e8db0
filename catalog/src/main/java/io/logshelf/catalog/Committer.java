package io.logshelf.catalog;

import io.logshelf.catalog.index.Index;
import io.logshelf.catalog.index.IndexView;
import io.logshelf.catalog.index.Records;
import io.logshelf.catalog.journal.Entry;
import io.logshelf.catalog.journal.Moves;
import io.logshelf.catalog.moves.Mover;
import io.logshelf.catalog.storage.StorageException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * Writes entries and finishes their moves. This process's commits take turns here; those of several
 * processes race for the next number.
 */
final class Committer {
  /** The description of an entry that only marks moves as done. */
  private static final String BOOKKEEPING = "";

  private static final long MAX_BACKOFF_NANOS = 20_000_000;

  private final Catalog catalog;
  private final Index index;
  private final PartitionFolders folders;

  /** Pending moves that this process has finished, by version; its next entry says so. */
  private final Map<Long, Moves> finished = new HashMap<>();

  Committer(Catalog catalog, Index index) {
    this.catalog = catalog;
    this.index = index;
    this.folders = new PartitionFolders(catalog.storage(), catalog.location());
  }

  synchronized long commit(String description, Consumer<EntryBuilder> work) {
    long version = write(description, work);
    try {
      // Others would otherwise repeat our moves, perhaps after a person has changed the folders.
      if (!index.isKeptOpen() && !finished.isEmpty()) {
        write(BOOKKEEPING, entry -> {});
      }
    } catch (LogshelfException e) {
      warnOfPendingMoves(e);
    }
    return version;
  }

  /** Finishes all pending moves that storage allows, and commits that they are done. */
  synchronized void finishMoves() {
    write(BOOKKEEPING, entry -> {});
  }

  private long write(String description, Consumer<EntryBuilder> work) {
    while (true) {
      Entry entry;
      Moves moves;
      // A look at a remote journal takes four requests, so one that is still fresh serves twice.
      Records newest = finishPending() ? catalog.records() : catalog.recordsAsKnown();
      try (EntryBuilder builder = new EntryBuilder(catalog, newest, folders)) {
        work.accept(builder);
        if (builder.isEmpty() && !description.equals(BOOKKEEPING)) {
          return builder.version();
        }
        finished.keySet().forEach(builder::finishMoves);
        if (builder.isEmpty()) {
          finished.clear();
          return builder.version();
        }
        moves = builder.settleMoves();
        entry = builder.build(description);
      }
      newMover().prepare(moves);
      if (catalog.journal().append(entry)) {
        finished.clear();
        index.apply(entry);
        finish(moves.isEmpty() ? List.of() : List.of(moves), Mover::finish);
        return moves.version();
      }
      LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(MAX_BACKOFF_NANOS));
    }
  }

  /** Looks at the journal. Returns whether there were moves to work on. */
  private boolean finishPending() {
    List<Moves> pending;
    try (IndexView view = catalog.view()) {
      pending = view.pendingMoves();
    }
    // Comparing the moves, not just their numbers, allows for a warehouse that was restored.
    finished.values().retainAll(pending);
    pending.removeIf(moves -> finished.containsKey(moves.version()));
    if (!pending.isEmpty()) {
      try {
        catalog.journal().sync();
      } catch (IOException e) {
        throw new StorageException("sync the journal of " + catalog.location(), e);
      }
      finish(pending, Mover::finishRest);
    }
    return !pending.isEmpty();
  }

  private void finish(List<Moves> pending, BiPredicate<Mover, Moves> how) {
    Mover mover = newMover();
    try {
      for (Moves moves : pending) {
        if (how.test(mover, moves)) {
          finished.put(moves.version(), moves);
        }
      }
    } catch (LogshelfException e) {
      warnOfPendingMoves(e);
    }
  }

  private Mover newMover() {
    return new Mover(catalog.storage(), catalog.layout(), catalog::read);
  }

  /** Failed tidying must not make an applied commit look failed. */
  private static void warnOfPendingMoves(LogshelfException e) {
    LoggerFactory.getLogger(Committer.class)
        .warn("The next commit will finish moving files. {}", e.getMessage());
  }
}
