package io.logshelf.cli.query;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.QueryProgress;
import org.jspecify.annotations.Nullable;

/** A query's rows, streamed in DuckDB's own vectors. Its session closes it. */
final class DuckResult {
  private final DuckDb database;
  private final DuckDBPreparedStatement statement;
  private @Nullable DuckDBChunkedResult chunks;
  private DuckDBReadableVector[] vectors = new DuckDBReadableVector[0];
  private long rowsInChunk;
  private long row;

  DuckResult(DuckDb database, DuckDBPreparedStatement statement) {
    this.database = database;
    this.statement = statement;
  }

  /** Moves to the next row, if there is one. The first call starts the query. */
  boolean next() {
    try {
      return ++row < rowsInChunk || nextChunk();
    } catch (SQLException e) {
      throw database.explain(e);
    }
  }

  /** Between 0 and 1, or negative while it is not known. From any thread. */
  double progress() {
    try {
      QueryProgress progress = statement.getQueryProgress();
      return progress == null ? -1 : progress.getPercentage() / 100;
    } catch (SQLException closed) {
      return -1;
    }
  }

  boolean isNull(int column) {
    return vectors[column].isNull(row);
  }

  @Nullable String text(int column) {
    return vectors[column].getString(row);
  }

  long bigint(int column) {
    return vectors[column].getLong(row);
  }

  double floatingPoint(int column) {
    return vectors[column].getDouble(row);
  }

  /** Calls a method that the pinned driver has, but does not make public. */
  static void callHidden(Object target, String name) throws SQLException {
    try {
      Method method = target.getClass().getDeclaredMethod(name);
      method.setAccessible(true);
      method.invoke(target);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("DuckDB's driver has changed", e);
    }
  }

  private boolean nextChunk() throws SQLException {
    if (chunks == null) {
      chunks = statement.query();
    }
    do {
      if (!chunks.nextChunk()) {
        // The driver ends a stream that has failed as it ends a complete one, without a word.
        callHidden(chunks, "checkError");
        return false;
      }
    } while (chunks.chunk().rowCount() == 0);
    DuckDBDataChunkReader chunk = chunks.chunk();
    vectors = new DuckDBReadableVector[(int) chunk.columnCount()];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = chunk.vector(i);
    }
    rowsInChunk = chunk.rowCount();
    row = 0;
    return true;
  }
}
