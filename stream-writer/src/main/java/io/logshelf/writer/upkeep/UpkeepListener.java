package io.logshelf.writer.upkeep;

import io.logshelf.catalog.LogshelfException;

/** Hears what upkeep has done, on its thread, after each commit. */
public interface UpkeepListener {
  default void merged(int filesBefore, long bytesBefore, int filesAfter, long bytesAfter) {}

  default void expired(int files, long rows) {}

  default void finishedDay() {}

  /** A part of the work has failed, and the rest goes on. */
  void failed(LogshelfException failure);

  /** A good moment to rest: no claim and no view is held. */
  default void endedBatch() {}
}
