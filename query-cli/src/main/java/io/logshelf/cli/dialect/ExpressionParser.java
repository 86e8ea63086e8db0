package io.logshelf.cli.dialect;

import io.logshelf.cli.dialect.Expression.Operation;
import io.logshelf.cli.syntax.HiveLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;

/** Reads operators with Hive's precedence. */
final class ExpressionParser {
  /** The binary operators that bind more tightly than comparisons, the loosest first. */
  private static final List<List<String>> ARITHMETIC =
      List.of(
          List.of("|"),
          List.of("&"),
          List.of("||"),
          List.of("+", "-"),
          List.of("*", "/", "%", "div"),
          List.of("^"));

  private final Tokens tokens;
  private final QueryParser queries;
  private final PrimaryParser primaries;

  ExpressionParser(Tokens tokens, QueryParser queries) {
    this.tokens = tokens;
    this.queries = queries;
    this.primaries = new PrimaryParser(tokens, this, queries);
  }

  Expression expression() {
    int level = tokens.enter();
    Token token = tokens.peek();
    List<Expression> choices = new ArrayList<>();
    do {
      List<Expression> conditions = new ArrayList<>();
      do {
        conditions.add(negation());
      } while (tokens.accept("and") || tokens.accept(HiveLexer.DOUBLE_AMPERSAND));
      choices.add(joined(token, "and", conditions));
    } while (tokens.accept("or"));
    tokens.leave(level);
    return joined(token, "or", choices);
  }

  /** One or more expressions between commas. */
  List<Expression> expressions() {
    List<Expression> expressions = new ArrayList<>();
    do {
      expressions.add(expression());
    } while (tokens.accept(HiveLexer.COMMA));
    return expressions;
  }

  /** The same, for a clause in which Hive takes parentheses around the whole list. */
  List<Expression> keys() {
    List<Expression> keys = expressions();
    return keys.size() == 1 && keys.get(0) instanceof Operation row && row.operator().equals("row")
        ? row.operands()
        : keys;
  }

  List<Expression.SortKey> sortKeys() {
    List<Expression.SortKey> keys = new ArrayList<>();
    do {
      Expression key = expression();
      boolean ascending = tokens.accept("asc") || !tokens.accept("desc");
      boolean nullsFirst =
          tokens.accept("nulls", "first") || (!tokens.accept("nulls", "last") && !ascending);
      List<Expression> parts =
          key instanceof Operation row && row.operator().equals("row")
              ? row.operands()
              : List.of(key);
      for (Expression part : parts) {
        keys.add(new Expression.SortKey(part, ascending, nullsFirst));
      }
    } while (tokens.accept(HiveLexer.COMMA));
    return keys;
  }

  /** What follows OVER, or a window's name and AS. */
  Expression.Window window() {
    if (!tokens.accept(HiveLexer.OPEN)) {
      return new Expression.Window(tokens.name("a window"), List.of(), List.of(), "");
    }
    boolean based = tokens.atName() && !tokens.word(1).equals("by") && !atFrame();
    String base = based ? tokens.name("a window") : null;
    boolean partitioned = tokens.accept("partition", "by") || tokens.accept("distribute", "by");
    List<Expression> partitionBy = partitioned ? keys() : List.of();
    boolean ordered = tokens.accept("order", "by") || tokens.accept("sort", "by");
    List<Expression.SortKey> orderBy = ordered ? sortKeys() : List.of();
    String frame = atFrame() ? frame() : "";
    tokens.close();
    return new Expression.Window(base, partitionBy, orderBy, frame);
  }

  private boolean atFrame() {
    return tokens.at("rows") || tokens.at("range");
  }

  private String frame() {
    String unit = tokens.take().getText();
    if (!tokens.accept("between")) {
      return unit + " " + frameEdge();
    }
    String start = frameEdge();
    tokens.expect("and");
    return unit + " BETWEEN " + start + " AND " + frameEdge();
  }

  private String frameEdge() {
    if (tokens.accept("current", "row")) {
      return "CURRENT ROW";
    }
    String distance =
        tokens.accept("unbounded") ? "UNBOUNDED" : Long.toString(tokens.wholeNumber());
    if (tokens.accept("preceding")) {
      return distance + " PRECEDING";
    }
    tokens.expect("following");
    return distance + " FOLLOWING";
  }

  private static Expression joined(Token token, String operator, List<Expression> operands) {
    return operands.size() == 1 ? operands.get(0) : new Operation(token, operator, operands);
  }

  private static Expression negatedIf(boolean negated, Expression condition) {
    return negated ? new Operation(condition.token(), "not", condition) : condition;
  }

  private Expression negation() {
    Token token = tokens.peek();
    if (tokens.accept("not") || tokens.accept(HiveLexer.BANG)) {
      tokens.enter();
      return new Operation(token, "not", negation());
    }
    int level = tokens.enter();
    Expression left = comparison();
    while (tokens.at(HiveLexer.EQUAL)
        || tokens.at(HiveLexer.NOT_EQUAL)
        || tokens.at(HiveLexer.NULL_SAFE_EQUAL)
        || tokens.at("is")) {
      tokens.enter();
      left = equality(left);
    }
    tokens.leave(level);
    return left;
  }

