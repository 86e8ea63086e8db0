package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;

/** Every registered file of a warehouse, for the commands that read them all. */
final class Inventory {
  /** A file moves twice at most: into its table, and into the trash. */
  private static final int MAX_PLACES = 3;

  /** The file has no column statistics, so that a million fit in memory. */
  record Item(Table table, DataFile file) {}

  private Inventory() {}

  static List<Item> of(CatalogView view) {
    List<Item> items = new ArrayList<>();
    for (Table table : view.tables()) {
      view.forEachFile(
          table,
          PartitionKey.ROOT,
          file -> {
            FileContent all = file.content();
            FileContent brief =
                new FileContent(
                    all.sizeBytes(), all.rows(), all.crc32c(), all.bucket(), 0, List.of());
            items.add(new Item(table, file.withContent(brief)));
          });
    }
    return items;
  }

  /** Opens a file wherever a writer beside us has moved it. */
  static InputStream open(Catalog catalog, DataFile file) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        return catalog.storage().open(catalog.files().locate(file));
      } catch (NoSuchFileException moved) {
        if (tries == MAX_PLACES) {
          throw moved;
        }
      }
    }
  }
}
