package io.logshelf.cli.query;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query's rows as typed values, streamed. Close it before the engine's next query. */
public interface QueryRows extends AutoCloseable {
  /** Named as Hive names them, with {@code _c0} for a first column that is an expression. */
  List<Column> columns();

  /** Moves to the next row, if there is one. */
  boolean next();

  /** The current row's value in a column, counted from 0. */
  @Nullable Object value(int column);

  /** The files of that table which the rows come from. */
  List<DataFile> filesRead(Table table);

  /** Takes the progress line away for good, so that rows can be printed on the same screen. */
  void hideProgress();

  @Override
  void close();
}
