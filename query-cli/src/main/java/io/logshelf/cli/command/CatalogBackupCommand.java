package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.terminal.Progress;
import io.logshelf.cli.terminal.Terminal;
import io.logshelf.writer.upkeep.Backup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    description = {
      "Copy one version of the warehouse to a folder, while writers go on.",
      "A repeat copies only what is new. The copy is a warehouse: to restore, copy it back."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  logshelf catalog backup /backup/logs",
      "  logshelf catalog backup s3://backups/logs"
    })
final class CatalogBackupCommand implements Runnable {
  private final Terminal terminal;
  @Mixin private final WarehouseOption warehouse;

  @Parameters(paramLabel = "DIR", description = "A new or empty folder, or an earlier backup.")
  private String target = "";

  CatalogBackupCommand(Terminal terminal) {
    this.terminal = terminal;
    this.warehouse = new WarehouseOption(terminal);
  }

  @Override
  public void run() {
    if (target.isBlank()) {
      throw new LogshelfException("DIR is empty; give a folder or a URI");
    }
    Location folder = Location.parse(target);
    Backup.Result result;
    try (Catalog catalog = warehouse.openExisting();
        Progress progress = terminal.progress()) {
      result = new Backup(catalog, folder).run(done -> progress.update(done, "copying"));
    }
    terminal.status(
        "Backed up version %d to %s: copied %s of %s (%s), deleted %s"
            .formatted(
                result.version(),
                folder,
                Quantities.count(result.copiedFiles()),
                Quantities.count(result.files(), "file"),
                Quantities.size(result.copiedBytes()),
                Quantities.count(result.deletedFiles())));
    if (result.outsideFiles() > 0) {
      terminal.status(
          "Its folder %s holds %s from outside the warehouse; a restore must put them back by hand"
              .formatted(Backup.OUTSIDE_FOLDER, Quantities.count(result.outsideFiles(), "file")));
    }
  }
}
