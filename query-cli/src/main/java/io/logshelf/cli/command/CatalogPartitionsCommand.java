package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.inspect.HeatMap;
import io.logshelf.cli.inspect.Listing;
import io.logshelf.cli.inspect.PartitionTree;
import io.logshelf.cli.query.QueryEngine;
import io.logshelf.cli.query.SystemTable;
import io.logshelf.cli.terminal.Terminal;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "partitions",
    description = {
      "Show a table's partitions, with their files, rows and size.",
      "A tree on a terminal; a row for each in a pipe, or with --format."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  logshelf catalog partitions",
      "  logshelf catalog partitions logs/year=2026/month=11/day=30",
      "  logshelf catalog partitions --heat-map --days 14",
      "  logshelf catalog partitions --format csv"
    })
final class CatalogPartitionsCommand implements Runnable {
  private static final int DAYS_IN_ROWS = 31;

  private final Terminal terminal;

  @Mixin private final FolderParameter folder = new FolderParameter();

  @Option(names = "--tree", description = "Draw the tree, in a pipe too.")
  private boolean tree;

  @Option(
      names = "--depth",
      paramLabel = "LEVELS",
      description = "Draw so many levels. Default: as many as fit in about 200 lines.")
  private @Nullable Integer depth;

  @Option(
      names = "--heat-map",
      description = "Show each host's events by day, and mark the hosts that have gone silent.")
  private boolean heatMap;

  @Option(
      names = "--days",
      paramLabel = "COUNT",
      description = "The heat map's last so many days. Default: as many as fit.")
  private @Nullable Integer days;

  @Mixin private final FormatOption format;
  @Mixin private final TableOption tableOption;
  @Mixin private final WarehouseOption warehouse;

  CatalogPartitionsCommand(Terminal terminal) {
    this.terminal = terminal;
    this.format = new FormatOption(terminal);
    this.tableOption = new TableOption(terminal);
    this.warehouse = new WarehouseOption(terminal);
  }

  @Override
  public void run() {
    if ((depth != null && depth < 1) || (days != null && days < 1)) {
      throw new LogshelfException("--depth and --days take 1 or more");
    }
    boolean wantsMap = heatMap || days != null;
    boolean wantsTree = tree || depth != null;
    if (wantsMap && (wantsTree || folder.namesPartitions())) {
      throw new LogshelfException(
          "The heat map is of a whole table: it takes no --tree, --depth or folder");
    }
    if (wantsTree && format.isGiven()) {
      throw new LogshelfException("Give either --tree and --depth, or --format");
    }
    try (Catalog catalog = warehouse.open()) {
      if (wantsMap) {
        showHeatMap(catalog);
      } else if (wantsTree || (terminal.screen().showsOutput() && !format.isGiven())) {
        showTree(catalog);
      } else {
        printRows(catalog);
      }
    }
  }

  private void showHeatMap(Catalog catalog) {
    Table table;
    try (CatalogView view = catalog.read()) {
      table = folder.table(catalog, view, tableOption);
    }
    int usualDays = format.isGiven() ? DAYS_IN_ROWS : HeatMap.room(terminal.screen().width());
    HeatMap map;
    try (QueryEngine engine = new QueryEngine(catalog, terminal)) {
      map = new HeatMap(engine, table, days != null ? days : usualDays, terminal.clock().instant());
    }
    if (format.isGiven()) {
      map.print(format.output());
    } else if (map.isEmpty()) {
      terminal.status("Table " + table.name() + " has no events up to today");
    } else {
      terminal.print(map.draw(terminal.colours()));
    }
  }

  private void showTree(Catalog catalog) {
    PartitionTree partitions;
    try (CatalogView view = catalog.read()) {
      Table table = folder.table(catalog, view, tableOption);
      partitions =
          new PartitionTree(
              view,
              table,
              folder.node(view, table),
              depth == null ? OptionalInt.empty() : OptionalInt.of(depth));
    }
    terminal.print(partitions.draw(terminal.colours()));
    partitions.hint().ifPresent(terminal::status);
  }

  private void printRows(Catalog catalog) {
    List<List<@Nullable Object>> rows;
    try (CatalogView view = catalog.read()) {
      Table table = folder.table(catalog, view, tableOption);
      rows = SystemTable.PARTITIONS.rows(catalog, view, table, folder.node(view, table).key());
    }
    new Listing(format.output())
        .print(SystemTable.PARTITIONS, rows, "partition_name", "files", "row_count", "size_bytes");
  }
}
