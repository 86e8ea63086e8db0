package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.cli.dialect.Expression.Call;
import io.logshelf.cli.dialect.Expression.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Translates the expressions of one SELECT, and notes what they need of its rows. */
final class ExpressionTranslator {
  private static final Set<String> BY_CHANCE = Set.of("rand", "uuid");

  private final QueryTranslator queries;
  private final Functions functions;
  private final Scope scope;
  private final Map<String, Expression.Window> windows;

  /** Selected columns that a name outside an aggregate stands for, before any other. */
  private Map<String, Value> aliases = Map.of();

  /** What {@code count(*)} adds up, where a row may stand for many. */
  private @Nullable Value weight;

  private boolean aggregates;
  private boolean needsEachRow;

  ExpressionTranslator(
      QueryTranslator queries, Scope scope, Map<String, Expression.Window> windows) {
    this.queries = queries;
    this.functions = queries.functions();
    this.scope = scope;
    this.windows = windows;
  }

  /** Whether an aggregate has been met. */
  boolean aggregates() {
    return aggregates;
  }

  /** Whether anything met, other than {@code count(*)}, could tell two equal rows from one. */
  boolean needsEachRow() {
    return needsEachRow;
  }

  void countBy(Value rowWeight) {
    weight = rowWeight;
  }

  Value translate(Expression expression, Map<String, Value> visibleAliases) {
    Map<String, Value> before = aliases;
    aliases = visibleAliases;
    Value value = translate(expression);
    aliases = before;
    return value;
  }

  Value condition(Expression expression, Map<String, Value> visibleAliases) {
    try {
      return Casts.toCondition(translate(expression, visibleAliases));
    } catch (Refusal refusal) {
      throw refusal.at(expression.token());
    }
  }

  Value translate(Expression expression) {
    try {
      return unplaced(expression);
    } catch (Refusal refusal) {
      throw refusal.at(expression.token());
    }
  }

  /** The columns of a function such as {@code explode}. */
  List<Output> generate(Call call, List<String> names) {
    needsEachRow = true;
    try {
      return Generators.apply(invocation(call), names);
    } catch (Refusal refusal) {
      throw refusal.at(call.token());
    }
  }

  /** The values, with each {@code *} as the columns that it stands for. */
  List<Value> translateAll(List<Expression> expressions) {
    List<Value> values = new ArrayList<>();
    for (Expression expression : expressions) {
      if (expression instanceof Expression.Star star) {
        for (Output column : scope.all(star.qualifier())) {
          values.add(column.value());
        }
      } else {
        values.add(translate(expression));
      }
    }
    return values;
  }

  private Value unplaced(Expression expression) {
    if (expression instanceof Expression.Literal literal) {
      return literal.value();
    }
    if (expression instanceof Expression.Name name) {
      return name(name.parts());
    }
    if (expression instanceof Operation operation) {
      return operation(operation);
    }
    if (expression instanceof Call call) {
      return call(call);
    }
    if (expression instanceof Expression.Cast cast) {
      return Casts.explicit(translate(cast.operand()), cast.type());
    }
    if (expression instanceof Expression.Field field) {
      return NestedFunctions.field(translate(field.struct()), field.name());
    }
    return subquery(expression);
  }

  private Value name(List<String> parts) {
    Value value = parts.size() == 1 ? aliases.get(parts.get(0)) : null;
    value = value != null ? value : scope.find(parts);
    if (value == null) {
      throw scope.unknown(parts);
    }
    return value;
  }

  private Value operation(Operation operation) {
    List<Expression> operands = operation.operands();
    boolean equality = operation.operator().equals("in") || operation.operator().equals("=");
    if (equality
        && !fieldsOf(operands.get(0)).isEmpty()
        && operands.stream()
            .allMatch(row -> fieldsOf(row).size() == fieldsOf(operands.get(0)).size())) {
      return rowIn(operands);
    }
    List<Value> values = new ArrayList<>();
    for (Expression operand : operands) {
      values.add(translate(operand));
    }
    return functions.operators().apply(operation.operator(), values);
  }

  private static List<Expression> fieldsOf(Expression expression) {
    if (expression instanceof Operation row && row.operator().equals("row")) {
      return row.operands();
    }
    return expression instanceof Call call && call.name().equals("struct")
        ? call.arguments()
        : List.of();
  }

  /** {@code (a, b) IN ((1, 2), ...)} field by field, so that each converts and prunes by itself. */
  private Value rowIn(List<Expression> rows) {
    List<Value> fields = translateAll(fieldsOf(rows.get(0)));
    List<Value> choices = new ArrayList<>();
    for (Expression row : rows.subList(1, rows.size())) {
      List<Value> matches = new ArrayList<>();
      for (Expression field : fieldsOf(row)) {
        matches.add(Operators.compare("=", fields.get(matches.size()), translate(field)));
      }
      choices.add(Operators.logical("and", matches));
    }
    return Operators.logical("or", choices);
  }

