package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.HistoryEntry;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.inspect.Listing;
import io.logshelf.cli.output.ResultColumn;
import io.logshelf.cli.search.Moments;
import io.logshelf.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "history",
    description = "List the last commits, newest first, as far as the journal still has them.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {"  logshelf catalog history", "  logshelf catalog history --limit 0 --format jsonl"})
final class CatalogHistoryCommand implements Runnable {
  private static final List<ResultColumn> COLUMNS =
      List.of(
          ResultColumn.number("version"),
          ResultColumn.text("committed_at"),
          ResultColumn.text("tables"),
          ResultColumn.number("files_added"),
          ResultColumn.number("files_removed"),
          ResultColumn.number("rows_added"),
          ResultColumn.number("rows_removed"),
          ResultColumn.text("description"));

  private final Terminal terminal;

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "COUNT",
      description = "How many; 0 for all. Default: ${DEFAULT-VALUE}.")
  private int limit = 20;

  @Mixin private final FormatOption format;
  @Mixin private final WarehouseOption warehouse;

  CatalogHistoryCommand(Terminal terminal) {
    this.terminal = terminal;
    this.format = new FormatOption(terminal);
    this.warehouse = new WarehouseOption(terminal);
  }

  @Override
  public void run() {
    if (limit < 0) {
      throw new LogshelfException("--limit is " + limit + "; give a count, or 0 for all");
    }
    int most = limit == 0 ? Integer.MAX_VALUE - 1 : Math.min(limit, Integer.MAX_VALUE - 1);
    List<HistoryEntry> entries;
    try (Catalog catalog = warehouse.openExisting()) {
      entries = catalog.history(most + 1);
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (HistoryEntry entry : entries.subList(0, Math.min(most, entries.size()))) {
      rows.add(
          Arrays.asList(
              entry.version(),
              Moments.format(entry.time()),
              String.join(",", entry.tables()),
              entry.filesAdded(),
              entry.filesRemoved(),
              entry.rowsAdded(),
              entry.rowsRemoved(),
              entry.description()));
    }
    new Listing(format.output()).print(COLUMNS, rows);
    if (entries.size() > most) {
      terminal.status(
          "Showing the last " + Quantities.count(most, "commit") + "; --limit 0 shows all");
    }
  }
}
