package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.cli.dialect.Expression.Call;
import io.logshelf.cli.dialect.Expression.Literal;
import io.logshelf.cli.dialect.Expression.Operation;
import io.logshelf.cli.syntax.HiveLexer;
import io.logshelf.cli.syntax.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads what stands between operators: constants, names, calls, CASE, CAST and subqueries. */
final class PrimaryParser {
  private static final List<String> UNITS =
      List.of("year", "month", "week", "day", "hour", "minute", "second");

  private final Tokens tokens;
  private final ExpressionParser expressions;
  private final QueryParser queries;

  PrimaryParser(Tokens tokens, ExpressionParser expressions, QueryParser queries) {
    this.tokens = tokens;
    this.expressions = expressions;
    this.queries = queries;
  }

  Expression withSuffixes() {
    Expression operand = primary();
    while (true) {
      Token token = tokens.peek();
      if (tokens.accept(HiveLexer.OPEN_BRACKET)) {
        operand = new Call(token, "index", operand, expressions.expression());
        tokens.expect(HiveLexer.CLOSE_BRACKET, "]");
      } else if (tokens.accept(HiveLexer.DOT)) {
        operand = new Expression.Field(token, operand, tokens.anyName("a field's name"));
      } else if (tokens.accept(HiveLexer.DOUBLE_COLON)) {
        operand = new Expression.Cast(token, operand, TypeParser.type(tokens));
      } else if (tokens.at(HiveLexer.ARROW)) {
        throw tokens.error("HiveQL has no arrow; read JSON with get_json_object(text, '$.key')");
      } else {
        return operand;
      }
      tokens.enter();
    }
  }

  /** Whether something like {@code 3 days} comes next. */
  boolean atBareInterval() {
    return (tokens.at(HiveLexer.INTEGER) || tokens.at(HiveLexer.TEXT)) && !unit(1).isEmpty();
  }

  /** What follows INTERVAL. */
  Expression interval() {
    Token token = tokens.peek();
    if (tokens.at(HiveLexer.TEXT) && unit(1).isEmpty()) {
      return new Call(token, "interval", primary());
    }
    Expression amount = primary();
    String unit = unit(0);
    if (unit.isEmpty()) {
      throw tokens.expected("a unit such as DAY, HOUR or MINUTE");
    }
    tokens.take();
    if (tokens.at("to")) {
      throw tokens.error("an interval with TO is not supported; add one interval for each unit");
    }
    return new Call(token, "interval_" + unit, amount);
  }

  private String unit(int ahead) {
    String word = tokens.word(ahead);
    String singular = word.endsWith("s") ? word.substring(0, word.length() - 1) : word;
    return UNITS.contains(singular) ? singular : "";
  }

  private Expression primary() {
    Token token = tokens.peek();
    if (Literals.isNumber(tokens.type(tokens.at(HiveLexer.MINUS) ? 1 : 0))) {
      String sign = tokens.accept(HiveLexer.MINUS) ? "-" : "";
      return new Literal(token, Literals.number(tokens.take(), sign));
    }
    if (tokens.at(HiveLexer.TEXT)) {
      return new Literal(token, Value.text(Literals.text(tokens)));
    }
    if (tokens.accept(HiveLexer.STAR)) {
      return new Expression.Star(token, List.of());
    }
    if (tokens.accept(HiveLexer.OPEN)) {
      return parenthesized(token);
    }
    Expression special = keyword(token);
    return special != null ? special : name(token);
  }

  private Expression parenthesized(Token token) {
    Expression inner;
    if (tokens.startsQuery(0)) {
      inner = new Expression.Scalar(token, queries.query());
    } else {
      List<Expression> values = expressions.expressions();
      inner = values.size() == 1 ? values.get(0) : new Operation(token, "row", values);
    }
    tokens.close();
    return inner;
  }

