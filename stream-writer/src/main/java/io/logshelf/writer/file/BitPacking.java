package io.logshelf.writer.file;

/**
 * Parquet's hybrid encoding of levels and dictionary numbers. A page is always a single run, which
 * is quick to write and to read; zstd finds the repeats.
 */
final class BitPacking {
  private BitPacking() {}

  static int bitsFor(int maxValue) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(maxValue);
  }

  static void writeRepeatedRun(int value, int count, int bits, Bytes out) {
    writeVarint(count << 1, out);
    for (int shift = 0; shift < bits; shift += Byte.SIZE) {
      out.write(value >>> shift);
    }
  }

  static void writePackedRun(int[] values, int from, int count, int bits, Bytes out) {
    int groupsOfEight = (count + 7) / 8;
    writeVarint(groupsOfEight << 1 | 1, out);
    int end = out.size() + groupsOfEight * bits;
    pack(values, from, count, bits, out);
    out.repeat(0, end - out.size());
  }

  /** The values' low bits, one after another. With one bit, this is plain BOOLEAN. */
  static void pack(int[] values, int from, int count, int bits, Bytes out) {
    byte[] target = out.reserve((int) ((long) count * bits / Byte.SIZE) + 1);
    int at = out.size();
    int pending = 0;
    int pendingBits = 0;
    for (int i = from; i < from + count; i++) {
      pending |= values[i] << pendingBits;
      for (pendingBits += bits; pendingBits >= Byte.SIZE; pendingBits -= Byte.SIZE) {
        target[at++] = (byte) pending;
        pending >>>= Byte.SIZE;
      }
    }
    if (pendingBits > 0) {
      target[at++] = (byte) pending;
    }
    out.resize(at);
  }

  private static void writeVarint(int value, Bytes out) {
    int rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      out.write(rest | 0x80);
    }
    out.write(rest);
  }
}
