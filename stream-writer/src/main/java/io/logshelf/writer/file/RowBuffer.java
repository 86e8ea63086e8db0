package io.logshelf.writer.file;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * Rows in memory, one after another in pooled chunks, whichever group they belong to. A group
 * therefore costs nothing but its rows, and the last rows can be taken back.
 */
final class RowBuffer {
  /** A row's address is its chunk and its offset in 32 bits. */
  static final long MAX_BYTES = 1L << 30;

  /** Below half of G1's smallest region, so that a chunk is an ordinary object. */
  private static final int CHUNK_BITS = 18;

  private static final int CHUNK_BYTES = 1 << CHUNK_BITS;
  private static final int INDEX_BYTES_PER_ROW = 3 * Integer.BYTES;
  private static final int TOUCHED_AHEAD = 32;
  private static final int TOUCHED_BYTES = 256;
  private static final int CACHE_LINE_BYTES = 64;

  private final List<byte[]> chunks = new ArrayList<>();
  private final Deque<byte[]> pool = new ArrayDeque<>();
  private byte[] chunk = {};
  private int used;
  private long chunkBytes;

  private int[] addresses = new int[1024];
  private int[] groups = new int[1024];
  private int[] sorted = {};
  private int rows;

  int rows() {
    return rows;
  }

  long sizeBytes() {
    return chunkBytes - (chunk.length - used) + (long) rows * INDEX_BYTES_PER_ROW;
  }

  /** How many groups have rows here. */
  int groupCount() {
    BitSet seen = new BitSet();
    for (int row = 0; row < rows; row++) {
      seen.set(groups[row]);
    }
    return seen.cardinality();
  }

  void add(int group, Row row) {
    int length = row.sizeBytes();
    if (Integer.BYTES + length > chunk.length - used) {
      startChunk(Integer.BYTES + length);
    }
    if (rows == addresses.length) {
      addresses = Arrays.copyOf(addresses, rows + rows / 2);
      groups = Arrays.copyOf(groups, addresses.length);
    }
    addresses[rows] = (chunks.size() - 1) << CHUNK_BITS | used;
    groups[rows++] = group;
    Bytes.putInt(chunk, used, length);
    System.arraycopy(row.array(), 0, chunk, used + Integer.BYTES, length);
    used += Integer.BYTES + length;
  }

  /** Keeps only the first rows. */
  void truncate(int keptRows) {
    if (keptRows == rows) {
      return;
    }
    rows = keptRows;
    int offset = addresses[rows] & (CHUNK_BYTES - 1);
    int keptChunks = (addresses[rows] >>> CHUNK_BITS) + (offset == 0 ? 0 : 1);
    while (chunks.size() > keptChunks) {
      byte[] freed = chunks.remove(chunks.size() - 1);
      chunkBytes -= freed.length;
      if (freed.length == CHUNK_BYTES) {
        pool.push(freed);
      }
    }
    chunk = offset == 0 ? new byte[0] : chunks.get(keptChunks - 1);
    used = offset;
  }

  /** The rows, which must not change while the cursor is in use. */
  RowCursor cursor(int groupCount, RowOrder order) {
    int[] ends = sortByGroup(groupCount);
    if (order.sorts()) {
      for (int group = 0; group < groupCount; group++) {
        sortWithinGroup(group == 0 ? 0 : ends[group - 1], ends[group], order);
      }
    }
    return new Cursor(ends);
  }

  private void startChunk(int neededBytes) {
    chunk =
        neededBytes > CHUNK_BYTES || pool.isEmpty()
            ? new byte[Math.max(neededBytes, CHUNK_BYTES)]
            : pool.pop();
    chunks.add(chunk);
    chunkBytes += chunk.length;
    used = 0;
  }

  /** A counting sort of the addresses. Returns where each group ends. */
  private int[] sortByGroup(int groupCount) {
    int[] next = new int[groupCount + 1];
    for (int row = 0; row < rows; row++) {
      next[groups[row] + 1]++;
    }
    for (int group = 0; group < groupCount; group++) {
      next[group + 1] += next[group];
    }
    if (sorted.length < rows) {
      sorted = new int[addresses.length];
    }
    for (int row = 0; row < rows; row++) {
      sorted[next[groups[row]]++] = addresses[row];
    }
    return next;
  }

  private void sortWithinGroup(int from, int to, RowOrder order) {
    Cursor left = new Cursor(new int[0]);
    Cursor right = new Cursor(new int[0]);
    Integer[] boxed = Arrays.stream(sorted, from, to).boxed().toArray(Integer[]::new);
    Arrays.sort(boxed, (a, b) -> order.compare(left.at(a), right.at(b)));
    for (int i = 0; i < boxed.length; i++) {
      sorted[from + i] = boxed[i];
    }
  }

  private final class Cursor extends RowCursor {
    private final int[] groupEnds;
    private int position;

    @SuppressWarnings("UnusedVariable") // It keeps the compiler from dropping the loads.
    private int touched;

    Cursor(int[] groupEnds) {
      this.groupEnds = groupEnds;
    }

    @Override
    boolean next() {
      if (position == rows) {
        return false;
      }
      while (position == groupEnds[group]) {
        group++;
      }
      if (position % TOUCHED_AHEAD == 0) {
        touchAhead();
      }
      at(sorted[position++]);
      return true;
    }

    /** A group's rows lie far apart. Loads that depend on nothing wait for memory all at once. */
    private void touchAhead() {
      int sum = 0;
      for (int row = position; row < Math.min(rows, position + TOUCHED_AHEAD); row++) {
        byte[] holder = chunks.get(sorted[row] >>> CHUNK_BITS);
        int offset = sorted[row] & (CHUNK_BYTES - 1);
        for (int line = 0; line < TOUCHED_BYTES; line += CACHE_LINE_BYTES) {
          sum += holder[(offset + line) & (CHUNK_BYTES - 1)];
        }
      }
      touched = sum;
    }

    Cursor at(int address) {
      int offset = address & (CHUNK_BYTES - 1);
      array = chunks.get(address >>> CHUNK_BITS);
      from = offset + Integer.BYTES;
      to = from + Bytes.intAt(array, offset);
      return this;
    }
  }
}
