package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.dialect.Scope.Entry;
import io.logshelf.cli.dialect.Scope.Reach;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Translates a FROM clause. */
final class RelationTranslator {
  private final QueryTranslator queries;
  private final @Nullable Scope outer;

  /**
   * A translated relation.
   *
   * @param onlyScan set if the relation is just a table, under the name of its scan
   */
  record From(String sql, List<Entry> entries, @Nullable Scan onlyScan) {
    static final From NOTHING = new From("", List.of(), null);
  }

  RelationTranslator(QueryTranslator queries, @Nullable Scope outer) {
    this.queries = queries;
    this.outer = outer;
  }

  From translate(Relation relation) {
    try {
      if (relation instanceof Relation.Named named) {
        return named(named);
      }
      if (relation instanceof Relation.Derived derived) {
        return derived(queries.translate(derived.query(), outer), derived.alias());
      }
      return relation instanceof Relation.Join join
          ? join(join)
          : lateralView((Relation.LateralView) relation);
    } catch (Refusal refusal) {
      throw refusal.at(relation.token());
    }
  }

  private From derived(Block block, Relation.Alias alias) {
    String relation = queries.newRelation();
    Block renamed = new Block(block.sql(), Output.renamed(block.columns(), alias.columns()));
    List<String> qualifier = alias.name() == null ? List.of() : List.of(alias.name());
    List<Entry> entries = new ArrayList<>();
    for (Output column : renamed.seenAs(relation)) {
      entries.add(
          new Entry(
              qualifier, column.nameAt(entries.size()), column.value(), Reach.EVERYWHERE, null));
    }
    return new From(renamed.as(relation), entries, null);
  }

  private From named(Relation.Named named) {
    Relation.Alias alias = named.alias();
    Block defined = named.database() == null ? queries.defined(named.name()) : null;
    if (defined != null) {
      if (named.sample() != null) {
        throw new Refusal("TABLESAMPLE takes a table, and " + named.name() + " is a query");
      }
      return derived(
          defined, alias.name() != null ? alias : new Relation.Alias(named.name(), List.of()));
    }
    if (!alias.columns().isEmpty()) {
      throw new Refusal("a table's columns cannot be renamed here; use AS in the select list");
    }
    Scan scan = queries.scan(named.database(), named.name());
    Table table = scan.table();
    List<String> qualifier =
        alias.name() != null
            ? List.of(alias.name())
            : List.of(table.name().database(), table.name().table());
    List<Entry> entries = new ArrayList<>();
    for (List<Column> columns : List.of(table.columns(), table.partitionColumns())) {
      for (Column column : columns) {
        entries.add(entry(scan, qualifier, column, Reach.EVERYWHERE));
      }
    }
    if (table.column(Scan.FILE_NAME).isEmpty()) {
      entries.add(entry(scan, qualifier, Column.of(Scan.FILE_NAME, Simple.STRING), Reach.BY_NAME));
    }
    return named.sample() == null
        ? new From(scan.relation(), entries, scan)
        : new From(sampled(scan, named.sample(), entries), entries, null);
  }

  private static Entry entry(Scan scan, List<String> qualifier, Column column, Reach reach) {
    Value value = Value.of(scan.relation() + "." + DuckSql.name(column.name()), column.type());
    return new Entry(qualifier, column.name(), value, reach, scan);
  }

  private String sampled(Scan scan, Relation.Sample sample, List<Entry> entries) {
    String clause = "";
    if (sample instanceof Relation.Sample.RowCount count) {
      clause = " LIMIT " + count.rows();
      scan.limit(count.rows());
    } else if (sample instanceof Relation.Sample.Bucket bucket) {
      clause = " WHERE " + inBucket(scan, bucket, new Scope(entries, null));
    } else {
      scan.sample(sample);
    }
    return "(SELECT * FROM " + scan.relation() + clause + ") AS " + scan.relation();
  }

