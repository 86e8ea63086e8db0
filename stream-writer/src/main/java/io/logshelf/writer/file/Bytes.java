package io.logshelf.writer.file;

import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing, reusable byte array. Numbers are little-endian, as in Parquet. */
final class Bytes extends OutputStream {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final byte[] NONE = {};

  private byte[] array = NONE;
  private int size;

  static int intAt(byte[] bytes, int offset) {
    return (int) INTS.get(bytes, offset);
  }

  static long longAt(byte[] bytes, int offset) {
    return (long) LONGS.get(bytes, offset);
  }

  static void putInt(byte[] bytes, int offset, int value) {
    INTS.set(bytes, offset, value);
  }

  /** The array itself, which the next write may replace. */
  byte[] array() {
    return array;
  }

  int size() {
    return size;
  }

  /** Cuts the content short, or takes in what was written to {@link #reserve}d room. */
  void resize(int newSize) {
    size = newSize;
  }

  void clear() {
    size = 0;
  }

  /** Clears, and lets go of an array that an unusually large value has left behind. */
  void clearKeeping(int maxCapacity) {
    size = 0;
    if (array.length > maxCapacity) {
      array = NONE;
    }
  }

  /** Makes room for that many more bytes, and returns the array. */
  byte[] reserve(int more) {
    if (more > array.length - size) {
      grow(more);
    }
    return array;
  }

  private void grow(int more) {
    int needed = Math.addExact(size, more);
    array = Arrays.copyOf(array, Math.max(needed, Math.max(64, array.length * 2)));
  }

  @Override
  public void write(int value) {
    reserve(1)[size++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    System.arraycopy(bytes, offset, reserve(length), size, length);
    size += length;
  }

  void writeInt(int value) {
    INTS.set(reserve(Integer.BYTES), size, value);
    size += Integer.BYTES;
  }

  void writeLong(long value) {
    LONGS.set(reserve(Long.BYTES), size, value);
    size += Long.BYTES;
  }

  /** Writes the length and then the bytes. */
  void writeSized(byte[] bytes) {
    writeInt(bytes.length);
    write(bytes);
  }

  void repeat(int value, int count) {
    Arrays.fill(reserve(count), size, size + count, (byte) value);
    size += count;
  }

  /** Writes text as UTF-8. Half a surrogate pair becomes U+FFFD. */
  void writeUtf8(char[] chars, int offset, int length) {
    byte[] target = reserve(length);
    int start = size;
    int seen = 0;
    for (int i = 0; i < length; i++) {
      char c = chars[offset + i];
      seen |= c;
      target[start + i] = (byte) c;
    }
    if (seen < 0x80) {
      size += length;
    } else {
      writeBeyondAscii(chars, offset, offset + length);
    }
  }

  private void writeBeyondAscii(char[] chars, int from, int to) {
    byte[] target = reserve(Math.multiplyExact(to - from, 3));
    int at = size;
    for (int i = from; i < to; ) {
      int point = Character.codePointAt(chars, i, to);
      i += Character.charCount(point);
      if (point < 0x80) {
        target[at++] = (byte) point;
        continue;
      }
      if (point < 0x800) {
        target[at++] = (byte) (0xC0 | point >> 6);
      } else if (point < 0x10000) {
        point = Character.isSurrogate((char) point) ? 0xFFFD : point;
        target[at++] = (byte) (0xE0 | point >> 12);
        target[at++] = (byte) (0x80 | (point >> 6 & 0x3F));
      } else {
        target[at++] = (byte) (0xF0 | point >> 18);
        target[at++] = (byte) (0x80 | (point >> 12 & 0x3F));
        target[at++] = (byte) (0x80 | (point >> 6 & 0x3F));
      }
      target[at++] = (byte) (0x80 | (point & 0x3F));
    }
    size = at;
  }
}
