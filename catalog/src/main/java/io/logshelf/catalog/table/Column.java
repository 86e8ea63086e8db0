package io.logshelf.catalog.table;

import io.logshelf.catalog.LogshelfException;
import java.util.Locale;

/**
 * A column of a table, or a field of a STRUCT.
 *
 * @param name lower-cased here
 * @param comment empty if there is none
 * @param holdsLargeIntegers whether a commit has stored an integer beyond 2^53 in it, which a
 *     DOUBLE would round; such a column is never widened
 */
public record Column(String name, ColumnType type, String comment, boolean holdsLargeIntegers) {
  /** Up to this size, a DOUBLE holds every integer exactly. */
  public static final long MAX_EXACT_INTEGER = 1L << 53;

  public Column {
    if (name.isEmpty()) {
      throw new LogshelfException("A column's name cannot be empty");
    }
    name = name.toLowerCase(Locale.ROOT);
  }

  public static Column of(String name, ColumnType type) {
    return new Column(name, type, "", false);
  }

  public Column withType(ColumnType newType) {
    return new Column(name, newType, comment, holdsLargeIntegers);
  }

  public Column withComment(String newComment) {
    return new Column(name, type, newComment, holdsLargeIntegers);
  }
}
