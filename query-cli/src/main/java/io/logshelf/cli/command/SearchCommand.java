package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.cli.query.QueryEngine;
import io.logshelf.cli.search.EventFilter;
import io.logshelf.cli.search.Search;
import io.logshelf.cli.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "search",
    description = {
      "Find stored events, without SQL.",
      "Prints them oldest first: on a terminal with a histogram, in a pipe as rows."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  logshelf search timeout --since 15m",
      "  logshelf search --host 'web-*' --level warn+ --since 14:00 --until 14:30",
      "  logshelf search 4bf92f3577b34da6 --all-fields --format jsonl"
    })
final class SearchCommand implements Runnable {
  private static final long LIMIT_ON_SCREEN = 100;

  private final Terminal terminal;

  @Mixin private final FilterOptions filterOptions;

  @Option(
      names = "--all-fields",
      description = "Look for the text in every field, and print them all.")
  private boolean allFields;

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "COUNT",
      description =
          "Print only the newest so many; 0 for all. Default: "
              + LIMIT_ON_SCREEN
              + " on a terminal, else all.")
  private @Nullable Long limit;

  @Mixin private final FormatOption format;
  @Mixin private final TableOption table;
  @Mixin private final WarehouseOption warehouse;

  SearchCommand(Terminal terminal) {
    this.terminal = terminal;
    this.filterOptions = new FilterOptions(terminal);
    this.format = new FormatOption(terminal);
    this.table = new TableOption(terminal);
    this.warehouse = new WarehouseOption(terminal);
  }

  @Override
  public void run() {
    EventFilter filter = filterOptions.filter();
    boolean onScreen = terminal.screen().showsOutput();
    long most = limit != null ? limit : onScreen ? LIMIT_ON_SCREEN : 0;
    if (most < 0) {
      throw new LogshelfException("--limit is " + most + "; give a count, or 0 for all");
    }
    try (Catalog catalog = warehouse.open();
        QueryEngine engine = new QueryEngine(catalog, terminal)) {
      Search search =
          new Search(
              engine,
              terminal,
              table.find(catalog),
              filter,
              allFields ? Search.Fields.ALL : Search.Fields.MESSAGE);
      terminal.status(
          onScreen && !format.isGiven() ? search.show(most) : search.print(most, format.output()));
    }
  }
}
