package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogContext;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.storage.Location;
import io.logshelf.cli.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --warehouse} option, as a mixin. */
final class WarehouseOption {
  private static final String VARIABLE = "LOGSHELF_WAREHOUSE";
  private static final String DEFAULT = "./warehouse";

  private final Terminal terminal;

  @Option(
      names = "--warehouse",
      paramLabel = "PLACE",
      description =
          "A folder, s3://bucket/prefix or hdfs://host/path. Default: "
              + VARIABLE
              + ", or else "
              + DEFAULT
              + ".")
  private @Nullable String place;

  WarehouseOption(Terminal terminal) {
    this.terminal = terminal;
  }

  Location location() {
    String text = place != null ? place : terminal.environment().getOrDefault(VARIABLE, DEFAULT);
    if (text.isBlank()) {
      throw new LogshelfException(
          (place != null ? "--warehouse" : VARIABLE) + " is empty; give a folder or a URI");
    }
    return Location.parse(text);
  }

  /** Opens the catalog, which creates nothing. The caller closes it. */
  Catalog open() {
    return Catalog.open(location(), CatalogContext.of(terminal.environment(), terminal.clock()));
  }
}
