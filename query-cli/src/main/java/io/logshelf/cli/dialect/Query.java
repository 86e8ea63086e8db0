package io.logshelf.cli.dialect;

import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** A query as it was written. */
sealed interface Query {
  /** Where an error about it points. */
  Token token();

  record With(Token token, String name, List<String> columns, Query definition, Query body)
      implements Query {}

  /** The operator is in DuckDB's words, such as {@code EXCEPT ALL}. */
  record SetOperation(Token token, String operator, List<Query> branches) implements Query {}

  record Rows(Token token, List<List<Item>> rows) implements Query {}

  record Select(
      Token token,
      boolean distinct,
      List<Item> items,
      @Nullable Relation from,
      Clauses clauses,
      Tail tail)
      implements Query {
    Select withTail(Tail newTail) {
      return new Select(token, distinct, items, from, clauses, newTail);
    }
  }

  /**
   * One of the things selected.
   *
   * @param aliases several only for a function such as {@code explode}
   */
  record Item(Expression expression, List<String> aliases, String text) {}

  record Clauses(
      @Nullable Expression where,
      Grouping grouping,
      @Nullable Expression having,
      Map<String, Expression.Window> windows,
      @Nullable Expression qualify) {
    static final Clauses NONE = new Clauses(null, Grouping.NONE, null, Map.of(), null);
  }

  /**
   * GROUP BY.
   *
   * @param kind {@code ROLLUP}, {@code CUBE} or {@code GROUPING SETS}; empty for plain keys
   * @param sets just one, except for GROUPING SETS; none without GROUP BY
   */
  record Grouping(String kind, List<List<Expression>> sets) {
    static final Grouping NONE = new Grouping("", List.of());
  }

  /**
   * What may follow any query.
   *
   * @param orderBy the token of ORDER BY; null where the keys are those of SORT BY or CLUSTER BY
   */
  record Tail(
      @Nullable Token orderBy,
      List<Expression.SortKey> keys,
      List<Expression> distributeBy,
      @Nullable Long limit,
      long offset) {
    static final Tail NONE = new Tail(null, List.of(), List.of(), null, 0);

    boolean isEmpty() {
      return keys.isEmpty() && distributeBy.isEmpty() && limit == null && offset == 0;
    }
  }
}
