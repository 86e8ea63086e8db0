package io.logshelf.writer.file;

import io.logshelf.catalog.storage.StorageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Keeps rows of numbered groups, beyond a budget in a scratch file, and gives them back sorted. */
final class RowSorter implements AutoCloseable {
  private final Path scratchFolder;
  private final long memoryBytes;
  private final RowBuffer buffer = new RowBuffer();
  private @Nullable SpillFile spill;
  private long spilledRows;

  RowSorter(Path scratchFolder, long memoryBytes) {
    this.scratchFolder = scratchFolder;
    this.memoryBytes = Math.min(memoryBytes, RowBuffer.MAX_BYTES);
  }

  long rows() {
    return spilledRows + buffer.rows();
  }

  long sizeBytes() {
    return buffer.sizeBytes() + (spill == null ? 0 : spill.sizeBytes());
  }

  void add(int group, Row row) {
    buffer.add(group, row);
  }

  /** Keeps only the first rows, which include all that have been spilled. */
  void truncate(long keptRows) {
    buffer.truncate(Math.toIntExact(keptRows - spilledRows));
  }

  void spillIfFull(int groupCount, RowOrder order) {
    if (buffer.sizeBytes() > memoryBytes) {
      spill(groupCount, order);
    }
  }

  /** All rows. The sorter must be cleared before it takes more. */
  RowCursor sorted(int groupCount, RowOrder order) throws IOException {
    return spill == null ? buffer.cursor(groupCount, order) : spill(groupCount, order).merge(order);
  }

  /** Drops the rows, and keeps the memory. */
  void clear() {
    buffer.truncate(0);
    spilledRows = 0;
    SpillFile closing = spill;
    spill = null;
    try {
      if (closing != null) {
        closing.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    clear();
  }

  private SpillFile spill(int groupCount, RowOrder order) {
    try {
      if (spill == null) {
        spill = new SpillFile(scratchFolder);
      }
      spill.addRun(buffer.cursor(groupCount, order));
      spilledRows += buffer.rows();
      buffer.truncate(0);
      return spill;
    } catch (IOException e) {
      throw new StorageException(
          "set rows aside in " + scratchFolder + ", which XDG_CACHE_HOME chooses", e);
    }
  }
}
