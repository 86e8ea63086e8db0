package io.logshelf.catalog.prune;

import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import org.jspecify.annotations.Nullable;

/**
 * What some rows may hold in a column.
 *
 * @param min null if there is no known limit, as is {@code max}
 */
public record ValueRange(
    boolean hasValues, boolean hasNulls, @Nullable Object min, @Nullable Object max) {
  private static final ValueRange UNKNOWN = new ValueRange(true, true, null, null);
  private static final ValueRange ONLY_NULLS = new ValueRange(false, true, null, null);

  /** The range of rows that all have one value. */
  public static ValueRange of(@Nullable Object value) {
    return value == null ? ONLY_NULLS : new ValueRange(true, false, value, value);
  }

  static ValueRange ofTime(Bounds.Longs time) {
    return new ValueRange(time.min() <= time.max(), true, time.min(), time.max());
  }

  /** The range of a table's column in a file, which may hold it in a narrower type. */
  static ValueRange in(FileContent file, Column column) {
    StoredColumn stored = file.column(column.name()).orElse(null);
    if (stored == null) {
      return file.columns().isEmpty() ? UNKNOWN : ONLY_NULLS;
    }
    if (file.hasRowCount() && stored.nulls() == file.rows()) {
      return ONLY_NULLS;
    }
    boolean hasNulls = stored.nulls() != 0;
    ColumnType type = column.type();
    if (stored.bounds() instanceof Bounds.Text text && type.isText()) {
      return new ValueRange(true, hasNulls, text.min(), text.max());
    }
    if (stored.bounds() instanceof Bounds.Doubles doubles
        && (type == stored.type() || type == Simple.DOUBLE)) {
      return new ValueRange(true, hasNulls, doubles.min(), doubles.max());
    }
    if (stored.bounds() instanceof Bounds.Longs longs) {
      if (type == stored.type() || (type.isInteger() && stored.type().isInteger())) {
        return new ValueRange(true, hasNulls, longs.min(), longs.max());
      }
      if (type == Simple.DOUBLE && stored.type().isInteger()) {
        return new ValueRange(true, hasNulls, (double) longs.min(), (double) longs.max());
      }
    }
    return new ValueRange(true, hasNulls, null, null);
  }

  /** Negative if the least value may be below this one. */
  int compareMin(Object value) {
    return min == null ? -1 : compare(min, value);
  }

  /** Positive if the greatest value may be above this one. */
  int compareMax(Object value) {
    return max == null ? 1 : compare(max, value);
  }

  /** SQL's order: -0.0 equals 0.0, and text goes by code points. */
  static int compare(Object a, Object b) {
    if (a instanceof Long number) {
      return number.compareTo((Long) b);
    }
    if (a instanceof Double number) {
      return Double.compare(number + 0.0, (Double) b + 0.0);
    }
    String left = (String) a;
    String right = (String) b;
    for (int i = 0; i < Math.min(left.length(), right.length()); i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }
}
