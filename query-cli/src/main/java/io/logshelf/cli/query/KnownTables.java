package io.logshelf.cli.query;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.cli.dialect.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a table, or says why it is not there. */
public final class KnownTables {
  private static final int LISTED_TABLES = 10;

  private KnownTables() {}

  /** The table's name as a query has to spell it, whatever the current database. */
  public static String inQuery(Table table) {
    return "`" + table.name().database() + "`.`" + table.name().table() + "`";
  }

  public static Table require(Catalog catalog, CatalogView view, TableName name) {
    Optional<Table> table = view.table(name);
    if (table.isPresent()) {
      return table.get();
    }
    String missing = "there is no table " + name;
    if (view.version() == 0) {
      throw new LogshelfException(missing + ", and " + noWarehouse(catalog));
    }
    List<String> names = new ArrayList<>();
    if (name.database().equals(SystemTable.DATABASE)) {
      Stream.of(SystemTable.values())
          .forEach(system -> names.add(system.definition().name().toString()));
    } else {
      view.tables().forEach(other -> names.add(other.name().toString()));
    }
    throw new LogshelfException(
        missing + Suggestions.among(names, name.toString(), "tables", LISTED_TABLES));
  }

  public static String noWarehouse(Catalog catalog) {
    return "no warehouse at " + catalog.location() + "; name yours with --warehouse";
  }
}
