package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.syntax.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Translates one SELECT. */
final class SelectTranslator {
  private final Query.Select select;
  private final QueryTranslator queries;
  private final RelationTranslator.From from;
  private final Scope scope;
  private final ExpressionTranslator expressions;

  SelectTranslator(Query.Select select, QueryTranslator queries, @Nullable Scope outer) {
    this.select = select;
    this.queries = queries;
    this.from =
        select.from() == null
            ? RelationTranslator.From.NOTHING
            : new RelationTranslator(queries, outer).translate(select.from());
    this.scope = new Scope(from.entries(), outer);
    this.expressions = new ExpressionTranslator(queries, scope, select.clauses().windows());
  }

  Block translate() {
    Block block = block();
    boolean collapses =
        expressions.aggregates()
            || select.distinct()
            || !select.clauses().grouping().sets().isEmpty();
    Scan scan = from.onlyScan();
    if (scan == null || expressions.needsEachRow()) {
      return block;
    }
    if (!collapses) {
      limitIfAnyRowsWillDo(scan);
    }
    if (!collapses || !scan.tryTotals()) {
      return block;
    }
    expressions.countBy(Value.of(scan.relation() + "." + Scan.WEIGHT, Simple.BIGINT));
    return block();
  }

  private void limitIfAnyRowsWillDo(Scan scan) {
    Query.Clauses clauses = select.clauses();
    Query.Tail tail = select.tail();
    boolean filters =
        clauses.where() != null || clauses.having() != null || clauses.qualify() != null;
    if (!filters && tail.keys().isEmpty() && tail.limit() != null && tail.offset() == 0) {
      scan.limit(tail.limit());
    }
  }

  private Block block() {
    List<Output> columns = columns();
    Query.Clauses clauses = select.clauses();
    StringBuilder sql = new StringBuilder(select.distinct() ? "SELECT DISTINCT " : "SELECT ");
    sql.append(Block.selectList(columns));
    if (select.from() != null) {
      sql.append(" FROM ").append(from.sql());
    }
    if (clauses.where() != null) {
      sql.append(" WHERE ").append(expressions.condition(clauses.where(), Map.of()).sql());
    }
    Map<String, Value> aliases = aliases(columns);
    Map<String, Value> afterGrouping = new HashMap<>(aliases);
    sql.append(groupBy(columns, aliases, afterGrouping));
    if (clauses.having() != null) {
      sql.append(" HAVING ").append(expressions.condition(clauses.having(), afterGrouping).sql());
    }
    if (clauses.qualify() != null) {
      sql.append(" QUALIFY ").append(expressions.condition(clauses.qualify(), afterGrouping).sql());
    }
    return new Block(sql.append(tail(columns, aliases)).toString(), columns);
  }

  private List<Output> columns() {
    List<Output> columns = new ArrayList<>();
    for (Query.Item item : select.items()) {
      Expression expression = item.expression();
      try {
        if (expression instanceof Expression.Star star) {
          columns.addAll(scope.all(star.qualifier()));
        } else if (expression instanceof Expression.Call call
            && Generators.isGenerator(call.name())) {
          if (select.items().size() > 1) {
            throw new Refusal(
                call.name()
                    + " must be all that is selected; beside other columns, use LATERAL VIEW");
          }
          columns.addAll(expressions.generate(call, item.aliases()));
        } else {
          columns.addAll(
              Output.renamed(
                  List.of(output(item, expressions.translate(expression))), item.aliases()));
        }
      } catch (Refusal refusal) {
        throw refusal.at(expression.token());
      }
    }
    return columns;
  }

  private static Output output(Query.Item item, Value value) {
    if (item.expression() instanceof Expression.Name name) {
      return Output.named(name.parts().get(name.parts().size() - 1), value);
    }
    return item.expression() instanceof Expression.Field field
        ? Output.named(field.name(), value)
        : new Output(null, item.text(), value);
  }

