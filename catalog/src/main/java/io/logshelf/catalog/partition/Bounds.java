package io.logshelf.catalog.partition;

/** Inclusive limits on the values other than NULL that a file holds in a column. */
public sealed interface Bounds {
  /** For integers, BOOLEAN (0 and 1), DATE (days since 1970) and TIMESTAMP (microseconds). */
  record Longs(long min, long max) implements Bounds {
    public static final Longs NOTHING = new Longs(Long.MAX_VALUE, Long.MIN_VALUE);
    public static final Longs EVERYTHING = new Longs(Long.MIN_VALUE, Long.MAX_VALUE);

    public Longs union(Longs other) {
      return new Longs(Math.min(min, other.min), Math.max(max, other.max));
    }
  }

  /** For FLOAT and DOUBLE. A column that holds NaN has no bounds. */
  record Doubles(double min, double max) implements Bounds {}

  /**
   * For text, in the order of its UTF-8 bytes, which is not that of {@link String#compareTo}. The
   * limits need not be values: a long minimum is cut short, and a long maximum is rounded up.
   */
  record Text(String min, String max) implements Bounds {}
}
