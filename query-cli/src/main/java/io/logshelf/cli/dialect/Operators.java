package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.cli.dialect.SqlType.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/** Hive's operators, in DuckDB's SQL. */
final class Operators {
  private static final int MAX_PRECISION = 38;
  private static final int MIN_QUOTIENT_SCALE = 6;

  /**
   * DuckDB keeps the result of two decimals this narrow as narrow, and fails where it overflows.
   */
  private static final int NARROW_PRECISION = 18;

  private final TypeProbe probe;

  Operators(TypeProbe probe) {
    this.probe = probe;
  }

  Value apply(String operator, List<Value> operands) {
    Value first = operands.get(0);
    return switch (operator) {
      case "and", "or" -> logical(operator, operands);
      case "not" -> Value.condition("NOT " + Casts.toCondition(first).sql());
      case "=", "<>", "<", "<=", ">", ">=", "<=>" -> compare(operator, first, operands.get(1));
      case "between" -> between(first, operands.get(1), operands.get(2));
      case "in" -> in(first, operands.subList(1, operands.size()));
      case "case" -> choice(operands);
      case "row" -> NestedFunctions.struct(operands);
      default ->
          operands.size() == 1 ? unary(operator, first) : binary(operator, first, operands.get(1));
    };
  }

  static Value compare(String operator, Value left, Value right) {
    Coercion.Pair pair = Coercion.comparable(left, right);
    String sql = operator.equals("<=>") ? "IS NOT DISTINCT FROM" : operator;
    return Value.condition(pair.left().sql() + " " + sql + " " + pair.right().sql());
  }

  static Value logical(String operator, List<Value> operands) {
    List<Value> conditions = new ArrayList<>();
    for (Value operand : operands) {
      conditions.add(Casts.toCondition(operand));
    }
    return Value.condition(Value.join(" " + operator + " ", conditions));
  }

  /** CASE, from each condition and its result, and last the result for no match. */
  static Value choice(List<Value> operands) {
    List<Value> results = new ArrayList<>();
    for (int i = 1; i < operands.size(); i += 2) {
      results.add(operands.get(i));
    }
    results.add(operands.get(operands.size() - 1));
    results = Coercion.unified(results);
    StringBuilder sql = new StringBuilder("CASE");
    for (int i = 0; i < results.size() - 1; i++) {
      sql.append(" WHEN ").append(Casts.toCondition(operands.get(2 * i)).sql());
      sql.append(" THEN ").append(results.get(i).sql());
    }
    Value otherwise = results.get(results.size() - 1);
    return new Value(sql + " ELSE " + otherwise.sql() + " END", otherwise.type(), null);
  }

  /** Exact, with Hive's scale: DuckDB divides decimals as doubles. */
  static Value quotient(Value dividend, Value divisor, int wholeDigits, int scale) {
    int kept = Math.max(MAX_PRECISION - wholeDigits, Math.min(scale, MIN_QUOTIENT_SCALE));
    int fraction = Math.min(scale, kept);
    ColumnType type =
        new ColumnType.Decimal(Math.min(MAX_PRECISION, wholeDigits + fraction), fraction);
    ColumnType.Decimal a = digitsOf(dividend);
    ColumnType.Decimal b = digitsOf(divisor);
    int shift = fraction - a.scale() + b.scale();
    int widest = Math.max(a.precision() + Math.max(shift, a.scale()), b.precision() + b.scale());
    if (shift < 0 || widest >= MAX_PRECISION) {
      String sql =
          JavaFunctions.call("divide", dividend, divisor, Value.integer(fraction, Simple.INT));
      return Value.of(DuckSql.cast(sql, type), type);
    }
    // In integers of 128 bits, rounded half away from zero.
    String rounded =
        "(2 * "
            + unscaled("$1", a)
            + " * "
            + power(shift)
            + " + sign($1) * abs("
            + unscaled("$2", b)
            + ")) // (2 * "
            + unscaled("$2", b)
            + ")";
    String unit =
        DuckSql.literal(new ColumnType.Decimal(MAX_PRECISION, fraction), "1e-" + fraction);
    return Invocation.of("/", dividend, divisor)
        .giving(type, DuckSql.cast("CAST(" + rounded + " AS DECIMAL(38, 0)) * " + unit, type));
  }

  private static String unscaled(String sql, ColumnType.Decimal type) {
    String wide = DuckSql.cast(sql, new ColumnType.Decimal(MAX_PRECISION, type.scale()));
    return "CAST("
        + (type.scale() == 0 ? sql : wide + " * 1" + "0".repeat(type.scale()))
        + " AS HUGEINT)";
  }

  private static String power(int exponent) {
    return "CAST('1" + "0".repeat(exponent) + "' AS HUGEINT)";
  }

  private static Value between(Value operand, Value low, Value high) {
    Coercion.Pair from = Coercion.comparable(operand, low);
    Coercion.Pair to = Coercion.comparable(operand, high);
    return from.left().sql().equals(to.left().sql())
        ? Value.condition(
            from.left().sql() + " BETWEEN " + from.right().sql() + " AND " + to.right().sql())
        : logical("and", List.of(compare(">=", operand, low), compare("<=", operand, high)));
  }

