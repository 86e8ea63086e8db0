package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.Housekeeping;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.query.KnownTables;
import io.logshelf.cli.terminal.Failures;
import io.logshelf.cli.terminal.Progress;
import io.logshelf.cli.terminal.Terminal;
import io.logshelf.writer.upkeep.Upkeep;
import io.logshelf.writer.upkeep.UpkeepListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "compact",
    description = {
      "Merge every partition's small files now, apply retention and clear the trash.",
      "'logshelf run' does this by itself for its table. It is safe beside writers and queries."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {"  logshelf compact", "  logshelf compact --table ops.transfers"})
final class CompactCommand implements Callable<Integer> {
  private static final long SORT_MEMORY_BYTES = 64 << 20;

  private final Terminal terminal;
  @Mixin private final WarehouseOption warehouse;

  @Option(names = "--table", paramLabel = "TABLE", description = "Default: every managed table.")
  private @Nullable String tableName;

  CompactCommand(Terminal terminal) {
    this.terminal = terminal;
    this.warehouse = new WarehouseOption(terminal);
  }

  @Override
  public Integer call() {
    try (Catalog catalog = warehouse.openExisting()) {
      List<Table> tables = tables(catalog);
      catalog.keepIndexOpen();
      boolean complete = true;
      for (Table table : tables) {
        complete &= compact(catalog, table);
      }
      Housekeeping.Cleared cleared = catalog.housekeeping().run();
      int deleted = cleared.trashFiles() + cleared.stagedFiles();
      if (deleted > 0) {
        terminal.status(
            "Deleted " + Quantities.count(deleted, "file") + " from the trash and staging");
      }
      return complete ? ExitCode.OK : ExitCode.SOFTWARE;
    }
  }

  private List<Table> tables(Catalog catalog) {
    try (CatalogView view = catalog.read()) {
      if (tableName == null) {
        return view.tables().stream().filter(table -> !table.external()).toList();
      }
      Table table = KnownTables.require(catalog, view, TableName.parse(tableName));
      if (table.external()) {
        throw new LogshelfException(
            "Table %s is external, and upkeep leaves its files alone".formatted(table.name()));
      }
      return List.of(table);
    }
  }

  private boolean compact(Catalog catalog, Table table) {
    if (catalog.files().areOnAnotherMachine(table)) {
      terminal.status(table.name() + ": skipped, since its folder is not on this machine");
      return tableName == null;
    }
    Tally tally = new Tally();
    try (Progress progress = terminal.progress()) {
      new Upkeep(catalog, SORT_MEMORY_BYTES, tally)
          .compactFully(table, done -> progress.update(done, table.name() + ": " + tally));
    } catch (LogshelfException e) {
      tally.failed(e);
    }
    tally.failures.forEach(failure -> Failures.report(terminal, failure));
    if (tally.failures.isEmpty() || tally.hasChanges()) {
      terminal.status(table.name() + ": " + tally);
    }
    return tally.failures.isEmpty();
  }

  private static final class Tally implements UpkeepListener {
    private final List<LogshelfException> failures = new ArrayList<>();
    private long filesBefore;
    private long bytesBefore;
    private long filesAfter;
    private long bytesAfter;
    private long expiredFiles;
    private long expiredRows;

    @Override
    public void merged(int files, long bytes, int mergedFiles, long mergedBytes) {
      filesBefore += files;
      bytesBefore += bytes;
      filesAfter += mergedFiles;
      bytesAfter += mergedBytes;
    }

    @Override
    public void expired(int files, long rows) {
      expiredFiles += files;
      expiredRows += rows;
    }

    @Override
    public void failed(LogshelfException failure) {
      failures.add(failure);
    }

    boolean hasChanges() {
      return filesBefore + expiredFiles > 0;
    }

    @Override
    public String toString() {
      String merged =
          filesBefore == 0
              ? "nothing to merge"
              : "merged %s (%s) into %s (%s)"
                  .formatted(
                      Quantities.count(filesBefore, "file"),
                      Quantities.size(bytesBefore),
                      Quantities.count(filesAfter),
                      Quantities.size(bytesAfter));
      return expiredFiles == 0
          ? merged
          : "%s; expired %s with %s"
              .formatted(
                  merged,
                  Quantities.count(expiredFiles, "file"),
                  Quantities.count(expiredRows, "row"));
    }
  }
}
