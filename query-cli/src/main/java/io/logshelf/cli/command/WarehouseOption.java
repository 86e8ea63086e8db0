package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogContext;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.storage.Location;
import io.logshelf.cli.query.KnownTables;
import io.logshelf.cli.terminal.Terminal;
import java.nio.file.Files;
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
    Location location = Location.parse(text);
    if (location.isLocal() && Files.isRegularFile(location.toPath())) {
      throw new LogshelfException(location + " is a file; name a folder with --warehouse");
    }
    return location;
  }

  /** Opens the catalog, which creates nothing. The caller closes it. */
  Catalog open() {
    return Catalog.open(location(), CatalogContext.of(terminal.environment(), terminal.clock()));
  }

  /** As {@link #open}, for a command that has nothing to do where there is no warehouse. */
  Catalog openExisting() {
    Catalog catalog = open();
    try (CatalogView view = catalog.read()) {
      if (view.version() == 0) {
        throw new LogshelfException("there is " + KnownTables.noWarehouse(catalog));
      }
    } catch (RuntimeException e) {
      catalog.close();
      throw e;
    }
    return catalog;
  }
}
