package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.terminal.Progress;
import io.logshelf.cli.terminal.Terminal;
import io.logshelf.writer.upkeep.Rebuild;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "rebuild",
    description = {
      "Make the index again or, if the journal is lost, the catalog from the directories.",
      "It changes no data file, and says what it could not recover. Stop the writers first if the journal is lost."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = "  logshelf catalog rebuild --warehouse /data/warehouse")
final class CatalogRebuildCommand implements Runnable {
  private final Terminal terminal;
  @Mixin private final WarehouseOption warehouse;

  CatalogRebuildCommand(Terminal terminal) {
    this.terminal = terminal;
    this.warehouse = new WarehouseOption(terminal);
  }

  @Override
  public void run() {
    try (Catalog catalog = warehouse.open()) {
      Rebuild.Result result;
      try (Progress progress = terminal.progress()) {
        result = new Rebuild(catalog).run(progress::update);
      }
      terminal.status(
          switch (result.origin()) {
            case JOURNAL -> "Rebuilt the index from the journal";
            case INDEX -> "Replaced the damaged journal from the index; nothing was lost";
            case DIRECTORIES ->
                "The journal is lost or damaged. Rebuilt the catalog from the directories";
          });
      summaries(catalog).forEach(terminal::status);
      if (!result.losses().isEmpty()) {
        terminal.status("Not recovered:");
        result.losses().forEach(loss -> terminal.status("  " + loss));
      }
    }
  }

  private static List<String> summaries(Catalog catalog) {
    try (CatalogView view = catalog.read()) {
      return view.tables().stream().map(table -> summary(table, view.totals(table))).toList();
    }
  }

  private static String summary(Table table, Totals totals) {
    return "  %s: %s, %s, %s"
        .formatted(
            table.name(),
            Quantities.count(totals.partitions(), "partition"),
            Quantities.count(totals.files(), "file"),
            Quantities.count(totals.rows(), "row"));
  }
}