  private Expression equality(Expression left) {
    Token token = tokens.take();
    if (token.getType() != HiveLexer.WORD) {
      String operator =
          switch (token.getType()) {
            case HiveLexer.EQUAL -> "=";
            case HiveLexer.NOT_EQUAL -> "<>";
            default -> "<=>";
          };
      return new Operation(token, operator, left, comparison());
    }
    boolean negated = tokens.accept("not");
    if (tokens.accept("distinct", "from")) {
      return negatedIf(!negated, new Operation(token, "<=>", left, comparison()));
    }
    String what = tokens.word(0).equals("unknown") ? "null" : tokens.word(0);
    if (!List.of("null", "true", "false").contains(what)) {
      throw tokens.expected("NULL, TRUE, FALSE or DISTINCT FROM");
    }
    tokens.take();
    return new Expression.Call(token, (negated ? "isnot" : "is") + what, left);
  }

  private Expression comparison() {
    Expression left = arithmetic(0);
    Token token = tokens.peek();
    if (tokens.accept(HiveLexer.LESS)
        || tokens.accept(HiveLexer.LESS_OR_EQUAL)
        || tokens.accept(HiveLexer.GREATER)
        || tokens.accept(HiveLexer.GREATER_OR_EQUAL)) {
      return new Operation(token, token.getText(), left, arithmetic(0));
    }
    boolean negated = tokens.at("not") || tokens.at(HiveLexer.BANG);
    String word = tokens.word(negated ? 1 : 0);
    if (!List.of("between", "in", "like", "ilike", "rlike", "regexp").contains(word)) {
      return left;
    }
    if (negated) {
      tokens.take();
    }
    tokens.take();
    return negatedIf(
        negated,
        switch (word) {
          case "between" -> between(token, left);
          case "in" -> in(token, left);
          default -> match(token, word, left);
        });
  }

  private Expression between(Token token, Expression left) {
    Expression low = arithmetic(0);
    tokens.expect("and");
    return new Operation(token, "between", left, low, arithmetic(0));
  }

  private Expression in(Token token, Expression left) {
    tokens.open();
    Expression in;
    if (tokens.startsQuery(0)) {
      in = new Expression.InQuery(token, left, queries.query());
    } else {
      List<Expression> operands = new ArrayList<>(List.of(left));
      operands.addAll(expressions());
      in = new Operation(token, "in", operands);
    }
    tokens.close();
    return in;
  }

  private Expression match(Token token, String function, Expression left) {
    boolean any = tokens.at("any") && tokens.type(1) == HiveLexer.OPEN;
    if (!any && !tokens.at("all")) {
      Expression pattern = arithmetic(0);
      return tokens.accept("escape")
          ? new Expression.Call(token, function, left, pattern, arithmetic(0))
          : new Expression.Call(token, function, left, pattern);
    }
    tokens.take();
    tokens.open();
    List<Expression> matches = new ArrayList<>();
    for (Expression pattern : expressions()) {
      matches.add(new Expression.Call(token, function, left, pattern));
    }
    tokens.close();
    return joined(token, any ? "or" : "and", matches);
  }

  private Expression arithmetic(int loosest) {
    int level = tokens.enter();
    Expression left = unary();
    for (int rank = rank(); rank >= loosest; rank = rank()) {
      tokens.enter();
      Token token = tokens.take();
      String operator = token.getText().toLowerCase(Locale.ROOT);
      boolean additive = operator.equals("+") || operator.equals("-");
      Expression right =
          additive && primaries.atBareInterval() ? primaries.interval() : arithmetic(rank + 1);
      left =
          operator.equals("||")
              ? new Expression.Call(token, "concat", left, right)
              : new Operation(token, operator, left, right);
    }
    tokens.leave(level);
    return left;
  }

  /** How tightly the next token binds as a binary operator, or -1 if it is none. */
  private int rank() {
    if (tokens.atEnd() || tokens.at(HiveLexer.COMMA) || tokens.at(HiveLexer.CLOSE)) {
      return -1;
    }
    String text = tokens.peek().getText().toLowerCase(Locale.ROOT);
    int rank = ARITHMETIC.size() - 1;
    while (rank >= 0 && !ARITHMETIC.get(rank).contains(text)) {
      rank--;
    }
    return rank;
  }

  private Expression unary() {
    Token token = tokens.peek();
    boolean signedNumber = tokens.at(HiveLexer.MINUS) && Literals.isNumber(tokens.type(1));
    if (!signedNumber
        && (tokens.accept(HiveLexer.MINUS)
            || tokens.accept(HiveLexer.PLUS)
            || tokens.accept(HiveLexer.TILDE))) {
      tokens.enter();
      return new Operation(token, token.getText(), unary());
    }
    return primaries.withSuffixes();
  }
}
