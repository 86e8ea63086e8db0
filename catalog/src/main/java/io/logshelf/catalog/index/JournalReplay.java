package io.logshelf.catalog.index;

import io.logshelf.catalog.journal.ChangeCodec;
import io.logshelf.catalog.journal.DamagedJournalException;
import io.logshelf.catalog.journal.Entry;
import io.logshelf.catalog.journal.Head;
import io.logshelf.catalog.journal.Header;
import io.logshelf.catalog.journal.Journal;
import io.logshelf.catalog.journal.Snapshots;
import io.logshelf.catalog.storage.Location;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Brings index folders up to date with the journal. */
public final class JournalReplay {
  /** Marks a folder into which a snapshot is being loaded. */
  private static final Head INCOMPLETE = new Head(-1, Head.NONE.id());

  private final Location warehouse;
  private final Journal journal;
  private final Snapshots snapshots;

  public JournalReplay(Location warehouse, Journal journal, Snapshots snapshots) {
    this.warehouse = warehouse;
    this.journal = journal;
    this.snapshots = snapshots;
  }

  Location warehouse() {
    return warehouse;
  }

  /**
   * Applies what the folder lacks.
   *
   * @param skipped how many snapshots, newest first, an empty folder is to pass over
   * @return false if the folder is of no use: it follows another history, or one that is trimmed
   */
  boolean catchUp(IndexFolder folder, int skipped) throws IOException {
    Head start = headOf(folder);
    boolean empty = start.version() == 0;
    if (empty) {
      start = loadSnapshot(folder, skipped);
    }
    if (start.version() < 0) {
      return false;
    }
    Head head = start;
    while (true) {
      Optional<Entry> next = journal.read(head.version() + 1);
      if (next.isEmpty()) {
        break;
      }
      if (!next.get().header().previousId().equals(head.id())) {
        return giveUp(empty, head.version() + 1, "does not follow the entry before it");
      }
      head = apply(folder, next.get().frames(), next.get().header().head());
    }
    if (head.version() == start.version() && head.version() > 0 && !isInJournal(head)) {
      return giveUp(empty, head.version(), "is missing, or is not the one in the snapshot");
    }
    requireNoGap(head.version() + 1, empty);
    return !isTrimmed(head.version());
  }

  private boolean isInJournal(Head head) throws IOException {
    Optional<Header> header = journal.header(head.version());
    return header.isPresent() && header.get().id().equals(head.id());
  }

  /** Only a folder that started empty shows that the fault is the journal's, not its own. */
  private boolean giveUp(boolean startedEmpty, long version, String fault) throws IOException {
    if (startedEmpty && !isTrimmed(version - 1)) {
      throw new DamagedJournalException(journal.locate(version), fault);
    }
    return false;
  }

  /** Committing into a gap would fork the history. A listing is too dear for every read. */
  private void requireNoGap(long next, boolean list) throws IOException {
    boolean later = list ? journal.lastListed() > next : journal.has(next + 1);
    if (later && !journal.has(next) && !isTrimmed(next - 1)) {
      throw new DamagedJournalException(journal.locate(next), "is missing");
    }
  }

  private boolean isTrimmed(long version) throws IOException {
    long floor = journal.floor();
    return floor > 0 && version <= floor;
  }

  private Head loadSnapshot(IndexFolder folder, int skipped) throws IOException {
    long floor = journal.floor();
    List<Long> usable = List.copyOf(snapshots.list().tailMap(floor, false).descendingKeySet());
    if (usable.isEmpty() && floor > 0) {
      throw new DamagedJournalException(
          journal.locate(floor), "has been trimmed, and no snapshot covers it");
    }
    if (usable.isEmpty() || (skipped >= usable.size() && floor == 0)) {
      return Head.NONE;
    }
    long version = usable.get(Math.min(skipped, usable.size() - 1));
    try {
      Head head = snapshots.read(version, frame -> apply(folder, List.of(frame), INCOMPLETE));
      return apply(folder, List.of(), head);
    } catch (NoSuchFileException replaced) {
      return INCOMPLETE;
    } catch (DamagedJournalException damaged) {
      if (floor > 0 && skipped >= usable.size() - 1) {
        throw damaged;
      }
      LoggerFactory.getLogger(JournalReplay.class)
          .warn("Snapshot {} of {} is damaged; replaying from before it", version, warehouse);
      return INCOMPLETE;
    }
  }

  /** Applies an entry that this process has just written, unless the folder has moved on. */
  void applyOwn(IndexFolder folder, Entry entry) {
    if (headOf(folder).id().equals(entry.header().previousId())) {
      apply(folder, entry.frames(), entry.header().head());
    }
  }

  private Head apply(IndexFolder folder, List<byte[]> frames, Head head) {
    try (IndexView view = new IndexView(new Records(folder), warehouse)) {
      IndexWriter writer = new IndexWriter(view);
      frames.forEach(frame -> ChangeCodec.replay(frame, writer));
      writer.save(head);
    }
    return head;
  }

  private static Head headOf(IndexFolder folder) {
    try (Records records = new Records(folder)) {
      return records.head();
    }
  }
}