  private @Nullable Expression keyword(Token token) {
    String word = tokens.word(0);
    int following = tokens.type(1);
    if (word.equals("null")) {
      return new Literal(tokens.take(), Value.NULL);
    }
    if (word.equals("true") || word.equals("false")) {
      return new Literal(tokens.take(), Value.constant(Simple.BOOLEAN, word.equals("true")));
    }
    if (tokens.accept("case")) {
      return caseExpression(token);
    }
    if (following == HiveLexer.TEXT && (tokens.accept("date") || tokens.accept("timestamp"))) {
      Simple type = word.equals("date") ? Simple.DATE : Simple.TIMESTAMP;
      return new Literal(token, Literals.time(token, type, Literals.text(tokens)));
    }
    boolean amount =
        following == HiveLexer.TEXT || following == HiveLexer.OPEN || Literals.isNumber(following);
    if (amount && tokens.accept("interval")) {
      return interval();
    }
    if (following != HiveLexer.OPEN) {
      return word.equals("current_date") || word.equals("current_timestamp")
          ? new Call(tokens.take(), word)
          : null;
    }
    boolean callable =
        tokens.atName() || List.of("left", "right", "like", "rlike", "regexp").contains(word);
    return callable ? call(SqlText.name(tokens.take()), token) : null;
  }

  private Expression name(Token token) {
    List<String> parts = new ArrayList<>(List.of(tokens.name("an expression")));
    while (tokens.accept(HiveLexer.DOT)) {
      if (tokens.accept(HiveLexer.STAR)) {
        return new Expression.Star(token, parts);
      }
      parts.add(tokens.anyName("a column's name"));
    }
    return new Expression.Name(token, parts);
  }

  private Expression caseExpression(Token token) {
    Expression subject = tokens.at("when") ? null : expressions.expression();
    List<Expression> operands = new ArrayList<>();
    do {
      tokens.expect("when");
      Expression test = expressions.expression();
      operands.add(subject == null ? test : new Operation(test.token(), "=", subject, test));
      tokens.expect("then");
      operands.add(expressions.expression());
    } while (tokens.at("when"));
    operands.add(tokens.accept("else") ? expressions.expression() : new Literal(token, Value.NULL));
    tokens.expect("end");
    return new Operation(token, "case", operands);
  }

  private Expression call(String name, Token token) {
    tokens.open();
    Expression special = specialCall(name, token);
    if (special != null) {
      tokens.close();
      return special;
    }
    boolean distinct = tokens.accept("distinct");
    tokens.accept("all");
    List<Expression> arguments = new ArrayList<>();
    while (!tokens.at(HiveLexer.CLOSE) && (arguments.isEmpty() || atSeparator(name))) {
      arguments.add(expressions.expression());
    }
    String function = name;
    if (name.equals("floor") && tokens.accept("to")) {
      function = "floor_" + tokens.name("a unit such as HOUR");
    }
    tokens.expect(HiveLexer.CLOSE, "a comma or )");
    return new Call(token, function, arguments, modifiers(distinct));
  }

  private boolean atSeparator(String function) {
    return tokens.accept(HiveLexer.COMMA)
        || (function.equals("substring") && (tokens.accept("from") || tokens.accept("for")));
  }

  /** The inside of a call whose arguments are not a list of expressions. */
  private @Nullable Expression specialCall(String name, Token token) {
    switch (name) {
      case "cast", "try_cast" -> {
        Expression operand = expressions.expression();
        tokens.expect("as");
        return new Expression.Cast(token, operand, TypeParser.type(tokens));
      }
      case "exists" -> {
        return new Expression.Exists(token, queries.query());
      }
      case "extract" -> {
        String part = tokens.name("a part such as YEAR");
        tokens.expect("from");
        return new Call(token, part.equals("week") ? "weekofyear" : part, expressions.expression());
      }
      case "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "float",
          "double",
          "string",
          "binary",
          "date",
          "timestamp" -> {
        Simple type = Simple.valueOf(name.toUpperCase(Locale.ROOT));
        return new Expression.Cast(token, expressions.expression(), type);
      }
      default -> {
        return null;
      }
    }
  }

  private Expression.Modifiers modifiers(boolean distinct) {
    Expression filter = null;
    if (tokens.type(1) == HiveLexer.OPEN && tokens.accept("filter")) {
      tokens.open();
      tokens.expect("where");
      filter = expressions.expression();
      tokens.close();
    }
    if (tokens.at("within", "group") || tokens.at("ignore", "nulls")) {
      throw tokens.error("WITHIN GROUP and IGNORE NULLS are not supported");
    }
    return new Expression.Modifiers(
        distinct, filter, tokens.accept("over") ? expressions.window() : null);
  }
}
