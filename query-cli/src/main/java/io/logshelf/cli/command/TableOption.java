package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.cli.query.KnownTables;
import io.logshelf.cli.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --table} option of a command that reads a table, as a mixin. */
final class TableOption {
  private static final String VARIABLE = "LOGSHELF_TABLE";

  private final Terminal terminal;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "A table, or database.table. Default: " + VARIABLE + ", or else logs.")
  private @Nullable String name;

  TableOption(Terminal terminal) {
    this.terminal = terminal;
  }

  TableName name() {
    return TableName.parse(
        name != null ? name : terminal.environment().getOrDefault(VARIABLE, "logs"));
  }

  Table find(Catalog catalog, CatalogView view) {
    return KnownTables.require(catalog, view, name());
  }

  Table find(Catalog catalog) {
    try (CatalogView view = catalog.read()) {
      return find(catalog, view);
    }
  }
}
