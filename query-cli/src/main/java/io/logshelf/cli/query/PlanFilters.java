package io.logshelf.cli.query;

import io.logshelf.catalog.prune.Check;
import io.logshelf.catalog.prune.Check.Operator;
import io.logshelf.catalog.prune.Filter;
import io.logshelf.catalog.prune.Pruner;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.dialect.DuckSql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the conditions on one scan of a plan. Whatever is not understood passes every row. */
final class PlanFilters {
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  /** A DATE this far from 1970, such as infinity, has no TIMESTAMP. */
  private static final long MAX_DAYS = 100_000_000;

  private final Map<String, ColumnType> partitionTypes = new HashMap<>();

  PlanFilters(Table table) {
    for (Column column : table.partitionColumns()) {
      partitionTypes.put(column.name(), column.type());
    }
  }

  /** The scan's own filters, and the conditions of a filter directly above it. */
  Filter of(Json scan, List<Json> conditions) {
    List<Json> names = scan.elements("names");
    List<Filter> parts = new ArrayList<>();
    for (Json entry : scan.get("table_filters").elements("filters")) {
      String column = names.get(Integer.parseInt(entry.text("key"))).text();
      parts.add(tableFilter(entry.get("value"), column));
    }
    List<String> columns = new ArrayList<>();
    for (Json index : scan.elements("column_indexes")) {
      // A row's number has an index beyond any column's.
      columns.add(
          index.text("index").length() < 10
              ? names.get(Integer.parseInt(index.text("index"))).text()
              : "");
    }
    if (scan.elements("projection_ids").isEmpty()) {
      for (Json condition : conditions) {
        parts.add(condition(condition, columns));
      }
    }
    return Filter.and(parts);
  }

  private Filter tableFilter(Json filter, String column) {
    List<Filter> parts = new ArrayList<>();
    for (Json child : filter.elements("child_filters")) {
      parts.add(tableFilter(child, column));
    }
    return switch (filter.text("filter_type")) {
      case "CONJUNCTION_AND" -> Filter.and(parts);
      case "CONJUNCTION_OR" -> Filter.or(parts);
      case "IS_NULL" -> nullTest(column, true);
      case "IS_NOT_NULL" -> nullTest(column, false);
      case "CONSTANT_COMPARISON" ->
          comparison(column, filter.text("comparison_type"), filter.get("constant"));
      case "EXPRESSION_FILTER" -> condition(filter.get("expr"), List.of(column));
      // An optional filter repeats a condition of the filter above.
      default -> Filter.ALL;
    };
  }

  private Filter condition(Json condition, List<String> columns) {
    String type = condition.text("type");
    if (type.equals("CONJUNCTION_AND") || type.equals("CONJUNCTION_OR")) {
      List<Filter> parts = new ArrayList<>();
      for (Json child : condition.elements("children")) {
        parts.add(condition(child, columns));
      }
      return type.equals("CONJUNCTION_AND") ? Filter.and(parts) : Filter.or(parts);
    }
    Filter plain = onOneColumn(condition, columns);
    if (plain != Filter.ALL) {
      return plain;
    }
    PlanSql sql = new PlanSql(columns);
    String text = sql.of(condition);
    boolean computable =
        text != null && !sql.used().isEmpty() && partitionTypes.keySet().containsAll(sql.used());
    return computable ? new Check.Computed(sql.used(), Objects.requireNonNull(text)) : Filter.ALL;
  }

  private Filter onOneColumn(Json condition, List<String> columns) {
    String type = condition.text("type");
    List<Json> children = condition.elements("children");
    if (condition.text("expression_class").equals("BOUND_COMPARISON")) {
      return compared(condition.get("left"), type, condition.get("right"), columns);
    }
    if (type.equals("COMPARE_BETWEEN")) {
      Json input = condition.get("input");
      String from =
          "COMPARE_GREATERTHAN"
              + (condition.text("lower_inclusive").equals("true") ? "OREQUALTO" : "");
      String to =
          "COMPARE_LESSTHAN"
              + (condition.text("upper_inclusive").equals("true") ? "OREQUALTO" : "");
      return Filter.and(
          List.of(
              compared(input, from, condition.get("lower"), columns),
              compared(input, to, condition.get("upper"), columns)));
    }
    String column = children.isEmpty() ? null : PlanSql.column(children.get(0), columns);
    if (column == null) {
      return Filter.ALL;
    }
    return switch (type) {
      case "OPERATOR_IS_NULL" -> nullTest(column, true);
      case "OPERATOR_IS_NOT_NULL" -> nullTest(column, false);
      case "COMPARE_IN" -> oneOf(column, children.subList(1, children.size()));
      default -> Filter.ALL;
    };
  }

