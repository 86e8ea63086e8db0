package io.logshelf.writer.file;

import java.io.IOException;

/** Steps through rows by their group, then in the table's order, then in the order of arrival. */
abstract class RowCursor {
  /** The number of the partition and bucket that the current row belongs to. */
  int group;

  /** Holds the current row's {@link Cells}, until the next step. */
  byte[] array = {};

  int from;
  int to;

  abstract boolean next() throws IOException;
}
