package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.cli.dialect.SqlType.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Translates calls. A name is Hive's where Hive has it: those that a template can express are in
 * {@link FunctionTable}, and the others are here. Any other name is DuckDB's.
 */
final class Functions {
  private final QueryEnvironment environment;
  private final TypeProbe probe;
  private final Operators operators;
  private int seededCalls;

  Functions(QueryEnvironment environment) {
    this.environment = environment;
    this.probe = new TypeProbe(environment);
    this.operators = new Operators(probe);
  }

  Operators operators() {
    return operators;
  }

  Value apply(Invocation call) {
    Value hive = applyHive(call);
    return hive != null ? hive : applyDuck(call);
  }

  /** Null if Hive has no such function. */
  @Nullable Value applyHive(Invocation call) {
    if (Aggregates.isAggregate(call.name()) || call.windowed()) {
      Value aggregate = Aggregates.apply(call);
      return aggregate != null ? aggregate : FunctionTable.apply(call, probe);
    }
    Value value = general(call);
    value = value != null ? value : TextFunctions.apply(call);
    value = value != null ? value : TimeFunctions.apply(call, environment.now());
    value = value != null ? value : NestedFunctions.apply(call);
    value = value != null ? value : FunctionTable.apply(call, probe);
    if (value != null && (call.distinct() || !call.suffix().isEmpty())) {
      throw new Refusal(call.name() + " is no aggregate, so it takes neither DISTINCT nor FILTER");
    }
    return value;
  }

  Value applyDuck(Invocation call) {
    for (int i = 0; i < call.name().length(); i++) {
      if (!Character.isLetterOrDigit(call.name().charAt(i)) && call.name().charAt(i) != '_') {
        throw new Refusal("there is no function " + call.name());
      }
    }
    return probe.apply(call, DuckSql.name(call.name()) + "($D$*)$W");
  }

  /** Hive's hash of some values, in a {@code bucketing_version}. */
  static Value hash(int version, List<Value> values) {
    List<Value> arguments = new ArrayList<>(List.of(Value.integer(version, Simple.INT)));
    for (Value value : values) {
      if (value.is(Kind.NESTED)) {
        throw new Refusal("cannot hash a " + value.type());
      }
      arguments.add(Value.text(value.column().hiveName()));
      arguments.add(
          value.is(Kind.BINARY)
              ? Value.of("to_base64(" + value.sql() + ")", Simple.STRING)
              : value);
    }
    return Value.of(DuckSql.cast(JavaFunctions.call("hash", arguments), Simple.INT), Simple.INT);
  }

  private @Nullable Value general(Invocation call) {
    return switch (call.name()) {
      case "if" -> Operators.choice(call.taking(3, 3).arguments());
      case "nvl2" -> {
        Value present = Value.condition(call.taking(3, 3).fill("$1 IS NOT NULL"));
        yield Operators.choice(List.of(present, call.argument(1), call.argument(2)));
      }
      case "coalesce", "nvl", "ifnull" -> ofCommonType(call.takingAtLeast(1), "coalesce($*)");
      case "nullif" -> {
        Value equal = Operators.compare("=", call.taking(2, 2).argument(0), call.argument(1));
        yield Operators.choice(List.of(equal, Value.NULL, call.argument(0)));
      }
      case "greatest", "least" -> extreme(call.takingAtLeast(2));
      case "hash" -> hash(1, call.takingAtLeast(1).arguments());
      case "murmur_hash" -> hash(2, call.takingAtLeast(1).arguments());
      case "mod" -> operators.apply("%", call.taking(2, 2).arguments());
      case "pmod" -> {
        Value divisor = call.taking(2, 2).argument(1);
        Value shifted =
            operators.apply("+", List.of(widened(operators.apply("%", call.arguments())), divisor));
        SqlType type =
            Coercion.common(
                Casts.toNumber(call.argument(0)).type(), Casts.toNumber(divisor).type());
        yield Casts.to(operators.apply("%", List.of(shifted, divisor)), type);
      }
      case "floor", "ceil", "ceiling" -> whole(call.taking(1, 1));
      case "round" -> round(call.taking(1, 2));
      case "rand" ->
          call.taking(0, 1).count() == 0
              ? Value.of("random()", Simple.DOUBLE)
              : seeded(call.argument(0));
      case "typeof" -> Value.text(call.taking(1, 1).argument(0).type().toString());
      case "current_database", "current_schema" -> Value.text(environment.database());
      default -> null;
    };
  }

  /** Java's sequence for that seed. The last argument makes DuckDB ask anew for each row. */
  private Value seeded(Value seed) {
    Value site = Value.integer(seededCalls++, Simple.INT);
    String sql =
        JavaFunctions.call(
            "rand", Casts.to(seed, Simple.BIGINT), site, Value.of("random()", Simple.DOUBLE));
    return Value.of(DuckSql.cast(sql, Simple.DOUBLE), Simple.DOUBLE);
  }

  private static Value widened(Value number) {
    return number.is(Kind.INTEGER) ? Casts.to(number, Simple.BIGINT) : number;
  }

  private static Value ofCommonType(Invocation call, String template) {
    Invocation unified = call.with(Coercion.unified(call.arguments()));
    return new Value(unified.fill(template), unified.argument(0).type(), null);
  }

  /** NULL if any argument is, and text beside a number counts as a number. */
  private static Value extreme(Invocation call) {
    boolean numbers = false;
    for (Value argument : call.arguments()) {
      numbers |= argument.type().isNumber();
    }
    List<Value> arguments = new ArrayList<>();
    for (Value argument : call.arguments()) {
      arguments.add(numbers ? Casts.toNumber(argument) : argument);
    }
    Value extreme = ofCommonType(call.with(arguments), call.name() + "($*)");
    Value anyNull = Value.condition(Value.join(" IS NULL OR ", arguments) + " IS NULL");
    return Operators.choice(List.of(anyNull, Value.NULL, extreme));
  }

  private Value whole(Invocation call) {
    Value number = Casts.toNumber(call.argument(0));
    if (number.is(Kind.INTEGER)) {
      return widened(number);
    }
    Value rounded = probe.apply(Invocation.of(call.name(), number), call.name() + "($1)");
    return number.is(Kind.DECIMAL)
        ? rounded
        : Value.of(DuckSql.cast(rounded.sql(), Simple.BIGINT), Simple.BIGINT);
  }

  /** Hive rounds a double's decimal digits, where DuckDB would make 1.0 of 1.005. */
  private Value round(Invocation call) {
    Value number = Casts.toNumber(call.argument(0));
    Value digits =
        call.count() == 2 ? Casts.to(call.argument(1), Simple.INT) : Value.integer(0, Simple.INT);
    if (!number.is(Kind.FLOATING)) {
      return probe.apply(Invocation.of("round", number, digits), "round($1, $2)");
    }
    Value exact =
        Value.of(
            DuckSql.cast(JavaFunctions.call("round", number, digits), number.column()),
            number.column());
    if (number.column() != Simple.DOUBLE
        || !(digits.constant() instanceof Long places)
        || places < 0
        || places > 9) {
      return exact;
    }
    // The two differ only near a tie. Adding zero makes 0.0 of -0.0.
    String scaled = "abs($1) * 1e" + places;
    return Invocation.of("round", number, digits, exact)
        .giving(
            Simple.DOUBLE,
            "CASE WHEN "
                + scaled
                + " < 1e11 AND abs("
                + scaled
                + " % 1 - 0.5) > 1e-3 THEN round($1, $2) + 0e0 ELSE $3 END");
  }
}
