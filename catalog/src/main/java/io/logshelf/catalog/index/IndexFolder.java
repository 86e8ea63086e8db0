package io.logshelf.catalog.index;

import java.io.IOException;
import java.nio.file.Path;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.FlushOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatchWithIndex;
import org.rocksdb.WriteOptions;
import org.slf4j.LoggerFactory;

/**
 * An open RocksDB folder and its lock, closed when the last user releases it.
 *
 * <p>It has no write-ahead log. What a crash loses is a run of whole batches at the end, and those
 * are applied again from the journal.
 */
final class IndexFolder {
  /** Short commands may never run long enough for a background merge, so we insist past this. */
  private static final int MAX_UNMERGED_FILES = 24;

  private final FolderLock lock;
  private final Options options;
  private final RocksDB db;
  private int users = 1;
  private boolean doomed;

  /** Takes over the lock, unless it throws. */
  IndexFolder(FolderLock lock) throws RocksDBException {
    RocksDB.loadLibrary();
    this.lock = lock;
    this.options = new Options();
    options
        .setCreateIfMissing(true)
        .setCompactionStyle(CompactionStyle.UNIVERSAL)
        .setCompressionType(CompressionType.LZ4_COMPRESSION)
        .setWriteBufferSize(16 << 20)
        .setLevel0SlowdownWritesTrigger(4 * MAX_UNMERGED_FILES)
        .setLevel0StopWritesTrigger(8 * MAX_UNMERGED_FILES)
        .setMaxFileOpeningThreads(1)
        .setAllowFAllocate(false)
        .setStatsDumpPeriodSec(0)
        .setInfoLogLevel(InfoLogLevel.FATAL_LEVEL)
        .setKeepLogFileNum(1);
    try {
      this.db = RocksDB.open(options, lock.folder().toString());
    } catch (RocksDBException e) {
      options.close();
      throw e;
    }
  }

  RocksDB db() {
    return db;
  }

  /** False once the folder was found damaged or outdated, or someone has deleted it. */
  synchronized boolean isUsable() {
    return !doomed && lock.isIntact();
  }

  void write(WriteBatchWithIndex batch) {
    try (WriteOptions noLog = new WriteOptions()) {
      db.write(noLog.setDisableWAL(true), batch);
    } catch (RocksDBException e) {
      throw failure(e);
    }
  }

  IndexException failure(RocksDBException e) {
    return new IndexException(lock.folder(), String.valueOf(e.getMessage()), e);
  }

  synchronized void retain() {
    users++;
  }

  synchronized boolean hasOneUser() {
    return users == 1;
  }

  /** Has the folder deleted once it is closed. */
  synchronized void doom() {
    doomed = true;
  }

  synchronized void release() {
    if (--users > 0) {
      return;
    }
    Path folder = lock.folder();
    try (lock) {
      try (options;
          db) {
        if (isUsable()) {
          flush();
        }
      }
      if (doomed) {
        lock.deleteFolder();
      }
    } catch (IOException | RocksDBException e) {
      LoggerFactory.getLogger(IndexFolder.class)
          .warn("Cannot save the catalog's index in {}: {}", folder, e.getMessage());
    }
  }

  private void flush() throws RocksDBException {
    try (FlushOptions wait = new FlushOptions()) {
      db.flush(wait.setWaitForFlush(true).setAllowWriteStall(true));
    }
    if (Integer.parseInt(db.getProperty("rocksdb.num-files-at-level0")) > MAX_UNMERGED_FILES) {
      db.compactRange();
    }
  }
}