  /** The selected columns by name, but for a name that two different ones have. */
  private static Map<String, Value> aliases(List<Output> columns) {
    Map<String, Value> aliases = new HashMap<>();
    Set<String> ambiguous = new HashSet<>();
    for (int i = 0; i < columns.size(); i++) {
      Output column = columns.get(i);
      Value earlier = aliases.put(column.nameAt(i), column.value());
      if (earlier != null && !earlier.sql().equals(column.value().sql())) {
        ambiguous.add(column.nameAt(i));
      }
    }
    aliases.keySet().removeAll(ambiguous);
    return aliases;
  }

  /** Also takes the keys' names out of {@code afterGrouping}: there, a key hides an alias. */
  private String groupBy(
      List<Output> columns, Map<String, Value> aliases, Map<String, Value> afterGrouping) {
    Query.Grouping grouping = select.clauses().grouping();
    if (grouping.sets().isEmpty()) {
      return "";
    }
    Map<String, Value> unhidden = new HashMap<>(aliases);
    for (Scope.Entry entry : scope.entries()) {
      unhidden.remove(entry.name());
    }
    StringJoiner sets = new StringJoiner(", ");
    for (List<Expression> set : grouping.sets()) {
      StringJoiner keys = new StringJoiner(", ");
      for (Expression key : set) {
        refusePosition(key, columns);
        keys.add(notPosition(expressions.translate(key, unhidden)));
        if (key instanceof Expression.Name name
            && !unhidden.containsKey(name.parts().get(name.parts().size() - 1))) {
          afterGrouping.remove(name.parts().get(name.parts().size() - 1));
        }
      }
      sets.add(
          set.isEmpty() || grouping.kind().equals("GROUPING SETS")
              ? "(" + keys + ")"
              : keys.toString());
    }
    return " GROUP BY " + (grouping.kind().isEmpty() ? sets : grouping.kind() + " (" + sets + ")");
  }

  /** To Hive a number here is a constant, which is not what someone who writes one means. */
  private static void refusePosition(Expression key, List<Output> columns) {
    int position = position(key);
    if (position >= 1
        && position <= columns.size()
        && columns.get(position - 1).value().constant() == null) {
      String label = TerminalText.excerpt(columns.get(position - 1).label());
      throw SqlText.errorAt(
          key.token(),
          "in HiveQL a number in GROUP BY is a constant, not a position; write "
              + label
              + " instead");
    }
  }

  /** The number that the expression is, or -1. */
  private static int position(Expression expression) {
    return expression instanceof Expression.Literal literal
            && literal.value().column() == Simple.INT
            && literal.value().constant() instanceof Long number
        ? number.intValue()
        : -1;
  }

  private static String notPosition(Value key) {
    return key.constant() != null || key.sql().equals("NULL")
        ? DuckSql.cast(key.sql(), key.column())
        : key.sql();
  }

  private String tail(List<Output> columns, Map<String, Value> aliases) {
    Query.Tail tail = select.tail();
    for (Expression key : tail.distributeBy()) {
      expressions.translate(key, aliases);
    }
    StringJoiner keys = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
    for (Expression.SortKey key : tail.keys()) {
      keys.add(sortKey(key.key(), columns, aliases) + key.direction());
    }
    if (tail.orderBy() != null && tail.limit() == null) {
      queries.noteUnlimitedOrder(tail.orderBy());
    }
    return keys
        + (tail.limit() == null ? "" : " LIMIT " + tail.limit())
        + (tail.offset() == 0 ? "" : " OFFSET " + tail.offset());
  }

  private String sortKey(Expression key, List<Output> columns, Map<String, Value> aliases) {
    int position = position(key);
    if (position >= 0 && select.tail().orderBy() != null) {
      if (position < 1 || position > columns.size()) {
        throw SqlText.errorAt(
            key.token(), "ORDER BY takes a position between 1 and " + columns.size());
      }
      return Integer.toString(position);
    }
    Value value = expressions.translate(key, aliases);
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).value().sql().equals(value.sql())) {
        return Integer.toString(i + 1);
      }
    }
    return notPosition(value);
  }
}
