package io.logshelf.cli.dialect;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.syntax.SqlText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Translates one whole query, and gathers what it reads. */
final class QueryTranslator {
  /** A query that WITH names is translated at each mention, so a short text can mean very many. */
  private static final int MAX_RELATIONS = 5000;

  private final QueryEnvironment environment;
  private final Functions functions;
  private final List<Scan> scans = new ArrayList<>();
  private int selectDepth;
  private @Nullable Definition definitions;
  private int relations;
  private @Nullable Token unlimitedOrder;
  private @Nullable Token firstJoin;

  /** A query that WITH has named, and those named before it. */
  private record Definition(Query.With with, @Nullable Definition earlier) {}

  QueryTranslator(QueryEnvironment environment) {
    this.environment = environment;
    this.functions = new Functions(environment);
  }

  Translation translateWhole(Query query) {
    Block block = translate(query, null);
    return new Translation(block, query.token(), List.copyOf(scans), unlimitedOrder, firstJoin);
  }

  Block translate(Query query, @Nullable Scope outer) {
    try {
      if (query instanceof Query.Select select) {
        selectDepth++;
        Block block = new SelectTranslator(select, this, outer).translate();
        selectDepth--;
        return block;
      }
      if (query instanceof Query.With with) {
        return within(new Definition(with, definitions), with.body(), outer);
      }
      return query instanceof Query.SetOperation operation
          ? setOperation(operation, outer)
          : rows((Query.Rows) query, outer);
    } catch (Refusal refusal) {
      throw refusal.at(query.token());
    }
  }

  Functions functions() {
    return functions;
  }

  /** A name for a relation, which no other in the query has. */
  String newRelation() {
    if (relations == MAX_RELATIONS) {
      throw new Refusal(
          "the query reads more than "
              + Quantities.count(MAX_RELATIONS)
              + " tables and subqueries");
    }
    return "t" + ++relations;
  }

  /** The query that WITH has given that name, or null. */
  @Nullable Block defined(String name) {
    for (Definition found = definitions; found != null; found = found.earlier()) {
      if (found.with().name().equals(name)) {
        Block block = within(found.earlier(), found.with().definition(), null);
        return new Block(block.sql(), Output.renamed(block.columns(), found.with().columns()));
      }
    }
    return null;
  }

  Scan scan(@Nullable String database, String name) {
    Table table;
    try {
      table =
          environment.table(
              new TableName(database != null ? database : environment.database(), name));
    } catch (LogshelfException unknown) {
      throw new Refusal(String.valueOf(unknown.getMessage()));
    }
    Scan scan = new Scan(newRelation(), table);
    scans.add(scan);
    return scan;
  }

  /** Hive drops such an ORDER BY from a subquery, so only the outermost counts. */
  void noteUnlimitedOrder(Token orderBy) {
    if (selectDepth == 1) {
      unlimitedOrder = orderBy;
    }
  }

  void noteJoin(Token join) {
    firstJoin = firstJoin != null ? firstJoin : join;
  }

  private Block within(@Nullable Definition visible, Query query, @Nullable Scope outer) {
    Definition before = definitions;
    definitions = visible;
    Block block = translate(query, outer);
    definitions = before;
    return block;
  }

  private Block setOperation(Query.SetOperation operation, @Nullable Scope outer) {
    List<Block> branches = new ArrayList<>();
    List<SqlType> types = new ArrayList<>();
    for (Query query : operation.branches()) {
      Block branch = translate(query, outer);
      widen(types, branch.columns(), query.token());
      branches.add(branch);
    }
    StringJoiner sql = new StringJoiner(") " + operation.operator() + " (", "(", ")");
    for (Block branch : branches) {
      sql.add(branch.convertedTo(types).sql());
    }
    return new Block(sql.toString(), branches.get(0).convertedTo(types).columns());
  }

  private Block rows(Query.Rows query, @Nullable Scope outer) {
    ExpressionTranslator expressions =
        new ExpressionTranslator(this, new Scope(List.of(), outer), Map.of());
    List<List<Output>> rows = new ArrayList<>();
    List<SqlType> types = new ArrayList<>();
    for (List<Query.Item> items : query.rows()) {
      List<Output> row = new ArrayList<>();
      for (Query.Item item : items) {
        String name = item.aliases().isEmpty() ? "col" + (row.size() + 1) : item.aliases().get(0);
        row.add(Output.named(name, expressions.translate(item.expression())));
      }
      widen(types, row, items.get(0).expression().token());
      rows.add(row);
    }
    StringJoiner sql = new StringJoiner("), (", "VALUES (", ")");
    for (List<Output> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        row.set(i, row.get(i).with(Casts.to(row.get(i).value(), types.get(i))));
      }
      sql.add(Block.selectList(row));
    }
    return new Block(sql.toString(), rows.get(0));
  }

  /** Makes the types, which are empty at first, hold another row's values too. */
  private static void widen(List<SqlType> types, List<Output> row, Token token) {
    if (types.isEmpty()) {
      types.addAll(Collections.nCopies(row.size(), SqlType.VOID));
    }
    if (types.size() != row.size()) {
      throw SqlText.errorAt(
          token,
          "this has "
              + Quantities.count(row.size(), "column")
              + ", but the first has "
              + types.size());
    }
    for (int i = 0; i < row.size(); i++) {
      types.set(i, Coercion.common(types.get(i), row.get(i).value().type()));
    }
  }
}
