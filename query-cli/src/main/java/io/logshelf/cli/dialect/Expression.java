package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.ColumnType;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. */
sealed interface Expression {
  /** Where an error about it points. */
  Token token();

  record Literal(Token token, Value value) implements Expression {}

  /** A column, with any qualifiers before it and any struct fields after it. */
  record Name(Token token, List<String> parts) implements Expression {}

  /** {@code *}, or {@code t.*}. */
  record Star(Token token, List<String> qualifier) implements Expression {}

  record Field(Token token, Expression struct, String name) implements Expression {}

  record Cast(Token token, Expression operand, ColumnType type) implements Expression {}

  /** One of {@link Operators}, named in lower case as it is usually written. */
  record Operation(Token token, String operator, List<Expression> operands) implements Expression {
    Operation(Token token, String operator, Expression... operands) {
      this(token, operator, List.of(operands));
    }
  }

  record Call(Token token, String name, List<Expression> arguments, Modifiers modifiers)
      implements Expression {
    Call(Token token, String name, Expression... arguments) {
      this(token, name, List.of(arguments), Modifiers.NONE);
    }
  }

  record Scalar(Token token, Query query) implements Expression {}

  record Exists(Token token, Query query) implements Expression {}

  record InQuery(Token token, Expression operand, Query query) implements Expression {}

  /** What only the call of an aggregate or a window function can have. */
  record Modifiers(boolean distinct, @Nullable Expression filter, @Nullable Window window) {
    static final Modifiers NONE = new Modifiers(false, null, null);

    boolean isEmpty() {
      return !distinct && filter == null && window == null;
    }
  }

  /**
   * What follows OVER.
   *
   * @param base the name of a window that this one builds on
   * @param frame keywords and numbers only; empty for the usual frame
   */
  record Window(
      @Nullable String base, List<Expression> partitionBy, List<SortKey> orderBy, String frame) {}

  record SortKey(Expression key, boolean ascending, boolean nullsFirst) {
    /** What follows the key in DuckDB, whose own order of NULLs is not Hive's. */
    String direction() {
      return (ascending ? " ASC" : " DESC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }
  }
}
