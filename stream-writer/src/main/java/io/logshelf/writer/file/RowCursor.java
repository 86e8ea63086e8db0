package io.logshelf.writer.file;

import java.io.IOException;

/** Steps through rows by their group, then in the table's order, then in the order of arrival. */
abstract class RowCursor {
  interface Sink {
    void write(byte[] row, int from, int to) throws IOException;
  }

  /** The number of the partition and bucket that the current row belongs to. */
  int group;

  /** Holds the current row's {@link Cells}, until the next step. */
  byte[] array = {};

  int from;
  int to;

  static RowCursor none() {
    return new RowCursor() {
      @Override
      boolean next() {
        return false;
      }
    };
  }

  abstract boolean next() throws IOException;

  /** Hands on the current row and the rest of its group. Returns whether another group follows. */
  final boolean writeGroup(Sink sink) throws IOException {
    int current = group;
    do {
      sink.write(array, from, to);
      if (!next()) {
        return false;
      }
    } while (group == current);
    return true;
  }
}
