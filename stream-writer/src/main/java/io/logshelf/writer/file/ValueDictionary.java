package io.logshelf.writer.file;

import java.util.Arrays;

/** Finds the distinct values of one column chunk after another, unless there are too many. */
final class ValueDictionary {
  private static final int MAX_BYTES = 1 << 20;
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final Bytes entries = new Bytes();

  /** An open-addressing table of entry numbers, plus one. */
  private int[] slots = {};

  private int[] starts = {};
  private int[] ids = {};
  private int size;

  /** The distinct values in plain encoding. */
  Bytes entries() {
    return entries;
  }

  int size() {
    return size;
  }

  /** For each value, the number of its entry. */
  int[] ids() {
    return ids;
  }

  /** Returns false as soon as the dictionary would need more entries than that. */
  boolean build(ParquetColumn column, int maxEntries) {
    int mask = prepare(column.valueCount(), maxEntries);
    byte[] values = column.values.reserve(Long.BYTES);
    int from = 0;
    for (int i = 0; i < column.valueCount(); i++) {
      int to = column.end(values, from);
      int slot = hash(values, from, to) & mask;
      while (slots[slot] != 0 && !isEntry(slots[slot] - 1, values, from, to)) {
        slot = (slot + 1) & mask;
      }
      if (slots[slot] == 0) {
        if (size == maxEntries || entries.size() + (to - from) > MAX_BYTES) {
          return false;
        }
        entries.write(values, from, to - from);
        starts[++size] = entries.size();
        slots[slot] = size;
      }
      ids[i] = slots[slot] - 1;
      from = to;
    }
    return true;
  }

  private int prepare(int valueCount, int maxEntries) {
    int capacity = Integer.highestOneBit(maxEntries) * 4;
    if (slots.length < capacity) {
      slots = new int[capacity];
      starts = new int[capacity];
    }
    if (ids.length < valueCount) {
      ids = new int[valueCount + valueCount / 2];
    }
    Arrays.fill(slots, 0, capacity, 0);
    entries.clear();
    size = 0;
    return capacity - 1;
  }

  private boolean isEntry(int entry, byte[] values, int from, int to) {
    return Arrays.equals(entries.array(), starts[entry], starts[entry + 1], values, from, to);
  }

  /** Reads up to seven bytes past the value, and shifts them out. */
  private static int hash(byte[] values, int from, int to) {
    long hash = 0;
    int at = from;
    for (; at + Long.BYTES < to; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ Bytes.longAt(values, at)) * MIXER, 29);
    }
    hash ^= Bytes.longAt(values, at) << (Byte.SIZE * (at + Long.BYTES - to));
    return (int) (((hash ^ hash >>> 32) * MIXER) >>> 40);
  }
}
