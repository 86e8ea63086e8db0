package io.logshelf.catalog.partition;

import io.logshelf.catalog.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a data file holds.
 *
 * @param rows or {@link #UNKNOWN}
 * @param crc32c of all its bytes, unsigned, or {@link #UNKNOWN}
 * @param bucket the bucket of all its rows, or {@link #UNKNOWN}, as in a table without buckets
 * @param rewrites how often compaction has rewritten its most rewritten row
 * @param columns every column that it holds, so that any other is NULL throughout; empty if they
 *     are not known. Writers give all the bounds that they have, and the catalog keeps some
 */
public record FileContent(
    long sizeBytes, long rows, long crc32c, int bucket, int rewrites, List<StoredColumn> columns) {
  public static final int UNKNOWN = -1;

  /** How many columns besides {@code ts} keep their bounds in the catalog. */
  public static final int MAX_BOUNDED_COLUMNS = 32;

  public FileContent {
    columns = List.copyOf(columns);
  }

  /** A file of which only the size is known. */
  public static FileContent unread(long sizeBytes) {
    return new FileContent(sizeBytes, UNKNOWN, UNKNOWN, UNKNOWN, 0, List.of());
  }

  public boolean hasRowCount() {
    return rows != UNKNOWN;
  }

  public Optional<StoredColumn> column(String name) {
    for (StoredColumn column : columns) {
      if (column.name().equals(name)) {
        return Optional.of(column);
      }
    }
    return Optional.empty();
  }

  /** Limits on the file's {@code ts} values: none if it has no value, all of time if not known. */
  public Bounds.Longs time() {
    StoredColumn column = column(Table.TIME_COLUMN).orElse(null);
    if (column == null) {
      return columns.isEmpty() ? Bounds.Longs.EVERYTHING : Bounds.Longs.NOTHING;
    }
    if (column.bounds() instanceof Bounds.Longs bounds) {
      return bounds;
    }
    return hasRowCount() && column.nulls() == rows ? Bounds.Longs.NOTHING : Bounds.Longs.EVERYTHING;
  }

  public FileContent withRewrites(int count) {
    return new FileContent(sizeBytes, rows, crc32c, bucket, count, columns);
  }

  /** The same, with only the bounds that the catalog keeps. */
  public FileContent withKeptBounds() {
    List<StoredColumn> kept = new ArrayList<>(columns.size());
    int bounded = 0;
    for (StoredColumn column : columns) {
      boolean keep =
          column.bounds() == null
              || column.name().equals(Table.TIME_COLUMN)
              || ++bounded <= MAX_BOUNDED_COLUMNS;
      kept.add(
          keep ? column : new StoredColumn(column.name(), column.type(), column.nulls(), null));
    }
    return new FileContent(sizeBytes, rows, crc32c, bucket, rewrites, kept);
  }
}
