package io.logshelf.cli.dialect;

import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** What a FROM clause holds, as it was written. */
sealed interface Relation {
  /** Where an error about it points. */
  Token token();

  /** A table, or a query that WITH has named. */
  record Named(
      Token token, @Nullable String database, String name, @Nullable Sample sample, Alias alias)
      implements Relation {}

  record Derived(Token token, Query query, Alias alias) implements Relation {}

  /** The kind is in DuckDB's words, such as {@code LEFT JOIN}. */
  record Join(
      Token token,
      String kind,
      Relation left,
      Relation right,
      @Nullable Expression on,
      List<String> using)
      implements Relation {}

  record LateralView(
      Token token, Relation left, boolean outer, Expression.Call generator, Alias alias)
      implements Relation {}

  record Alias(@Nullable String name, List<String> columns) {
    static final Alias NONE = new Alias(null, List.of());
  }

  /** TABLESAMPLE. */
  sealed interface Sample {
    /** The bucket counts from 1. */
    record Bucket(int bucket, int outOf, List<Expression> on) implements Sample {}

    record RowCount(long rows) implements Sample {}

    record Percent(double percent) implements Sample {}
  }
}
