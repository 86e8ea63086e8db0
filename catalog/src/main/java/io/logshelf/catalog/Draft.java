package io.logshelf.catalog;

import io.logshelf.catalog.journal.ChangeCodec;
import io.logshelf.catalog.journal.Changes;
import io.logshelf.catalog.journal.Entry;
import io.logshelf.catalog.journal.FileMove;
import io.logshelf.catalog.journal.Head;
import io.logshelf.catalog.journal.Header;
import io.logshelf.catalog.journal.Moves;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/** What an entry holds so far: its changes, its work on storage, and its line in the history. */
final class Draft {
  private final List<byte[]> frames = new ArrayList<>();
  private final ChangeCodec codec = new ChangeCodec(frames::add);
  private final List<FileMove> fileMoves = new ArrayList<>();
  private final List<Moves.RemovedFolder> removedFolders = new ArrayList<>();
  private final List<String> madeFolders = new ArrayList<>();
  private final Set<String> changedTables = new LinkedHashSet<>();
  private Totals added = Totals.NONE;
  private Totals removed = Totals.NONE;
  private final MoveChecks checks;
  private boolean changed;

  Draft(MoveChecks checks) {
    this.checks = checks;
  }

  void record(Consumer<Changes> change) {
    change.accept(codec);
    changed = true;
  }

  void move(FileMove.Action action, Table table, DataFile file) {
    if (action.publishes() || action.discards()) {
      checks.moving(table, file);
    }
    fileMoves.add(new FileMove(action, table.id(), file));
    noteChanged(table);
    changed = true;
  }

  void makeFolder(String path) {
    madeFolders.add(path);
  }

  void makeFolderOf(Table table) {
    checks.creating(table);
    makeFolder(table.location());
  }

  void makeFolderOf(Table table, Partition partition) {
    checks.making(table, partition.folder());
    makeFolder(partition.folder());
  }

  void removeFolder(String path, String upTo) {
    removedFolders.add(new Moves.RemovedFolder(path, upTo));
  }

  void noteChanged(Table table) {
    changedTables.add(table.name().toString());
  }

  void countAdded(DataFile file) {
    added = added.plus(Totals.of(file.content()));
  }

  void countRemoved(DataFile file) {
    removed = removed.plus(Totals.of(file.content()));
  }

  boolean isEmpty() {
    return !changed;
  }

  /** Once all moves are known, and before {@link #entryAfter}. */
  Moves settleMoves(long version) {
    checks.updateDiscarded(fileMoves, version);
    return moves(version);
  }

  private Moves moves(long version) {
    return new Moves(version, fileMoves, removedFolders, madeFolders);
  }

  /** Ends the draft. */
  Entry entryAfter(Head previous, Instant time, String description) {
    long version = previous.version() + 1;
    Moves moves = moves(version);
    if (!moves.isEmpty()) {
      codec.putMoves(moves);
    }
    codec.flush();
    HistoryEntry summary =
        new HistoryEntry(
            version,
            time,
            description,
            List.copyOf(changedTables),
            added.files(),
            removed.files(),
            added.rows(),
            removed.rows());
    return new Entry(new Header(UUID.randomUUID(), previous.id(), summary), frames);
  }
}
