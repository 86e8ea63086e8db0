package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's SORTED BY. As in Hive's buckets, NULL is the smallest value. */
final class RowOrder implements Comparator<RowCursor> {
  private record Key(int column, ColumnType type, boolean ascending) {}

  private final List<Key> keys = new ArrayList<>();

  RowOrder(Table table) {
    Buckets buckets = table.buckets();
    if (buckets != null) {
      for (Buckets.SortKey key : buckets.sortedBy()) {
        Column column = table.column(key.column()).orElseThrow();
        keys.add(new Key(table.columns().indexOf(column), column.type(), key.ascending()));
      }
    }
  }

  boolean sorts() {
    return !keys.isEmpty();
  }

  @Override
  public int compare(RowCursor left, RowCursor right) {
    for (Key key : keys) {
      int order = compareCells(key, left, right);
      if (order != 0) {
        return key.ascending() ? order : -order;
      }
    }
    return 0;
  }

  private static int compareCells(Key key, RowCursor left, RowCursor right) {
    int a = find(left, key.column());
    int b = find(right, key.column());
    if (a == Row.UNSET || b == Row.UNSET) {
      return Boolean.compare(a != Row.UNSET, b != Row.UNSET);
    }
    int kind = Math.max(Cells.kind(left.array, a), Cells.kind(right.array, b));
    return switch (kind) {
      case Cells.LONG ->
          Long.compare(Cells.longValue(left.array, a), Cells.longValue(right.array, b));
      case Cells.DOUBLE ->
          Double.compare(Cells.doubleValue(left.array, a), Cells.doubleValue(right.array, b));
      case Cells.BYTES ->
          Arrays.compareUnsigned(
              left.array,
              Cells.start(a),
              Cells.next(left.array, a),
              right.array,
              Cells.start(b),
              Cells.next(right.array, b));
      default ->
          compareValues(
              Cells.value(left.array, a, key.type()), Cells.value(right.array, b, key.type()));
    };
  }

  private static int find(RowCursor row, int column) {
    for (int cell = row.from; cell < row.to; cell = Cells.next(row.array, cell)) {
      if (Cells.column(row.array, cell) == column) {
        return cell;
      }
    }
    return Row.UNSET;
  }

  @SuppressWarnings("unchecked") // Both values are of one column's type.
  private static int compareValues(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Boolean.compare(left != null, right != null);
    }
    if (left instanceof String text) {
      return Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) right).getBytes(UTF_8));
    }
    if (left instanceof byte[] bytes) {
      return Arrays.compareUnsigned(bytes, (byte[]) right);
    }
    if (left instanceof List<?> list) {
      return Arrays.compare(list.toArray(), ((List<?>) right).toArray(), RowOrder::compareValues);
    }
    return left instanceof Map ? 0 : ((Comparable<Object>) left).compareTo(right);
  }
}