  /** Each choice is compared as by {@code =}, which may convert the operand for some of them. */
  private static Value in(Value operand, List<Value> choices) {
    Map<String, List<Value>> byOperand = new LinkedHashMap<>();
    for (Value choice : choices) {
      Coercion.Pair pair = Coercion.comparable(operand, choice);
      byOperand.putIfAbsent(pair.left().sql(), new ArrayList<>());
      Objects.requireNonNull(byOperand.get(pair.left().sql())).add(pair.right());
    }
    StringJoiner sql = new StringJoiner(" OR ");
    for (Map.Entry<String, List<Value>> group : byOperand.entrySet()) {
      sql.add(group.getKey() + " IN (" + Value.list(group.getValue()) + ")");
    }
    return Value.condition(sql.toString());
  }

  private static Value unary(String operator, Value operand) {
    Value number = operand.is(Kind.INTERVAL) ? operand : Casts.toNumber(operand);
    if (operator.equals("~")) {
      requireInteger(operator, number);
    }
    return new Value("(" + operator + " " + number.sql() + ")", number.type(), null);
  }

  private Value binary(String operator, Value left, Value right) {
    if (isTemporal(left) || isTemporal(right)) {
      return temporal(operator, left, right);
    }
    Value a = Casts.toNumber(left.is(Kind.VOID) ? Casts.to(left, Simple.INT) : left);
    Value b = Casts.toNumber(right.is(Kind.VOID) ? Casts.to(right, Simple.INT) : right);
    SqlType type = Coercion.common(a.type(), b.type());
    if (type.is(Kind.DECIMAL) && "+-*/%".contains(operator)) {
      return decimal(operator, a, b);
    }
    Invocation call = Invocation.of(operator, a, b);
    // Left to itself, DuckDB would narrow a constant to the other operand's type.
    String typed =
        "(CAST($1 AS "
            + type.duckName()
            + ") "
            + operator
            + " CAST($2 AS "
            + type.duckName()
            + "))";
    return switch (operator) {
      case "/" -> call.as(Simple.DOUBLE).giving(Simple.DOUBLE, "($1 / $2)");
      case "div" ->
          type.is(Kind.INTEGER)
              ? call.as(Simple.BIGINT).giving(Simple.BIGINT, "($1 // $2)")
              : Casts.to(binary("/", a, b), Simple.BIGINT);
      case "&", "|", "^" -> {
        requireInteger(operator, a);
        requireInteger(operator, b);
        yield call.as(type.column())
            .giving(
                type.column(),
                operator.equals("^") ? DuckSql.cast("xor($1, $2)", type.column()) : typed);
      }
      default -> call.giving(type.column(), typed);
    };
  }

  private Value decimal(String operator, Value left, Value right) {
    ColumnType.Decimal a = digitsOf(left);
    ColumnType.Decimal b = digitsOf(right);
    if (operator.equals("/")) {
      int scale = Math.max(MIN_QUOTIENT_SCALE, a.scale() + b.precision() + 1);
      return quotient(left, right, a.precision() - a.scale() + b.scale(), scale);
    }
    boolean wide = a.precision() + b.precision() > NARROW_PRECISION;
    ColumnType first =
        wide ? new ColumnType.Decimal(Math.max(a.precision(), NARROW_PRECISION + 1), a.scale()) : a;
    return probe.apply(
        Invocation.of(operator, Casts.to(left, first), Casts.to(right, b)),
        "($1 " + operator + " $2)");
  }

  /** An integer constant counts only the digits that it has. */
  private static ColumnType.Decimal digitsOf(Value number) {
    return number.constant() instanceof Long constant
        ? new ColumnType.Decimal(BigDecimal.valueOf(constant).precision(), 0)
        : number.type().asDecimal();
  }

  private static boolean isTemporal(Value value) {
    return value.type().isTime() || value.is(Kind.INTERVAL);
  }

  private Value temporal(String operator, Value left, Value right) {
    if ((left.type().isTime() && right.type().isNumber())
        || (left.type().isNumber() && right.type().isTime())) {
      throw new Refusal(
          "a time and a number do not go with " + operator + "; use date_add, or INTERVAL '1' DAY");
    }
    Value result =
        probe.apply(
            Invocation.of(operator, moment(left), moment(right)), "($1 " + operator + " $2)");
    boolean byMonths =
        (left.is(Kind.DATE) && isMonths(right)) || (right.is(Kind.DATE) && isMonths(left));
    return byMonths ? Casts.to(result, Simple.DATE) : result;
  }

  private static Value moment(Value value) {
    return value.is(Kind.DATE) || value.is(Kind.TEXT) ? Casts.to(value, Simple.TIMESTAMP) : value;
  }

  private static boolean isMonths(Value interval) {
    return interval.sql().startsWith("to_months(");
  }

  private static void requireInteger(String operator, Value operand) {
    if (!operand.is(Kind.INTEGER)) {
      String hint = operator.equals("^") ? "; it is XOR, and a power is pow(x, y)" : "";
      throw new Refusal(operator + " takes integers, not a " + operand.type() + hint);
    }
  }
}