  private String inBucket(Scan scan, Relation.Sample.Bucket sample, Scope scope) {
    Buckets buckets = scan.table().buckets();
    List<Value> clustered = new ArrayList<>();
    for (String column : buckets == null ? List.<String>of() : buckets.columns()) {
      clustered.add(Objects.requireNonNull(scope.find(List.of(column))));
    }
    List<Value> keys =
        sample.on().isEmpty()
            ? clustered
            : new ExpressionTranslator(queries, scope, Map.of()).translateAll(sample.on());
    if (keys.isEmpty()) {
      throw new Refusal(
          "table "
              + scan.table().name()
              + " is not bucketed; say what to sample by, as in BUCKET 1 OUT OF 4 ON rand()");
    }
    if (Value.list(keys).equals(Value.list(clustered))) {
      scan.sample(sample);
    }
    Value hash = Functions.hash(buckets == null ? 2 : buckets.version(), keys);
    return "("
        + hash.sql()
        + " & "
        + Integer.MAX_VALUE
        + ") % "
        + sample.outOf()
        + " = "
        + (sample.bucket() - 1);
  }

  private From join(Relation.Join join) {
    From left = translate(join.left());
    From right = translate(join.right());
    List<Entry> entries = new ArrayList<>(left.entries());
    entries.addAll(right.entries());
    String condition = "true";
    if (join.on() != null) {
      condition =
          new ExpressionTranslator(queries, new Scope(entries, outer), Map.of())
              .condition(join.on(), Map.of())
              .sql();
    } else if (!join.using().isEmpty()) {
      condition = using(join, left, right, entries).sql();
    }
    if (join.using().isEmpty()) {
      queries.noteJoin(join.token());
    }
    boolean filters = join.kind().startsWith("SEMI") || join.kind().startsWith("ANTI");
    String operator =
        condition.equals("true") && join.kind().equals("JOIN")
            ? " CROSS JOIN " + right.sql()
            : " " + join.kind() + " " + right.sql() + " ON " + condition;
    return new From("(" + left.sql() + operator + ")", filters ? left.entries() : entries, null);
  }

  /** Gives the condition, and puts each shared column once at the front of the entries. */
  private static Value using(Relation.Join join, From left, From right, List<Entry> entries) {
    List<Value> conditions = new ArrayList<>();
    List<Entry> shared = new ArrayList<>();
    for (String name : join.using()) {
      Entry a = new Scope(left.entries(), null).entry(List.of(), name);
      Entry b = new Scope(right.entries(), null).entry(List.of(), name);
      if (a == null || b == null) {
        throw new Refusal("USING needs a column " + name + " on both sides");
      }
      conditions.add(Operators.compare("=", a.use(), b.use()));
      List<Value> both = Coercion.unified(List.of(a.value(), b.value()));
      Value value =
          switch (join.kind()) {
            case "FULL JOIN" ->
                new Value("coalesce(" + Value.list(both) + ")", both.get(0).type(), null);
            case "RIGHT JOIN" -> b.value();
            default -> a.value();
          };
      shared.add(new Entry(List.of(), name, value, Reach.EVERYWHERE, null));
    }
    entries.replaceAll(
        entry -> join.using().contains(entry.name()) ? entry.with(Reach.THROUGH_TABLE) : entry);
    entries.addAll(0, shared);
    return Operators.logical("and", conditions);
  }

  private From lateralView(Relation.LateralView view) {
    From left = translate(view.left());
    if (!Generators.isGenerator(view.generator().name())) {
      throw new Refusal("LATERAL VIEW takes explode, posexplode, inline, stack or json_tuple");
    }
    List<Output> columns =
        new ExpressionTranslator(queries, new Scope(left.entries(), outer), Map.of())
            .generate(view.generator(), List.of());
    From right = derived(new Block("SELECT " + Block.selectList(columns), columns), view.alias());
    List<Entry> entries = new ArrayList<>(left.entries());
    entries.addAll(right.entries());
    String join = view.outer() ? " LEFT JOIN LATERAL " : " JOIN LATERAL ";
    return new From("(" + left.sql() + join + right.sql() + " ON true)", entries, null);
  }
}
