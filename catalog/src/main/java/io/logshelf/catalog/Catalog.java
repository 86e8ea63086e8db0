package io.logshelf.catalog;

import io.logshelf.catalog.index.Index;
import io.logshelf.catalog.index.IndexPool;
import io.logshelf.catalog.index.IndexView;
import io.logshelf.catalog.index.JournalReplay;
import io.logshelf.catalog.index.Records;
import io.logshelf.catalog.journal.Header;
import io.logshelf.catalog.journal.Journal;
import io.logshelf.catalog.journal.Snapshots;
import io.logshelf.catalog.moves.Layout;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A warehouse's tables, partitions and files. The journal in the warehouse is the record, and a
 * local RocksDB index answers the reads. Any number of threads and processes may use one warehouse.
 *
 * <p>Opening creates nothing: a warehouse that does not exist is at version 0, and the first commit
 * creates it.
 */
public final class Catalog implements AutoCloseable {
  private static final Duration RECENT = Duration.ofSeconds(30);

  private final CatalogContext context;
  private final Layout layout;
  private final Journal journal;
  private final Snapshots snapshots;
  private final IndexPool pool;
  private final JournalReplay replay;
  private final Index index;
  private final Committer committer;
  private volatile long lastSeenVersion;
  private volatile long spareVersion;
  private volatile Instant lastReadAt = Instant.EPOCH;
  private volatile boolean acceptsLostJournal;

  private Catalog(Location warehouse, CatalogContext context) {
    this.context = context;
    this.layout = new Layout(warehouse);
    this.journal = new Journal(context.storage(), layout.ownFolder());
    this.snapshots = new Snapshots(context.storage(), layout.ownFolder());
    this.pool = new IndexPool(context.cacheFolder(), warehouse);
    this.replay = new JournalReplay(warehouse, journal, snapshots);
    this.index = new Index(pool, replay);
    this.committer = new Committer(this, index);
  }

  public static Catalog open(Location warehouse) {
    return open(warehouse, CatalogContext.of(System.getenv(), Clock.systemUTC()));
  }

  /** The context's storage stays the caller's, and may serve several catalogs. */
  public static Catalog open(Location warehouse, CatalogContext context) {
    return new Catalog(warehouse, context);
  }

  public Location location() {
    return layout.warehouse();
  }

  public Layout layout() {
    return layout;
  }

  public CatalogContext context() {
    return context;
  }

  public Storage storage() {
    return context.storage();
  }

  public Clock clock() {
    return context.clock();
  }

  public Path cacheFolder() {
    return context.cacheFolder();
  }

  /** The newest version. */
  public CatalogView read() {
    return view();
  }

  /**
   * For work that polls, and can do with an older version. A remote journal is asked only twice a
   * minute; this process's own commits are always there.
   */
  public CatalogView readRecent() {
    Duration age = Duration.between(lastReadAt, clock().instant());
    return location().isLocal() || lastSeenVersion == 0 || age.abs().compareTo(RECENT) >= 0
        ? view()
        : viewAsKnown();
  }

  /** Tries out that storage keeps writers apart, which the first commit would do otherwise. */
  public void requireSafeStorage() {
    journal.requireExclusiveCreation();
  }

  /**
   * Writes the work's changes as one entry, then moves its files. After a lost race the work runs
   * again on the winner's version. Work that changes nothing writes no entry.
   *
   * @param description for the history; one line
   * @return the version that holds the changes
   * @throws CommitRejectedException if an assumption of the work does not hold
   * @throws CommitUnknownException if storage failed while the entry was being written
   */
  public long commit(String description, Consumer<Transaction> work) {
    return committer.commit(description, work::accept);
  }

  /** Where new files of a table wait for their commit. The version is the one last read. */
  public Staging staging(Table table, long version) {
    return new Staging(this, table, version);
  }

  public TableFiles files() {
    return new TableFiles(this);
  }

  public JournalFiles journalFiles() {
    return new JournalFiles(this);
  }

  public Housekeeping housekeeping() {
    return new Housekeeping(this);
  }

  /** The last entries that the journal still has, newest first, without its own bookkeeping. */
  public List<HistoryEntry> history(int limit) {
    List<HistoryEntry> entries = new ArrayList<>();
    long version;
    try (CatalogView view = read()) {
      version = view.version();
    }
    try {
      for (long floor = journal.floor(); version > floor && entries.size() < limit; version--) {
        Optional<HistoryEntry> entry = journal.header(version).map(Header::summary);
        entry.filter(each -> !each.description().isEmpty()).ifPresent(entries::add);
      }
    } catch (IOException e) {
      throw new StorageException("read the journal of " + location(), e);
    }
    return entries;
  }

  /**
   * For a process that commits again and again: it keeps its index folder, and leaves it to each
   * commit to mark the moves of the one before as done.
   */
  public void keepIndexOpen() {
    index.keepOpen();
  }

  /** Brings the folder up to date that a command on this machine would take. */
  public void refreshSpareIndex() {
    if (!location().isLocal() && spareVersion == lastSeenVersion) {
      return;
    }
    try (Index spare = new Index(pool, replay);
        Records records = spare.read()) {
      spareVersion = records.head().version();
    }
  }

  /** Deletes the index folders that nobody uses, and builds one again from the journal. */
  public void rebuildIndex() {
    index.close();
    try {
      pool.clear();
    } catch (IOException e) {
      throw new StorageException("delete the index in " + cacheFolder(), e);
    }
    read().close();
  }

  /** Lets this catalog start a new journal among table folders, in order to rebuild it. */
  public void acceptLostJournal() {
    acceptsLostJournal = true;
  }

  @Override
  public void close() {
    index.close();
  }

  IndexView view() {
    return new IndexView(records(), location());
  }

  IndexView viewAsKnown() {
    return new IndexView(recordsAsKnown(), location());
  }

  Records recordsAsKnown() {
    return index.readAsKnown();
  }

  Records records() {
    Records records = index.read();
    lastReadAt = clock().instant();
    lastSeenVersion = records.head().version();
    if (lastSeenVersion == 0 && !acceptsLostJournal) {
      try {
        NewWarehouse.require(storage(), layout, journal);
      } catch (RuntimeException e) {
        records.close();
        throw e;
      }
    }
    return records;
  }

  long lastSeenVersion() {
    return lastSeenVersion;
  }

  Journal journal() {
    return journal;
  }

  Snapshots snapshots() {
    return snapshots;
  }

  IndexPool indexPool() {
    return pool;
  }

  Committer committer() {
    return committer;
  }
}
