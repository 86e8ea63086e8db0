package io.logshelf.catalog.index;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.journal.Entry;
import io.logshelf.catalog.storage.StorageException;
import java.io.IOException;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/**
 * This process's hold on an index folder. It takes one when needed, and gives it back once unused
 * for a moment, so that a script's statements share one opening and a slow pipe holds none.
 */
public final class Index implements AutoCloseable {
  private static final long IDLE_MILLIS = 100;
  private static final int MAX_NEW_FOLDERS = 5;

  private final IndexPool pool;
  private final JournalReplay replay;
  private @Nullable IndexFolder folder;
  private @Nullable Timer idleTimer;
  private boolean usedLately;
  private boolean keptOpen;

  /** Whether the last look at the journal brought the folder up to date. */
  private boolean isCurrent;

  public Index(IndexPool pool, JournalReplay replay) {
    this.pool = pool;
    this.replay = replay;
  }

  /** The records of the journal's newest version. The caller closes them. */
  public synchronized Records read() {
    usedLately = true;
    isCurrent = false;
    IndexFolder current = hold();
    for (int newFolders = 0; ; newFolders++) {
      boolean wasEmpty = newFolders > 0;
      try {
        if (current.isUsable() && replay.catchUp(current, Math.max(0, newFolders - 1))) {
          isCurrent = true;
          return new Records(current);
        }
      } catch (IndexException e) {
        if (wasEmpty) {
          discard(current);
          throw e;
        }
      } catch (IOException e) {
        throw new StorageException("read the journal of " + replay.warehouse(), e);
      }
      discard(current);
      if (newFolders == MAX_NEW_FOLDERS) {
        throw new LogshelfException(
            "The journal of %s keeps being replaced while it is read. Try again when nothing restores or copies into it"
                .formatted(replay.warehouse()));
      }
      current = hold(pool.create());
    }
  }

  /** The records as they were last read or written, without a look at the journal. */
  public synchronized Records readAsKnown() {
    IndexFolder current = folder;
    usedLately = true;
    return current != null && isCurrent && current.isUsable() ? new Records(current) : read();
  }

  /** Saves reading back an entry that this process has written. */
  public synchronized void apply(Entry entry) {
    IndexFolder current = folder;
    if (current != null) {
      try {
        replay.applyOwn(current, entry);
      } catch (IndexException e) {
        discard(current);
      }
    }
  }

  public synchronized void keepOpen() {
    keptOpen = true;
  }

  public synchronized boolean isKeptOpen() {
    return keptOpen;
  }

  private IndexFolder hold() {
    return folder != null ? folder : hold(pool.take());
  }

  private IndexFolder hold(IndexFolder taken) {
    folder = taken;
    if (!keptOpen) {
      idleTimer = new Timer("index-release", true);
      idleTimer.schedule(
          new TimerTask() {
            @Override
            public void run() {
              releaseIfIdle();
            }
          },
          IDLE_MILLIS,
          IDLE_MILLIS);
    }
    return taken;
  }

  private synchronized void releaseIfIdle() {
    if (!usedLately && !keptOpen && folder != null && folder.hasOneUser()) {
      close();
    }
    usedLately = false;
  }

  private void discard(IndexFolder useless) {
    useless.doom();
    close();
  }

  /** Gives the folder back, once the views that use it are closed. */
  @Override
  public synchronized void close() {
    if (idleTimer != null) {
      idleTimer.cancel();
      idleTimer = null;
    }
    if (folder != null) {
      folder.release();
      folder = null;
    }
  }
}