  /** DuckDB has moved the constant to the right. */
  private Filter compared(Json left, String comparison, Json right, List<String> columns) {
    if (!right.text("expression_class").equals("BOUND_CONSTANT")) {
      return Filter.ALL;
    }
    String column = PlanSql.column(left, columns);
    if (column != null) {
      return comparison(column, comparison, right.get("value"));
    }
    String time = PlanSql.column(left.get("child"), columns);
    boolean dayOfTime =
        left.text("expression_class").equals("BOUND_CAST")
            && left.get("return_type").text("id").equals("DATE")
            && left.get("child").get("return_type").text("id").equals("TIMESTAMP");
    return time != null
            && dayOfTime
            && !partitionTypes.containsKey(time)
            && value(right.get("value")) instanceof Long day
            && Math.abs(day) < MAX_DAYS
        ? onDay(time, comparison, day * MICROS_PER_DAY)
        : Filter.ALL;
  }

  private static Filter onDay(String column, String comparison, long start) {
    long end = start + MICROS_PER_DAY;
    return switch (comparison) {
      case "COMPARE_LESSTHAN" -> new Check.Comparison(column, Operator.LESS, start);
      case "COMPARE_LESSTHANOREQUALTO" -> new Check.Comparison(column, Operator.LESS, end);
      case "COMPARE_GREATERTHAN" -> new Check.Comparison(column, Operator.AT_LEAST, end);
      case "COMPARE_GREATERTHANOREQUALTO" -> new Check.Comparison(column, Operator.AT_LEAST, start);
      case "COMPARE_EQUAL" ->
          Filter.and(
              List.of(
                  new Check.Comparison(column, Operator.AT_LEAST, start),
                  new Check.Comparison(column, Operator.LESS, end)));
      default -> Filter.ALL;
    };
  }

  private Filter comparison(String column, String comparison, Json constant) {
    if (!isChecked(column)) {
      String operator = PlanSql.operator(comparison);
      String sql = PlanSql.constant(constant);
      return operator == null || sql == null ? Filter.ALL : computed(column, operator + " " + sql);
    }
    Object value = value(constant);
    if (value == null) {
      return Filter.ALL;
    }
    return switch (comparison) {
      case "COMPARE_EQUAL", "COMPARE_NOT_DISTINCT_FROM" -> new Check.OneOf(column, Set.of(value));
      case "COMPARE_NOTEQUAL" -> new Check.Comparison(column, Operator.NOT_EQUAL, value);
      case "COMPARE_LESSTHAN" -> new Check.Comparison(column, Operator.LESS, value);
      case "COMPARE_LESSTHANOREQUALTO" -> new Check.Comparison(column, Operator.AT_MOST, value);
      case "COMPARE_GREATERTHAN" -> new Check.Comparison(column, Operator.GREATER, value);
      case "COMPARE_GREATERTHANOREQUALTO" -> new Check.Comparison(column, Operator.AT_LEAST, value);
      default -> Filter.ALL;
    };
  }

  private Filter oneOf(String column, List<Json> choices) {
    Set<Object> values = new HashSet<>();
    for (Json choice : choices) {
      Object value =
          choice.text("expression_class").equals("BOUND_CONSTANT")
              ? value(choice.get("value"))
              : null;
      if (value == null || !isChecked(column)) {
        return Filter.ALL;
      }
      values.add(value);
    }
    return new Check.OneOf(column, values);
  }

  private Filter nullTest(String column, boolean wantsNull) {
    return isChecked(column)
        ? new Check.NullTest(column, wantsNull)
        : computed(column, wantsNull ? "IS NULL" : "IS NOT NULL");
  }

  private static Filter computed(String column, String test) {
    return new Check.Computed(List.of(column), DuckSql.name(column) + " " + test);
  }

  /** Whether the catalog itself can compare the column's values. */
  private boolean isChecked(String column) {
    ColumnType type = partitionTypes.get(column);
    return type == null || Pruner.comparesPartitionValues(type);
  }

  /** A constant as bounds hold it, or null if they cannot. */
  private static @Nullable Object value(Json constant) {
    if (constant.get("value").isMissing()) {
      return null;
    }
    String text = constant.text("value");
    return switch (constant.get("type").text("id")) {
      case "VARCHAR" -> text;
      case "BOOLEAN" -> text.equals("true") ? 1L : 0L;
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "DATE", "TIMESTAMP" -> Long.valueOf(text);
      case "FLOAT", "DOUBLE" -> text.equals("NaN") ? null : Double.valueOf(text);
      default -> null;
    };
  }
}
