package io.logshelf.cli.query;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.cli.output.ResultOutput;
import io.logshelf.cli.syntax.SqlText;
import io.logshelf.cli.terminal.Terminal;
import java.util.List;

/** Runs Hive's SELECT, one query at a time. */
public final class QueryEngine implements AutoCloseable {
  public QueryEngine(Catalog catalog, Terminal terminal) {}

  public String print(SqlText query, QuerySettings settings, ResultOutput output) {
    throw new LogshelfException("SELECT is not written yet");
  }

  public List<String> explain(SqlText query, QuerySettings settings) {
    throw new LogshelfException("SELECT is not written yet");
  }

  public List<Column> describe(SqlText query, QuerySettings settings) {
    throw new LogshelfException("SELECT is not written yet");
  }

  public QueryRows rows(SqlText query, QuerySettings settings, List<ColumnType> types) {
    throw new LogshelfException("SELECT is not written yet");
  }

  public void cancel() {}

  @Override
  public void close() {}
}
