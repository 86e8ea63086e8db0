package io.logshelf.cli.query;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.PartitionNode;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.prune.Filter;
import io.logshelf.catalog.prune.Pruner;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.cli.dialect.QueryEnvironment;
import io.logshelf.cli.dialect.Scan;
import io.logshelf.cli.dialect.Translation;
import io.logshelf.cli.syntax.SqlText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Translates a query and settles what it reads, all at one version of the catalog. */
final class Planner implements QueryEnvironment {
  private final Catalog catalog;
  private final QuerySettings settings;
  private final Supplier<CatalogView> view;
  private final Supplier<DuckSession> session;
  private final Instant now;

  /** A query in DuckDB's SQL, and where the rows of each of its scans come from. */
  record Planned(Translation query, List<ScanSource> sources) {}

  /** Each supplier gives the same object every time, and is called only if that is needed. */
  Planner(
      Catalog catalog,
      QuerySettings settings,
      Supplier<CatalogView> view,
      Supplier<DuckSession> session) {
    this.catalog = catalog;
    this.settings = settings;
    this.view = view;
    this.session = session;
    this.now = catalog.clock().instant();
  }

  @Override
  public String database() {
    return settings.database();
  }

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public Table table(TableName name) {
    Optional<SystemTable> system = SystemTable.named(name);
    return system.isPresent()
        ? system.get().definition()
        : KnownTables.require(catalog, view.get(), name);
  }

  @Override
  public String typeOf(String duckQuery) {
    return session.get().typeOf(duckQuery);
  }

  Planned plan(Translation query) {
    Plan plan;
    try {
      plan = new Plan(session.get(), query);
    } catch (LogshelfException refused) {
      throw query.error(String.valueOf(refused.getMessage()));
    }
    if (settings.strict()) {
      requireStrict(query, plan);
    }
    List<ScanSource> sources = new ArrayList<>();
    for (Scan scan : query.scans()) {
      sources.add(source(scan, plan.filter(scan)));
    }
    return new Planned(query, sources);
  }

  private ScanSource source(Scan scan, Filter filter) {
    Table table = scan.table();
    Optional<SystemTable> system = SystemTable.named(table.name());
    if (system.isPresent()) {
      return new SystemSource(scan, system.get().rows(catalog, view.get(), filter));
    }
    Pruner pruner = new Pruner(view.get(), table, new PartitionTester(session.get(), table));
    List<Pruner.Branch> branches = pruner.branches(filter);
    Totals whole = view.get().totals(table);
    if (table.external()) {
      return FileSource.listed(
          scan, whole, catalog.files(), nodes(pruner, branches, table.partitionColumns().size()));
    }
    boolean counted = scan.takesTotals();
    for (Pruner.Branch branch : branches) {
      counted &= branch.node().totals().uncountedFiles() == 0;
    }
    return counted
        ? new TotalsSource(scan, nodes(pruner, branches, TotalsSource.depth(scan)))
        : FileSource.registered(scan, whole, pruner, branches);
  }

  private static List<PartitionNode> nodes(Pruner pruner, List<Pruner.Branch> branches, int depth) {
    List<PartitionNode> nodes = new ArrayList<>();
    for (Pruner.Branch branch : branches) {
      nodes.addAll(pruner.nodes(branch, depth));
    }
    return nodes;
  }

  private static void requireStrict(Translation query, Plan plan) {
    String refuses = "hive.mapred.mode=strict refuses ";
    for (Scan scan : query.scans()) {
      List<String> columns = scan.table().partitionColumns().stream().map(Column::name).toList();
      if (!columns.isEmpty() && !plan.filter(scan).restricts(columns)) {
        throw query.error(
            refuses
                + "to read every partition of "
                + scan.table().name()
                + "; add a condition on "
                + String.join(" or ", columns));
      }
    }
    if (query.unlimitedOrder().isPresent()) {
      throw SqlText.errorAt(
          query.unlimitedOrder().get(), refuses + "ORDER BY without LIMIT; add a LIMIT");
    }
    if (query.firstJoin().isPresent() && plan.hasProduct()) {
      throw SqlText.errorAt(
          query.firstJoin().get(), refuses + "a Cartesian product; join the tables ON an equality");
    }
  }
}
