package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.time.Instant;

/** What a translation needs to know of the world. */
public interface QueryEnvironment {
  /** Where tables named without one are. */
  String database();

  /** The query's one moment, for {@code current_timestamp}. */
  Instant now();

  /**
   * A table's definition.
   *
   * @throws LogshelfException if there is none
   */
  Table table(TableName name);

  /**
   * DuckDB's name for the type of a query's first column.
   *
   * @throws LogshelfException if DuckDB refuses the query
   */
  String typeOf(String duckQuery);
}
