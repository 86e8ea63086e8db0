package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.writer.file.Values;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * An expression in DuckDB's SQL, with its type.
 *
 * @param sql needs no parentheses around it
 * @param constant for a constant, its value as {@link Values} lists them
 */
record Value(String sql, SqlType type, @Nullable Object constant) {
  static final Value NULL = new Value("NULL", SqlType.VOID, null);

  /** Some translations repeat an operand, so that nesting them multiplies the text. */
  private static final int MAX_LENGTH = 64 << 20;

  Value {
    if (sql.length() > MAX_LENGTH) {
      throw new Refusal("this expression is too complex; compute parts of it in a subquery");
    }
  }

  static Value of(String sql, ColumnType type) {
    return new Value(sql, SqlType.of(type), null);
  }

  static Value condition(String sql) {
    return of("(" + sql + ")", Simple.BOOLEAN);
  }

  static Value text(String text) {
    return new Value(DuckSql.text(text), SqlType.of(Simple.STRING), text);
  }

  static Value integer(long number, Simple type) {
    // A bare number suits any function's parameter. Only the least INT would be read as a BIGINT.
    boolean bare = type == Simple.INT && number >= 0;
    String digits = Long.toString(number);
    return new Value(bare ? digits : DuckSql.cast(digits, type), SqlType.of(type), number);
  }

  static Value constant(ColumnType type, Object value) {
    return new Value(DuckSql.literal(type, Values.format(type, value)), SqlType.of(type), value);
  }

  /** The SQL of several values, between commas. */
  static String list(List<Value> values) {
    return join(", ", values);
  }

  static String join(String separator, List<Value> values) {
    StringJoiner sql = new StringJoiner(separator);
    for (Value value : values) {
      sql.add(value.sql());
    }
    return sql.toString();
  }

  boolean is(SqlType.Kind kind) {
    return type.is(kind);
  }

  ColumnType column() {
    return type.column();
  }

  /** The text of a string constant, or null for anything else. */
  @Nullable String constantText() {
    return constant instanceof String text ? text : null;
  }
}
