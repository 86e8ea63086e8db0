package io.logshelf.catalog;

import io.logshelf.catalog.index.IndexView;
import io.logshelf.catalog.journal.DamagedJournalException;
import io.logshelf.catalog.journal.Entry;
import io.logshelf.catalog.journal.Header;
import io.logshelf.catalog.journal.Journal;
import io.logshelf.catalog.journal.Snapshots;
import io.logshelf.catalog.storage.Location;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The journal as files: checking them, replacing damaged ones, and copying one version. */
public final class JournalFiles {
  private final Catalog catalog;
  private final Journal journal;
  private final Snapshots snapshots;

  JournalFiles(Catalog catalog) {
    this.catalog = catalog;
    this.journal = catalog.journal();
    this.snapshots = catalog.snapshots();
  }

  /** The folders without which a warehouse has no catalog. */
  public List<Location> folders() {
    return List.of(journal.folder(), snapshots.folder(), journal.floorFolder());
  }

  /** Reads every entry and snapshot, and returns those that are missing or damaged. */
  public List<Location> findDamaged() throws IOException {
    List<Location> damaged = new ArrayList<>();
    long last = journal.lastListed();
    for (long version = journal.floor() + 1; version <= last; version++) {
      try {
        if (journal.read(version).isEmpty() && version > journal.floor()) {
          damaged.add(journal.locate(version));
        }
      } catch (DamagedJournalException e) {
        damaged.add(journal.locate(version));
      }
    }
    for (var snapshot : snapshots.list().entrySet()) {
      try {
        snapshots.read(snapshot.getKey(), frame -> {});
      } catch (DamagedJournalException e) {
        damaged.add(snapshot.getValue().location());
      } catch (NoSuchFileException replaced) {
        // By housekeeping, since the listing.
      }
    }
    return damaged;
  }

  /**
   * Replaces the journal so far with a snapshot of the index, which may have read entries before
   * they were damaged.
   */
  public void restartFromIndex() throws IOException {
    // A new last entry, since the present one and its snapshot may be among the damaged.
    catalog.committer().commit("Restart the journal", entry -> entry.record(changes -> {}));
    copy(view -> {}).replace(journal, snapshots);
  }

  /** Takes the newest version into memory, and shows the visitor that very version. */
  public Copy copy(Consumer<CatalogView> visitor) throws IOException {
    try (IndexView view = catalog.view()) {
      Entry last =
          journal
              .read(view.version())
              .orElseThrow(
                  () -> new LogshelfException("There is no warehouse in " + catalog.location()));
      visitor.accept(view);
      return new Copy(last, Snapshots.encode(last.header(), view::copyTo));
    }
  }

  /** One version of the catalog, which can become another warehouse's whole journal. */
  public final class Copy {
    private final Entry last;
    private final byte[] snapshot;

    private Copy(Entry last, byte[] snapshot) {
      this.last = last;
      this.snapshot = snapshot;
    }

    public long version() {
      return last.header().head().version();
    }

    /**
     * Whether the other warehouse has no journal, or just an earlier copy of this history: nothing
     * has committed to it since.
     */
    public boolean supersedes(Catalog other) throws IOException {
      long theirs = other.journal().lastListed();
      if (theirs == 0) {
        return true;
      }
      Optional<Header> ours = journal.header(theirs);
      return theirs <= version()
          && other.snapshots().list().containsKey(theirs)
          && (ours.isEmpty() || ours.equals(other.journal().header(theirs)));
    }

    /** After a crash in here, the other warehouse may be unreadable until this is done again. */
    public void writeTo(Catalog other) throws IOException {
      replace(other.journal(), other.snapshots());
    }

    private void replace(Journal target, Snapshots targetSnapshots) throws IOException {
      targetSnapshots.store(version(), snapshot);
      target.append(last);
      target.trimThrough(version() - 1);
      targetSnapshots.deleteBelow(version());
    }
  }
}
