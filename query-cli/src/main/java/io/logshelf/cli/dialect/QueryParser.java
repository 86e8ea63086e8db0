package io.logshelf.cli.dialect;

import io.logshelf.cli.dialect.Query.Item;
import io.logshelf.cli.dialect.Query.Select;
import io.logshelf.cli.dialect.Query.Tail;
import io.logshelf.cli.syntax.HiveLexer;
import io.logshelf.cli.syntax.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.Token;

/** Reads Hive's SELECT, with WITH, VALUES and set operations. */
final class QueryParser {
  private final Tokens tokens;
  private final ExpressionParser expressions;
  private final RelationParser relations;

  private QueryParser(Tokens tokens) {
    this.tokens = tokens;
    this.expressions = new ExpressionParser(tokens, this);
    this.relations = new RelationParser(tokens, expressions, this);
  }

  static Query parse(SqlText text) {
    text.requireWellFormed();
    Tokens tokens = new Tokens(text);
    Query query = new QueryParser(tokens).query();
    if (!tokens.atEnd()) {
      throw tokens.expected("the end of the query");
    }
    return query;
  }

  /** {@code SELECT * FROM} the relation. */
  static Select allOf(Relation relation) {
    Item all = new Item(new Expression.Star(relation.token(), List.of()), List.of(), "*");
    return new Select(
        relation.token(), false, List.of(all), relation, Query.Clauses.NONE, Tail.NONE);
  }

  Query query() {
    int level = tokens.enter();
    Query query = tokens.accept("with") ? with() : withTail(setOperations());
    tokens.leave(level);
    return query;
  }

  private Query with() {
    tokens.enter();
    Token token = tokens.peek();
    if (tokens.at("recursive") && !tokens.word(1).equals("as")) {
      throw tokens.error("WITH RECURSIVE is not supported");
    }
    String name = tokens.name("a name");
    List<String> columns = tokens.optionalNames();
    tokens.expect("as");
    tokens.open();
    Query definition = query();
    tokens.close();
    Query body = tokens.accept(HiveLexer.COMMA) ? with() : query();
    return new Query.With(token, name, columns, definition, body);
  }

  /** As in Hive, INTERSECT binds no more tightly than UNION. */
  private Query setOperations() {
    Token token = tokens.peek();
    List<Query> branches = new ArrayList<>(List.of(primary()));
    String operator = setOperator();
    while (!operator.isEmpty()) {
      branches.add(primary());
      String following = setOperator();
      if (!following.equals(operator)) {
        tokens.enter();
        branches = new ArrayList<>(List.of(new Query.SetOperation(token, operator, branches)));
      }
      operator = following;
    }
    return branches.get(0);
  }

  private String setOperator() {
    String operator =
        switch (tokens.word(0)) {
          case "union" -> "UNION";
          case "intersect" -> "INTERSECT";
          case "except", "minus" -> "EXCEPT";
          default -> "";
        };
    if (operator.isEmpty()) {
      return operator;
    }
    tokens.take();
    return !tokens.accept("distinct") && tokens.accept("all") ? operator + " ALL" : operator;
  }

  private Query primary() {
    Token token = tokens.peek();
    if (tokens.accept(HiveLexer.OPEN)) {
      Query inner = query();
      tokens.close();
      return inner;
    }
    return tokens.accept("values") ? rows(token) : select(token);
  }

  private Query rows(Token token) {
    List<List<Item>> rows = new ArrayList<>();
    do {
      tokens.open();
      rows.add(items());
      tokens.expect(HiveLexer.CLOSE, "a comma or )");
    } while (tokens.accept(HiveLexer.COMMA));
    return new Query.Rows(token, rows);
  }

  private Select select(Token token) {
    Relation from = tokens.accept("from") ? relations.from() : null;
    if (tokens.at("map") || tokens.at("reduce") || tokens.at("select", "transform")) {
      throw tokens.error("TRANSFORM, MAP and REDUCE run scripts, which is not supported");
    }
    tokens.expect("select");
    boolean distinct = !tokens.accept("all") && tokens.accept("distinct");
    List<Item> items = items();
    if (from == null && tokens.accept("from")) {
      from = relations.from();
    } else if (from != null) {
      from = relations.lateralViews(from);
    }
    return new Select(token, distinct, items, from, clauses(), Tail.NONE);
  }

