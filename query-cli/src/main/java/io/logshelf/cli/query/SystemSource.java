package io.logshelf.cli.query;

import io.logshelf.catalog.table.Column;
import io.logshelf.cli.dialect.DuckSql;
import io.logshelf.cli.dialect.Scan;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A scan of a table of the database {@code sys}. */
record SystemSource(Scan scan, List<List<@Nullable Object>> rows) implements ScanSource {
  @Override
  public String summary() {
    return "answered from the catalog";
  }

  @Override
  public void define(DuckSession session, LocalFiles localFiles) {
    List<Column> all = scan.table().columns();
    String table = scan.relation() + "_rows";
    try (DuckSession.Loader loader = session.load(table, all.size())) {
      rows.forEach(loader::add);
    }
    StringJoiner columns =
        new StringJoiner(", ")
            .add("CAST(1 AS BIGINT) AS " + Scan.WEIGHT)
            .add("CAST(NULL AS VARCHAR) AS " + Scan.FILE_NAME);
    for (int i = 0; i < all.size(); i++) {
      columns.add(
          DuckSql.cast("c" + i, all.get(i).type()) + " AS " + DuckSql.name(all.get(i).name()));
    }
    session.execute(
        "CREATE TEMP VIEW " + scan.relation() + " AS SELECT " + columns + " FROM " + table);
  }
}
