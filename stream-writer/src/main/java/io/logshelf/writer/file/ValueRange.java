package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The least and the greatest of a column's values, for the types that have {@link Bounds}. */
final class ValueRange {
  /** Longer text is cut. One byte more is kept, to show that it was. */
  private static final int MAX_TEXT_BYTES = 64;

  private final ColumnType type;
  private final byte[] leastText = new byte[MAX_TEXT_BYTES + 1];
  private final byte[] greatestText = new byte[MAX_TEXT_BYTES + 1];
  private int leastLength;
  private int greatestLength;
  private long leastLong;
  private long greatestLong;
  private double leastDouble;
  private double greatestDouble;

  ValueRange(ColumnType type) {
    this.type = type;
    clear();
  }

  void clear() {
    leastLength = -1;
    greatestLength = 0;
    leastLong = Long.MAX_VALUE;
    greatestLong = Long.MIN_VALUE;
    leastDouble = Double.POSITIVE_INFINITY;
    greatestDouble = Double.NEGATIVE_INFINITY;
  }

  void addLong(long value) {
    leastLong = Math.min(leastLong, value);
    greatestLong = Math.max(greatestLong, value);
  }

  /** One NaN makes both limits NaN for good. */
  void addDouble(double value) {
    leastDouble = Math.min(leastDouble, value);
    greatestDouble = Math.max(greatestDouble, value);
  }

  void addText(byte[] utf8, int offset, int length) {
    int kept = Math.min(length, MAX_TEXT_BYTES + 1);
    int end = offset + kept;
    if (leastLength < 0
        || Arrays.compareUnsigned(utf8, offset, end, leastText, 0, leastLength) < 0) {
      System.arraycopy(utf8, offset, leastText, 0, kept);
      leastLength = kept;
    }
    if (Arrays.compareUnsigned(utf8, offset, end, greatestText, 0, greatestLength) > 0) {
      System.arraycopy(utf8, offset, greatestText, 0, kept);
      greatestLength = kept;
    }
  }

  void addAll(ValueRange other) {
    leastLong = Math.min(leastLong, other.leastLong);
    greatestLong = Math.max(greatestLong, other.greatestLong);
    leastDouble = Math.min(leastDouble, other.leastDouble);
    greatestDouble = Math.max(greatestDouble, other.greatestDouble);
    if (other.leastLength >= 0) {
      addText(other.leastText, 0, other.leastLength);
      addText(other.greatestText, 0, other.greatestLength);
    }
  }

  /** Whether both bounds are values of the column. */
  boolean isExact() {
    return leastLength <= MAX_TEXT_BYTES && greatestLength <= MAX_TEXT_BYTES;
  }

  @Nullable Bounds bounds() {
    if (type.isText()) {
      String greatest = leastLength < 0 ? null : upperLimit();
      return greatest == null ? null : new Bounds.Text(cut(leastText, leastLength), greatest);
    }
    if (type.isFloatingPoint()) {
      // Both zeros are one value in SQL, and Parquet asks for limits that take in both.
      return leastDouble <= greatestDouble
          ? new Bounds.Doubles(leastDouble == 0 ? -0.0 : leastDouble, greatestDouble + 0.0)
          : null;
    }
    return type instanceof Simple && type != Simple.BINARY && leastLong <= greatestLong
        ? new Bounds.Longs(leastLong, greatestLong)
        : null;
  }

  private @Nullable String upperLimit() {
    String text = cut(greatestText, greatestLength);
    if (greatestLength <= MAX_TEXT_BYTES) {
      return text;
    }
    for (int end = text.length(); end > 0; ) {
      int last = text.codePointBefore(end);
      end -= Character.charCount(last);
      if (last < Character.MAX_CODE_POINT) {
        int next = last + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : last + 1;
        return text.substring(0, end) + Character.toString(next);
      }
    }
    return null;
  }

  /** The text, without a character that the cut went through. */
  private static String cut(byte[] utf8, int length) {
    int end = Math.min(length, MAX_TEXT_BYTES);
    while (end > 0 && end < length && (utf8[end] & 0xC0) == 0x80) {
      end--;
    }
    return new String(utf8, 0, end, UTF_8);
  }
}
