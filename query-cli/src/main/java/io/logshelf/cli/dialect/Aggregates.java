package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.cli.dialect.SqlType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Those of Hive's aggregates and window functions whose translation depends on types. */
final class Aggregates {
  /** Hive's, and DuckDB's best known: inside these, a name is never a selected column's alias. */
  private static final Set<String> NAMES =
      Set.of(
          ("count sum avg min max collect_list collect_set std stddev stddev_pop stddev_samp"
                  + " variance var_pop var_samp covar_pop covar_samp corr percentile"
                  + " percentile_approx approx_distinct ndv group_concat grouping any_value"
                  + " approx_count_distinct approx_quantile arg_max arg_min array_agg bool_and"
                  + " bool_or count_if first last list max_by median min_by mode quantile_cont"
                  + " quantile_disc string_agg")
              .split(" "));

  private static final int EXTRA_AVERAGE_DIGITS = 4;

  private Aggregates() {}

  static boolean isAggregate(String name) {
    return NAMES.contains(name);
  }

  /** Null for a function that is not here. */
  static @Nullable Value apply(Invocation call) {
    return switch (call.name()) {
      case "count" -> count(call);
      case "sum" -> sum(number(call));
      case "avg" -> average(number(call));
      case "collect_list", "collect_set" -> collect(call.taking(1, 1));
      case "percentile", "percentile_approx" -> percentile(call.taking(2, 3));
      case "lag", "lead" -> shifted(call.taking(1, 3));
      default -> null;
    };
  }

  private static Invocation number(Invocation call) {
    return call.with(List.of(Casts.toNumber(call.taking(1, 1).argument(0))));
  }

  private static Value count(Invocation call) {
    if (call.count() <= 1) {
      return call.giving(Simple.BIGINT, call.count() == 0 ? "count(*)$W" : "count($D$1)$W");
    }
    if (!call.distinct()) {
      throw new Refusal("count takes several arguments only with DISTINCT");
    }
    String present = Value.join(" IS NOT NULL AND ", call.arguments()) + " IS NOT NULL";
    Value row = Value.condition("CASE WHEN " + present + call.fill(" THEN row($*) END"));
    return count(call.with(List.of(row)));
  }

  private static Value sum(Invocation call) {
    Value operand = call.argument(0);
    ColumnType type = operand.is(Kind.INTEGER) ? Simple.BIGINT : Simple.DOUBLE;
    if (operand.column() instanceof ColumnType.Decimal decimal) {
      type = new ColumnType.Decimal(Math.min(38, decimal.precision() + 10), decimal.scale());
    }
    return call.giving(type, DuckSql.cast("sum($D$1)$W", type));
  }

  private static Value average(Invocation call) {
    if (call.argument(0).column() instanceof ColumnType.Decimal decimal) {
      int wholeDigits = decimal.precision() - decimal.scale();
      return Operators.quotient(
          sum(call), count(call), wholeDigits, decimal.scale() + EXTRA_AVERAGE_DIGITS);
    }
    return call.giving(Simple.DOUBLE, "avg($D$1)$W");
  }

  /** Without NULLs, empty for no rows, and a set in the order of first appearance. */
  private static Value collect(Invocation call) {
    boolean set = call.name().equals("collect_set") || call.distinct();
    String list = "coalesce(list(" + (set ? "DISTINCT " : "") + "$1)$W, [])";
    ColumnType type = new ColumnType.ArrayOf(call.argument(0).column());
    return call.giving(
        type, DuckSql.cast("list_filter(" + list + ", lambda e: e IS NOT NULL)", type));
  }

  private static Value percentile(Invocation call) {
    Value operand = Casts.to(Casts.toNumber(call.argument(0)), Simple.DOUBLE);
    Value fractions = call.argument(1);
    boolean several = fractions.is(Kind.NESTED);
    ColumnType type = several ? new ColumnType.ArrayOf(Simple.DOUBLE) : Simple.DOUBLE;
    return call.with(List.of(operand, fractions))
        .giving(type, "quantile_cont($D$1, " + DuckSql.cast("$2", type) + ")$W");
  }

  private static Value shifted(Invocation call) {
    List<Value> arguments = new ArrayList<>(call.arguments());
    if (call.count() == 3) {
      arguments.set(2, Casts.to(call.argument(2), call.argument(0).type()));
    }
    return new Value(
        call.with(arguments).fill(call.name() + "($*)$W"), call.argument(0).type(), null);
  }
}
