package io.logshelf.cli.query;

import io.logshelf.cli.dialect.DuckSql;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes an expression of a plan as SQL again, if it is sure to mean the same. */
final class PlanSql {
  /** These give the same result each time, and a plan keeps all their arguments. */
  private static final Set<String> FUNCTIONS =
      Set.of(
          ("+ - * / // % & | xor || ~~ !~~ ~~* !~~* abs ascii ceil concat concat_ws contains day"
                  + " dayofweek ends_with epoch floor greatest hour ilike_escape in_java instr"
                  + " last_day least left length like_escape list_contains list_extract lower lpad"
                  + " ltrim month not_ilike_escape not_like_escape prefix quarter regexp_extract"
                  + " regexp_full_match regexp_matches replace reverse right round rpad rtrim"
                  + " split_part starts_with strftime string_split substring suffix translate trim"
                  + " trunc upper weekofyear year")
              .split(" "));

  private final List<String> columns;
  private final Set<String> used = new LinkedHashSet<>();
  private boolean sure = true;

  /** The columns are those that the expression's references count among. */
  PlanSql(List<String> columns) {
    this.columns = columns;
  }

  /** Null if it is not sure. */
  @Nullable String of(Json expression) {
    String sql = write(expression);
    return sure ? sql : null;
  }

  List<String> used() {
    return List.copyOf(used);
  }

  /** The column that the expression is, or null. */
  static @Nullable String column(Json expression, List<String> columns) {
    return expression.text("expression_class").equals("BOUND_REF")
        ? columns.get(Integer.parseInt(expression.text("index")))
        : null;
  }

  static @Nullable String operator(String comparison) {
    return switch (comparison) {
      case "COMPARE_EQUAL" -> "=";
      case "COMPARE_NOTEQUAL" -> "<>";
      case "COMPARE_LESSTHAN" -> "<";
      case "COMPARE_LESSTHANOREQUALTO" -> "<=";
      case "COMPARE_GREATERTHAN" -> ">";
      case "COMPARE_GREATERTHANOREQUALTO" -> ">=";
      case "COMPARE_DISTINCT_FROM" -> "IS DISTINCT FROM";
      case "COMPARE_NOT_DISTINCT_FROM" -> "IS NOT DISTINCT FROM";
      default -> null;
    };
  }

  static @Nullable String constant(Json constant) {
    String type = type(constant.get("type"));
    if (constant.text("is_null").equals("true")) {
      return type == null ? "NULL" : "CAST(NULL AS " + type + ")";
    }
    if (type == null || !(constant.get("value").value() instanceof String text)) {
      return null;
    }
    String sql =
        switch (constant.get("type").text("id")) {
          case "DATE" -> "DATE '1970-01-01' + CAST(" + text + " AS INTEGER)";
          case "TIMESTAMP" -> "make_timestamp(CAST(" + text + " AS BIGINT))";
          case "TIMESTAMP WITH TIME ZONE" -> "make_timestamptz(CAST(" + text + " AS BIGINT))";
          case "DECIMAL" ->
              DuckSql.text(
                  new BigDecimal(text)
                      .movePointLeft(
                          Integer.parseInt(constant.get("type").get("type_info").text("scale")))
                      .toPlainString());
          default -> DuckSql.text(text);
        };
    return "CAST(" + sql + " AS " + type + ")";
  }

  private static @Nullable String type(Json type) {
    Json details = type.get("type_info");
    return switch (type.text("id")) {
      case "BOOLEAN",
          "TINYINT",
          "SMALLINT",
          "INTEGER",
          "BIGINT",
          "HUGEINT",
          "FLOAT",
          "DOUBLE",
          "VARCHAR",
          "DATE",
          "TIMESTAMP",
          "TIMESTAMP WITH TIME ZONE" ->
          details.text("alias").isEmpty() ? type.text("id") : null;
      case "DECIMAL" -> "DECIMAL(" + details.text("width") + ", " + details.text("scale") + ")";
      default -> null;
    };
  }

  private String write(Json expression) {
    return switch (expression.text("expression_class")) {
      case "BOUND_REF" -> {
        String column = known(column(expression, columns));
        used.add(column);
        yield DuckSql.name(column);
      }
      case "BOUND_CONSTANT" -> known(constant(expression.get("value")));
      case "BOUND_CAST" ->
          (expression.text("try_cast").equals("true") ? "TRY_CAST(" : "CAST(")
              + write(expression.get("child"))
              + " AS "
              + known(type(expression.get("return_type")))
              + ")";
      case "BOUND_COMPARISON" ->
          "("
              + write(expression.get("left"))
              + " "
              + known(operator(expression.text("type")))
              + " "
              + write(expression.get("right"))
              + ")";
      case "BOUND_BETWEEN" -> between(expression);
      case "BOUND_CASE" -> choice(expression);
      case "BOUND_FUNCTION" -> {
        sure &= FUNCTIONS.contains(expression.text("name"));
        yield DuckSql.name(expression.text("name")) + all(", ", expression.elements("children"));
      }
      case "BOUND_CONJUNCTION", "BOUND_OPERATOR" ->
          operation(expression.text("type"), expression.elements("children"));
      default -> known(null);
    };
  }

  private String between(Json between) {
    String input = write(between.get("input"));
    return "("
        + input
        + (between.text("lower_inclusive").equals("true") ? " >= " : " > ")
        + write(between.get("lower"))
        + " AND "
        + input
        + (between.text("upper_inclusive").equals("true") ? " <= " : " < ")
        + write(between.get("upper"))
        + ")";
  }

  private String choice(Json choice) {
    StringBuilder sql = new StringBuilder("CASE");
    for (Json check : choice.elements("case_checks")) {
      sql.append(" WHEN ").append(write(check.get("when_expr")));
      sql.append(" THEN ").append(write(check.get("then_expr")));
    }
    return sql + " ELSE " + write(choice.get("else_expr")) + " END";
  }

  private String operation(String type, List<Json> operands) {
    return switch (type) {
      case "CONJUNCTION_AND" -> all(" AND ", operands);
      case "CONJUNCTION_OR" -> all(" OR ", operands);
      case "OPERATOR_NOT" -> "(NOT " + all("", operands) + ")";
      case "OPERATOR_IS_NULL" -> "(" + all("", operands) + " IS NULL)";
      case "OPERATOR_IS_NOT_NULL" -> "(" + all("", operands) + " IS NOT NULL)";
      case "OPERATOR_COALESCE" -> "coalesce" + all(", ", operands);
      case "COMPARE_IN", "COMPARE_NOT_IN" ->
          "("
              + write(operands.get(0))
              + (type.equals("COMPARE_IN") ? " IN " : " NOT IN ")
              + all(", ", operands.subList(1, operands.size()))
              + ")";
      default -> known(null);
    };
  }

  private String all(String separator, List<Json> expressions) {
    StringJoiner sql = new StringJoiner(separator, "(", ")");
    for (Json expression : expressions) {
      sql.add(write(expression));
    }
    return sql.toString();
  }

  private String known(@Nullable String sql) {
    sure &= sql != null;
    return sql == null ? "" : sql;
  }
}
