package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.inspect.Listing;
import io.logshelf.cli.query.SystemTable;
import io.logshelf.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "tables",
    description = "List the tables, with their partitions, files, rows and size.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {"  logshelf catalog tables", "  logshelf catalog tables --format jsonl"})
final class CatalogTablesCommand implements Runnable {
  @Mixin private final FormatOption format;
  @Mixin private final WarehouseOption warehouse;

  CatalogTablesCommand(Terminal terminal) {
    this.format = new FormatOption(terminal);
    this.warehouse = new WarehouseOption(terminal);
  }

  @Override
  public void run() {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (Catalog catalog = warehouse.openExisting();
        CatalogView view = catalog.read()) {
      for (Table table : view.tables()) {
        rows.addAll(SystemTable.TABLES.rows(catalog, view, table, PartitionKey.ROOT));
      }
    }
    new Listing(format.output())
        .print(
            SystemTable.TABLES,
            rows,
            "database_name",
            "table_name",
            "format",
            "partitions",
            "files",
            "row_count",
            "size_bytes");
  }
}
