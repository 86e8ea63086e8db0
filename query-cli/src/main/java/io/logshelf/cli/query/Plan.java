package io.logshelf.cli.query;

import io.logshelf.catalog.prune.Filter;
import io.logshelf.catalog.table.Column;
import io.logshelf.cli.dialect.DuckSql;
import io.logshelf.cli.dialect.Scan;
import io.logshelf.cli.dialect.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * DuckDB's plan for a query over empty stand-ins of its tables. DuckDB has folded the constants and
 * pushed each condition down through subqueries and joins, as far as it holds.
 */
final class Plan {
  /** The others would notice that the stand-ins are empty, or hide conditions from us. */
  private static final String UNWANTED_OPTIMIZERS =
      "SELECT string_agg(name, ',') FROM duckdb_optimizers() WHERE name NOT IN"
          + " ('expression_rewriter', 'filter_pullup', 'filter_pushdown')";

  private final Map<String, Scan> scans = new HashMap<>();
  private final Map<String, List<Filter>> filters = new HashMap<>();
  private boolean understood = true;
  private boolean hasProduct;

  /** Also refuses a query that DuckDB cannot run, before any file is fetched. */
  Plan(DuckSession session, Translation query) {
    for (Scan scan : query.scans()) {
      scans.put(scan.relation(), scan);
      session.execute("CREATE TEMP TABLE " + scan.relation() + " (" + standInColumns(scan) + ")");
    }
    if (scans.isEmpty()) {
      return;
    }
    Json plan;
    session.execute(
        "SET disabled_optimizers = " + DuckSql.text(session.value(UNWANTED_OPTIMIZERS)));
    try {
      plan =
          Json.parse(
              session.value(
                  "SELECT CAST(json_serialize_plan(CAST(? AS VARCHAR), optimize := true) AS VARCHAR)",
                  query.sql()));
    } finally {
      session.execute("RESET disabled_optimizers");
    }
    if (plan.elements("plans").size() == 1) {
      visit(plan.elements("plans").get(0), List.of());
    } else {
      session.typeOf(query.sql());
      understood = false;
    }
  }

  /** A scan that the plan has dropped, as for {@code day = 1 AND false}, needs no rows. */
  Filter filter(Scan scan) {
    return understood ? Filter.or(filters.getOrDefault(scan.relation(), List.of())) : Filter.ALL;
  }

  /** Whether it pairs every row of one input with every row of another. */
  boolean hasProduct() {
    return hasProduct;
  }

  private static String standInColumns(Scan scan) {
    StringJoiner columns = new StringJoiner(", ").add(Scan.WEIGHT + " BIGINT");
    for (List<Column> some : List.of(scan.dataColumns(), scan.pathColumns())) {
      for (Column column : some) {
        columns.add(DuckSql.name(column.name()) + " " + DuckSql.type(column.type()));
      }
    }
    return columns.toString();
  }

  private void visit(Json operator, List<Json> conditionsAbove) {
    String type = operator.text("type");
    hasProduct |= type.equals("LOGICAL_CROSS_PRODUCT") || type.equals("LOGICAL_ANY_JOIN");
    Scan scan =
        type.equals("LOGICAL_GET") ? scans.get(operator.get("function_data").text("table")) : null;
    if (scan != null) {
      filters
          .computeIfAbsent(scan.relation(), relation -> new ArrayList<>())
          .add(new PlanFilters(scan.table()).of(operator, conditionsAbove));
    }
    for (Json child : operator.elements("children")) {
      visit(child, type.equals("LOGICAL_FILTER") ? operator.elements("expressions") : List.of());
    }
  }
}
