package io.logshelf.cli.dialect;

import io.logshelf.cli.dialect.Relation.Alias;
import io.logshelf.cli.dialect.Relation.Sample;
import io.logshelf.cli.syntax.HiveLexer;
import io.logshelf.cli.syntax.SqlText;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads a FROM clause. */
final class RelationParser {
  private final Tokens tokens;
  private final ExpressionParser expressions;
  private final QueryParser queries;

  RelationParser(Tokens tokens, ExpressionParser expressions, QueryParser queries) {
    this.tokens = tokens;
    this.expressions = expressions;
    this.queries = queries;
  }

  Relation from() {
    int level = tokens.enter();
    Relation left = lateralViews(primary());
    Token token = tokens.peek();
    for (String kind = joinKind(); !kind.isEmpty(); kind = joinKind()) {
      tokens.enter();
      Relation right = lateralViews(primary());
      Expression on = tokens.accept("on") ? expressions.expression() : null;
      List<String> using =
          on == null && tokens.accept("using") ? tokens.optionalNames() : List.of();
      left = lateralViews(new Relation.Join(token, kind, left, right, on, using));
      token = tokens.peek();
    }
    tokens.leave(level);
    return left;
  }

  Relation lateralViews(Relation source) {
    Relation relation = source;
    while (tokens.accept("lateral", "view")) {
      tokens.enter();
      boolean outer = tokens.type(1) != HiveLexer.OPEN && tokens.accept("outer");
      Token token = tokens.peek();
      if (!(expressions.expression() instanceof Expression.Call generator)) {
        throw SqlText.errorAt(token, "LATERAL VIEW takes a function such as explode(...)");
      }
      String name = tokens.at("as") ? null : tokens.name("a name for the view");
      Alias alias = new Alias(name, tokens.accept("as") ? tokens.names() : List.of());
      relation = new Relation.LateralView(token, relation, outer, generator, alias);
    }
    return relation;
  }

  private String joinKind() {
    if (tokens.accept(HiveLexer.COMMA)
        || tokens.accept("join")
        || tokens.accept("inner", "join")
        || tokens.accept("cross", "join")) {
      return "JOIN";
    }
    if (tokens.accept("left", "semi", "join")) {
      return "SEMI JOIN";
    }
    if (tokens.accept("left", "anti", "join")) {
      return "ANTI JOIN";
    }
    String side = tokens.word(0);
    if (tokens.accept("left") || tokens.accept("right") || tokens.accept("full")) {
      tokens.accept("outer");
      tokens.expect("join");
      return side.toUpperCase(Locale.ROOT) + " JOIN";
    }
    return "";
  }

  private Relation primary() {
    Token token = tokens.peek();
    if (tokens.accept(HiveLexer.OPEN)) {
      int ahead = 0;
      while (tokens.type(ahead) == HiveLexer.OPEN) {
        ahead++;
      }
      if (!tokens.startsQuery(ahead)) {
        Relation joins = from();
        tokens.close();
        return joins;
      }
      Query query = queries.query();
      tokens.close();
      return new Relation.Derived(token, query, alias());
    }
    if (tokens.type(1) == HiveLexer.OPEN) {
      return generated(token);
    }
    String first = tokens.name("a table");
    String second = tokens.accept(HiveLexer.DOT) ? tokens.anyName("a table") : null;
    Sample sample = sample();
    Alias alias = alias();
    if (sample == null) {
      sample = sample();
    }
    return second == null
        ? new Relation.Named(token, null, first, sample, alias)
        : new Relation.Named(token, first, second, sample, alias);
  }

  /** A function that makes rows, such as {@code range(10)}, stands for a query that selects it. */
  private Relation generated(Token token) {
    if (!Generators.isGenerator(tokens.word(0))) {
      throw tokens.error(
          "FROM takes tables, not functions that read files; use CREATE EXTERNAL TABLE ... LOCATION");
    }
    Query.Item item = new Query.Item(expressions.expression(), List.of(), "");
    Query query =
        new Query.Select(token, false, List.of(item), null, Query.Clauses.NONE, Query.Tail.NONE);
    return new Relation.Derived(token, query, alias());
  }

  private Alias alias() {
    boolean named = tokens.accept("as") || tokens.atName();
    return named ? new Alias(tokens.name("a name"), tokens.optionalNames()) : Alias.NONE;
  }

  private @Nullable Sample sample() {
    if (!tokens.accept("tablesample")) {
      return null;
    }
    tokens.open();
    Sample sample;
    if (tokens.accept("bucket")) {
      sample = bucket();
    } else if (tokens.word(1).equals("percent")) {
      sample = percent();
    } else if (tokens.word(1).equals("rows")) {
      sample = new Sample.RowCount(tokens.wholeNumber());
      tokens.take();
    } else {
      throw tokens.expected("BUCKET x OUT OF y, n ROWS or n PERCENT");
    }
    tokens.close();
    return sample;
  }

  private Sample percent() {
    Token token = tokens.take();
    boolean number = token.getType() == HiveLexer.INTEGER || token.getType() == HiveLexer.FRACTION;
    double percent = number ? Double.parseDouble(token.getText()) : -1;
    if (percent < 0 || percent > 100) {
      throw SqlText.errorAt(token, "give a percentage between 0 and 100");
    }
    tokens.take();
    return new Sample.Percent(percent);
  }

  private Sample bucket() {
    Token token = tokens.peek();
    int bucket = tokens.smallNumber();
    tokens.expect("out", "of");
    int outOf = tokens.smallNumber();
    if (bucket < 1 || bucket > outOf) {
      throw SqlText.errorAt(token, "the bucket must be between 1 and " + outOf);
    }
    return new Sample.Bucket(
        bucket, outOf, tokens.accept("on") ? expressions.expressions() : List.of());
  }
}
