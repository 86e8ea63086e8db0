package io.logshelf.writer.file;

import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Keeps rows of numbered groups, beyond a budget in scratch files, and gives them back sorted. */
final class RowSorter implements AutoCloseable {
  private final Path scratchFolder;
  private final long memoryBytes;
  private final RowBuffer buffer = new RowBuffer();
  private @Nullable SpillFile spill;
  private @Nullable RowGroupSpill encoded;
  private long spilledRows;

  RowSorter(Path scratchFolder, long memoryBytes) {
    this.scratchFolder = scratchFolder;
    this.memoryBytes = Math.min(memoryBytes, RowBuffer.MAX_BYTES);
  }

  long rows() {
    return spilledRows + buffer.rows();
  }

  /** In memory and on disk. Encoded rows count twice, for the room that copying them takes. */
  long sizeBytes() {
    return buffer.sizeBytes()
        + (spill == null ? 0 : spill.sizeBytes())
        + (encoded == null ? 0 : 2 * encoded.sizeBytes());
  }

  void add(int group, Row row) {
    buffer.add(group, row);
  }

  /** Keeps only the first rows, which include all that have been spilled. */
  void truncate(long keptRows) {
    buffer.truncate(Math.toIntExact(keptRows - spilledRows));
  }

  boolean isFull() {
    return buffer.sizeBytes() > memoryBytes;
  }

  void spillIfFull(int groupCount, RowOrder order) {
    if (isFull()) {
      spill(groupCount, order);
    }
  }

  /** Empties the memory: into row groups for as long as that pays, and else as the rows are. */
  void encodeOrSpill(int groupCount, RowOrder order, Table table) {
    // Encoded rows come first in their files, so none may follow one that was spilled.
    if (spill == null
        && RowGroupSpill.suits(table, order, buffer)
        && (encoded == null || encoded.takesMore(table))) {
      encode(groupCount, order, table);
    } else {
      spill(groupCount, order);
    }
  }

  /** The rows that came before those of {@link #sorted}, if any have been encoded. */
  @Nullable RowGroupSpill encoded() {
    return encoded;
  }

  /** All other rows. The sorter must be cleared before it takes more. */
  RowCursor sorted(int groupCount, RowOrder order) throws IOException {
    return spill == null ? buffer.cursor(groupCount, order) : spill(groupCount, order).merge(order);
  }

  /** Drops the rows, and keeps the memory. */
  void clear() {
    buffer.truncate(0);
    spilledRows = 0;
    try (SpillFile unusedSpill = spill;
        RowGroupSpill unusedEncoded = encoded) {
      spill = null;
      encoded = null;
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
      throw cannotSpill(e);
    }
  }

  private void encode(int groupCount, RowOrder order, Table table) {
    try {
      if (encoded == null) {
        encoded = new RowGroupSpill(table, scratchFolder, memoryBytes);
      }
      encoded.add(buffer.cursor(groupCount, order));
      spilledRows += buffer.rows();
      buffer.truncate(0);
    } catch (IOException e) {
      throw cannotSpill(e);
    }
  }

  private StorageException cannotSpill(IOException cause) {
    return new StorageException(
        "set rows aside in " + scratchFolder + ", which XDG_CACHE_HOME chooses", cause);
  }
}
