package io.logshelf.cli.query;

import java.lang.reflect.Field;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.locks.Lock;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/** One connection to DuckDB. Its temporary tables, views and variables go with it. */
final class DuckSession implements AutoCloseable {
  private final DuckDb database;
  private final DuckDBConnection connection;

  DuckSession(DuckDb database, DuckDBConnection connection) {
    this.database = database;
    this.connection = connection;
  }

  private interface Work<T> {
    T on(DuckDBPreparedStatement statement) throws SQLException;
  }

  void execute(String sql, String... parameters) {
    run(sql, parameters, DuckDBPreparedStatement::execute);
  }

  /** The text of a query's one value. */
  String value(String sql, String... parameters) {
    return run(
        sql,
        parameters,
        statement -> {
          try (ResultSet result = statement.executeQuery()) {
            result.next();
            return result.getString(1);
          }
        });
  }

  /** DuckDB's name for the type of a query's first column. The query is checked, but not run. */
  String typeOf(String sql) {
    return run(sql, new String[0], statement -> statement.getMetaData().getColumnTypeName(1));
  }

  /** Prepares a query whose rows are to be streamed. */
  DuckResult prepare(String sql) {
    try {
      return new DuckResult(database, statement(sql));
    } catch (SQLException e) {
      throw database.explain(e);
    }
  }

  /** Makes a temporary table of text columns named {@code c0} and on. Close what it gives. */
  Loader load(String table, int columns) {
    StringJoiner definition =
        new StringJoiner(", ", "CREATE OR REPLACE TEMP TABLE " + table + " (i BIGINT, ", ")")
            .setEmptyValue("CREATE OR REPLACE TEMP TABLE " + table + " (i BIGINT)");
    for (int i = 0; i < columns; i++) {
      definition.add("c" + i + " VARCHAR");
    }
    execute(definition.toString());
    try {
      return new Loader(connection.createAppender("temp", "main", table));
    } catch (SQLException e) {
      throw database.explain(e);
    }
  }

  /** Fills a table. Its column {@code i} numbers the rows from 0. */
  final class Loader implements AutoCloseable {
    private final DuckDBAppender appender;
    private long rows;

    private Loader(DuckDBAppender appender) {
      this.appender = appender;
    }

    void add(List<? extends @Nullable Object> values) {
      try {
        appender.beginRow().append(rows++);
        for (Object value : values) {
          appender.append(value == null ? null : value.toString());
        }
        appender.endRow();
      } catch (SQLException e) {
        throw database.explain(e);
      }
    }

    @Override
    public void close() {
      try (appender) {
        appender.flush();
      } catch (SQLException e) {
        throw database.explain(e);
      }
    }
  }

  /** Stops what is running. From any thread. */
  void interrupt() {
    try {
      // Statement.cancel does nothing once the first rows have come. This does, under the lock.
      Field field = connection.getClass().getDeclaredField("connRefLock");
      field.setAccessible(true);
      Lock lock = (Lock) field.get(connection);
      lock.lock();
      try {
        DuckResult.callHidden(connection, "interrupt");
      } finally {
        lock.unlock();
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("DuckDB's driver has changed", e);
    } catch (SQLException alreadyClosed) {
      return;
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw database.explain(e);
    }
  }

  private DuckDBPreparedStatement statement(String sql) throws SQLException {
    database.provideFunctionsFor(sql);
    return (DuckDBPreparedStatement) connection.prepareStatement(sql);
  }

  private <T> T run(String sql, String[] parameters, Work<T> work) {
    try (DuckDBPreparedStatement statement = statement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        database.provideFunctionsFor(parameters[i]);
        statement.setString(i + 1, parameters[i]);
      }
      return work.on(statement);
    } catch (SQLException e) {
      throw database.explain(e);
    }
  }
}