  private Value call(Call call) {
    if (Generators.isGenerator(call.name()) && !call.name().equals("range")) {
      throw new Refusal(
          call.name() + " makes rows, so it stands alone in the select list or in a LATERAL VIEW");
    }
    boolean aggregate = Aggregates.isAggregate(call.name()) && call.modifiers().window() == null;
    Map<String, Value> outside = aliases;
    aliases = aggregate ? Map.of() : aliases;
    Invocation invocation = invocation(call);
    aliases = outside;
    aggregates |= aggregate;
    if (aggregate && countsRows(invocation)) {
      return weight == null
          ? invocation.giving(Simple.BIGINT, "count(*)$W")
          : invocation
              .with(List.of(weight))
              .giving(Simple.BIGINT, "CAST(coalesce(sum($1)$W, 0) AS BIGINT)");
    }
    Value hive = functions.applyHive(invocation);
    boolean ignoresRepeats =
        invocation.distinct() || call.name().equals("min") || call.name().equals("max");
    needsEachRow |=
        hive == null
            || invocation.windowed()
            || BY_CHANCE.contains(call.name())
            || (aggregate && !ignoresRepeats);
    return hive != null ? hive : functions.applyDuck(invocation);
  }

  private static boolean countsRows(Invocation call) {
    return call.name().equals("count")
        && !call.distinct()
        && (call.count() == 0 || (call.count() == 1 && call.argument(0).constant() != null));
  }

  private Invocation invocation(Call call) {
    Expression.Modifiers modifiers = call.modifiers();
    boolean countsAll =
        call.name().equals("count")
            && !modifiers.distinct()
            && call.arguments().size() == 1
            && call.arguments().get(0) instanceof Expression.Star;
    List<Value> arguments = countsAll ? List.of() : translateAll(call.arguments());
    String suffix = "";
    if (modifiers.filter() != null) {
      suffix += " FILTER (WHERE " + condition(modifiers.filter(), aliases).sql() + ")";
    }
    if (modifiers.window() != null) {
      suffix += " OVER (" + window(resolved(modifiers.window(), 0)) + ")";
    }
    return new Invocation(
        call.name(), arguments, modifiers.distinct(), suffix, modifiers.window() != null);
  }

  private Expression.Window resolved(Expression.Window window, int depth) {
    if (window.base() == null) {
      return window;
    }
    Expression.Window named = windows.get(window.base());
    if (named == null || depth > windows.size()) {
      throw new Refusal("the WINDOW clause does not define " + window.base());
    }
    Expression.Window base = resolved(named, depth + 1);
    return new Expression.Window(
        null,
        window.partitionBy().isEmpty() ? base.partitionBy() : window.partitionBy(),
        window.orderBy().isEmpty() ? base.orderBy() : window.orderBy(),
        window.frame().isEmpty() ? base.frame() : window.frame());
  }

  private String window(Expression.Window window) {
    StringJoiner order = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
    for (Expression.SortKey key : window.orderBy()) {
      order.add(translate(key.key()).sql() + key.direction());
    }
    List<Value> partitionBy = translateAll(window.partitionBy());
    return (partitionBy.isEmpty() ? "" : "PARTITION BY " + Value.list(partitionBy))
        + order
        + " "
        + window.frame();
  }

  private Value subquery(Expression expression) {
    needsEachRow = true;
    if (expression instanceof Expression.Exists exists) {
      return Value.condition("EXISTS (" + queries.translate(exists.query(), scope).sql() + ")");
    }
    if (expression instanceof Expression.Scalar scalar) {
      Block block = oneColumn(scalar.query());
      return new Value("(" + block.sql() + ")", block.columns().get(0).value().type(), null);
    }
    if (expression instanceof Expression.InQuery in) {
      Block block = oneColumn(in.query());
      Coercion.Pair pair =
          Coercion.comparable(translate(in.operand()), block.seenAs("q").get(0).value());
      return Value.condition(
          pair.left().sql() + " IN (SELECT " + pair.right().sql() + " FROM " + block.as("q") + ")");
    }
    throw new Refusal("* stands only in the select list, or as a function's argument");
  }

  private Block oneColumn(Query query) {
    Block block = queries.translate(query, scope);
    if (block.columns().size() != 1) {
      throw new Refusal("this subquery must give one column, not " + block.columns().size());
    }
    return block;
  }
}