  private List<Item> items() {
    List<Item> items = new ArrayList<>();
    do {
      int start = tokens.position();
      Expression expression = expressions.expression();
      String text = tokens.textSince(start);
      items.add(new Item(expression, aliases(), text));
    } while (tokens.accept(HiveLexer.COMMA));
    return items;
  }

  private List<String> aliases() {
    if (tokens.accept("as")) {
      return tokens.at(HiveLexer.OPEN) ? tokens.optionalNames() : List.of(tokens.anyName("a name"));
    }
    return tokens.atName() ? List.of(tokens.name("a name")) : List.of();
  }

  private Query.Clauses clauses() {
    Expression where = tokens.accept("where") ? expressions.expression() : null;
    Query.Grouping grouping = tokens.accept("group", "by") ? grouping() : Query.Grouping.NONE;
    Expression having = tokens.accept("having") ? expressions.expression() : null;
    Map<String, Expression.Window> windows = new HashMap<>();
    if (tokens.accept("window")) {
      do {
        String name = tokens.name("a window's name");
        tokens.expect("as");
        windows.put(name, expressions.window());
      } while (tokens.accept(HiveLexer.COMMA));
    }
    Expression qualify = tokens.accept("qualify") ? expressions.expression() : null;
    return new Query.Clauses(where, grouping, having, windows, qualify);
  }

  private Query.Grouping grouping() {
    String word = tokens.word(0);
    if (tokens.type(1) == HiveLexer.OPEN && (tokens.accept("rollup") || tokens.accept("cube"))) {
      return new Query.Grouping(word.toUpperCase(Locale.ROOT), List.of(groupingSet()));
    }
    List<Expression> keys = tokens.at("grouping", "sets") ? List.of() : groupingSet();
    if (tokens.accept("grouping", "sets")) {
      tokens.open();
      List<List<Expression>> sets = new ArrayList<>();
      do {
        sets.add(
            tokens.at(HiveLexer.OPEN) ? parenthesizedSet() : List.of(expressions.expression()));
      } while (tokens.accept(HiveLexer.COMMA));
      tokens.close();
      return new Query.Grouping("GROUPING SETS", sets);
    }
    String kind =
        tokens.accept("with", "rollup") ? "ROLLUP" : tokens.accept("with", "cube") ? "CUBE" : "";
    return new Query.Grouping(kind, List.of(keys));
  }

  private List<Expression> groupingSet() {
    return tokens.type(1) == HiveLexer.CLOSE && tokens.at(HiveLexer.OPEN)
        ? parenthesizedSet()
        : expressions.keys();
  }

  private List<Expression> parenthesizedSet() {
    tokens.open();
    List<Expression> keys = tokens.at(HiveLexer.CLOSE) ? List.of() : expressions.expressions();
    tokens.close();
    return keys;
  }

  private Query withTail(Query query) {
    Tail tail = tail();
    if (tail.isEmpty()) {
      return query;
    }
    return query instanceof Select select && select.tail().isEmpty()
        ? select.withTail(tail)
        : allOf(new Relation.Derived(query.token(), query, Relation.Alias.NONE)).withTail(tail);
  }

  /** There is one reducer here, so SORT BY and CLUSTER BY order all the rows. */
  private Tail tail() {
    Token orderBy = tokens.at("order", "by") ? tokens.peek() : null;
    List<Expression.SortKey> keys = List.of();
    if (tokens.accept("order", "by") || tokens.accept("cluster", "by")) {
      keys = expressions.sortKeys();
    }
    List<Expression> distributeBy =
        tokens.accept("distribute", "by") ? expressions.keys() : List.of();
    if (keys.isEmpty() && tokens.accept("sort", "by")) {
      keys = expressions.sortKeys();
    }
    Long limit = tokens.accept("limit") ? Long.valueOf(tokens.wholeNumber()) : null;
    if (limit != null && tokens.accept(HiveLexer.COMMA)) {
      return new Tail(orderBy, keys, distributeBy, tokens.wholeNumber(), limit);
    }
    return new Tail(
        orderBy, keys, distributeBy, limit, tokens.accept("offset") ? tokens.wholeNumber() : 0);
  }
}
