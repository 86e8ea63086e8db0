package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.inspect.Listing;
import io.logshelf.cli.query.SystemTable;
import io.logshelf.cli.terminal.Terminal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "files",
    description = "List a table's files, with their rows, size and range of time.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  logshelf catalog files year=2026/month=11/day=30/host=web-7",
      "  logshelf catalog files --table ops.transfers --format jsonl"
    })
final class CatalogFilesCommand implements Runnable {
  @Mixin private final FolderParameter folder = new FolderParameter();
  @Mixin private final FormatOption format;
  @Mixin private final TableOption tableOption;
  @Mixin private final WarehouseOption warehouse;

  CatalogFilesCommand(Terminal terminal) {
    this.format = new FormatOption(terminal);
    this.tableOption = new TableOption(terminal);
    this.warehouse = new WarehouseOption(terminal);
  }

  @Override
  public void run() {
    List<List<@Nullable Object>> rows;
    String shared;
    try (Catalog catalog = warehouse.open();
        CatalogView view = catalog.read()) {
      Table table = folder.table(catalog, view, tableOption);
      PartitionKey key = folder.node(view, table).key();
      rows = SystemTable.FILES.rows(catalog, view, table, key);
      shared =
          catalog.location().resolve(table.location()).child(PartitionPaths.name(table, key)) + "/";
    }
    new Listing(format.output())
        .relativeTo(shared)
        .print(SystemTable.FILES, rows, "path", "row_count", "size_bytes", "min_ts", "max_ts");
  }
}
