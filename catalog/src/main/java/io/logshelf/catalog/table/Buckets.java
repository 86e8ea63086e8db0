package io.logshelf.catalog.table;

import io.logshelf.catalog.LogshelfException;
import java.util.List;

/**
 * A table's CLUSTERED BY clause.
 *
 * @param version Hive's {@code bucketing_version}, which chooses the hash: 1 or 2
 */
public record Buckets(List<String> columns, int count, List<SortKey> sortedBy, int version) {
  /** Bucket files are numbered with six digits. */
  public static final int MAX_COUNT = 999_999;

  public record SortKey(String column, boolean ascending) {}

  public Buckets {
    columns = List.copyOf(columns);
    sortedBy = List.copyOf(sortedBy);
    if (count < 1 || count > MAX_COUNT) {
      throw new LogshelfException(
          "INTO %d BUCKETS is not valid: give 1 to %d".formatted(count, MAX_COUNT));
    }
    if (version != 1 && version != 2) {
      throw new LogshelfException("bucketing_version is %d; give 1 or 2".formatted(version));
    }
  }
}
