package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.cli.dialect.SqlType.Kind;
import io.logshelf.writer.file.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hive's rules for values of different types that meet. */
final class Coercion {
  private static final int MAX_PRECISION = 38;

  private Coercion() {}

  /** Two values that DuckDB compares as Hive compares the originals. */
  record Pair(Value left, Value right) {
    Pair swapped() {
      return new Pair(right, left);
    }
  }

  static Pair comparable(Value left, Value right) {
    if (left.is(Kind.VOID) || right.is(Kind.VOID)) {
      return new Pair(
          Casts.to(left, right.is(Kind.VOID) ? left.type() : right.type()),
          Casts.to(right, left.is(Kind.VOID) ? right.type() : left.type()));
    }
    if (left.is(Kind.TEXT) && right.is(Kind.TEXT)) {
      return new Pair(unpaddedBeside(left, right), unpaddedBeside(right, left));
    }
    if (left.is(Kind.TEXT)) {
      return withText(left, right);
    }
    if (right.is(Kind.TEXT)) {
      return withText(right, left).swapped();
    }
    boolean numbers = isNumberOrBoolean(left) && isNumberOrBoolean(right);
    if (numbers && left.is(Kind.BOOLEAN) != right.is(Kind.BOOLEAN)) {
      return new Pair(Casts.to(left, Simple.DOUBLE), Casts.to(right, Simple.DOUBLE));
    }
    if (left.is(Kind.NESTED) && right.is(Kind.NESTED)) {
      List<Value> unified = unified(List.of(left, right));
      return new Pair(unified.get(0), unified.get(1));
    }
    if (numbers
        || (left.type().isTime() && right.type().isTime())
        || left.is(right.type().kind())) {
      return new Pair(left, right);
    }
    throw incomparable(left, right);
  }

  /** The values in one type, as the branches of CASE need. */
  static List<Value> unified(List<Value> values) {
    SqlType type = SqlType.VOID;
    for (Value value : values) {
      type = common(type, value.type());
    }
    List<Value> unified = new ArrayList<>();
    for (Value value : values) {
      unified.add(Casts.to(value, type));
    }
    return unified;
  }

  /** The type that holds the values of both. Where nothing else does, that is STRING. */
  static SqlType common(SqlType a, SqlType b) {
    if (a.is(Kind.VOID) || b.is(Kind.VOID) || a.sameAs(b)) {
      return a.is(Kind.VOID) ? b : a;
    }
    if (a.isNumber() && b.isNumber()) {
      return SqlType.of(commonNumber(a, b));
    }
    if (a.is(Kind.NESTED) || b.is(Kind.NESTED)) {
      return SqlType.of(commonNested(a.column(), b.column()));
    }
    return SqlType.of(a.isTime() && b.isTime() ? Simple.TIMESTAMP : Simple.STRING);
  }

  private static ColumnType common(ColumnType a, ColumnType b) {
    return common(SqlType.of(a), SqlType.of(b)).column();
  }

  private static ColumnType commonNumber(SqlType a, SqlType b) {
    if (a.is(Kind.FLOATING) || b.is(Kind.FLOATING)) {
      return a.column() == Simple.DOUBLE || b.column() == Simple.DOUBLE
          ? Simple.DOUBLE
          : Simple.FLOAT;
    }
    ColumnType.Decimal x = a.asDecimal();
    ColumnType.Decimal y = b.asDecimal();
    if (a.is(Kind.INTEGER) && b.is(Kind.INTEGER)) {
      return x.precision() > y.precision() ? a.column() : b.column();
    }
    int whole = Math.max(x.precision() - x.scale(), y.precision() - y.scale());
    int scale = Math.min(Math.max(x.scale(), y.scale()), MAX_PRECISION - whole);
    return new ColumnType.Decimal(whole + scale, scale);
  }

  private static ColumnType commonNested(ColumnType a, ColumnType b) {
    if (a instanceof ColumnType.ArrayOf x && b instanceof ColumnType.ArrayOf y) {
      return new ColumnType.ArrayOf(common(x.element(), y.element()));
    }
    if (a instanceof ColumnType.MapOf x && b instanceof ColumnType.MapOf y) {
      return new ColumnType.MapOf(common(x.key(), y.key()), common(x.value(), y.value()));
    }
    if (a instanceof ColumnType.Struct x
        && b instanceof ColumnType.Struct y
        && x.fields().size() == y.fields().size()) {
      List<Column> fields = new ArrayList<>();
      for (int i = 0; i < x.fields().size(); i++) {
        Column field = x.fields().get(i);
        fields.add(field.withType(common(field.type(), y.fields().get(i).type())));
      }
      return new ColumnType.Struct(fields);
    }
    throw new Refusal(a.hiveName() + " and " + b.hiveName() + " have no type in common");
  }

  private static boolean isNumberOrBoolean(Value value) {
    return value.type().isNumber() || value.is(Kind.BOOLEAN);
  }

  /** A CHAR is kept without its padding, and a constant's does not count against one. */
  private static Value unpaddedBeside(Value value, Value other) {
    return other.column() instanceof ColumnType.Char && value.constant() != null
        ? Value.of("rtrim(" + value.sql() + ", ' ')", Simple.STRING)
        : value;
  }

  private static Pair withText(Value text, Value other) {
    if (other.type().isTime()) {
      return new Pair(Casts.to(text, other.column()), other);
    }
    if (other.is(Kind.BINARY)) {
      return new Pair(Casts.to(text, Simple.BINARY), other);
    }
    String constant = text.constantText();
    Object exact =
        constant != null && isNumberOrBoolean(other)
            ? Values.parseExactly(other.column(), constant)
            : null;
    if (exact != null) {
      return new Pair(Value.constant(other.column(), exact), other);
    }
    if (!other.type().isNumber()) {
      throw incomparable(text, other);
    }
    if (isBeyondDouble(other.constant())) {
      throw new Refusal(
          "a string is compared with a number as a DOUBLE, which cannot hold "
              + other.constant()
              + " exactly; put the number in quotes, or CAST the string");
    }
    return new Pair(Casts.to(text, Simple.DOUBLE), Casts.to(other, Simple.DOUBLE));
  }

  private static boolean isBeyondDouble(@Nullable Object constant) {
    return (constant instanceof Long || constant instanceof BigDecimal)
        && Math.abs(((Number) constant).doubleValue()) >= (double) Column.MAX_EXACT_INTEGER;
  }

  private static Refusal incomparable(Value left, Value right) {
    return new Refusal(
        "cannot compare " + left.type() + " with " + right.type() + "; CAST one of them");
  }
}
