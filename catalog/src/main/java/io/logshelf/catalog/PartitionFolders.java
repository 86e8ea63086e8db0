package io.logshelf.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Chooses folders for new partitions: Hive's name where storage can hold it, else a hashed one. */
final class PartitionFolders {
  /** Leaves room for the warehouse, the trash and a file's name in S3's keys of 1,024 bytes. */
  private static final int MAX_PLAIN_PATH_BYTES = 600;

  private record Parent(UUID table, PartitionKey prefix) {}

  private final Storage storage;
  private final Location warehouse;
  private final Map<String, Boolean> ignoresCase = new HashMap<>();

  /** The names under each parent, by their folded form; for storage that ignores case. */
  private final Map<Parent, Map<String, Set<String>>> siblings = new HashMap<>();

  PartitionFolders(Storage storage, Location warehouse) {
    this.storage = storage;
    this.warehouse = warehouse;
  }

  /** Starts on another version of the catalog. */
  void reset() {
    siblings.clear();
  }

  /** The folder for a partition that the view does not have yet, and is about to get. */
  Location choose(CatalogView view, Table table, PartitionKey key) {
    Location folder = warehouse.resolve(table.location());
    boolean tooLong = PartitionPaths.name(table, key).getBytes(UTF_8).length > MAX_PLAIN_PATH_BYTES;
    for (int i = 0; i < key.depth(); i++) {
      String column = table.partitionColumns().get(i).name();
      String name = PartitionPaths.folderName(column, key.value(i));
      if (ignoresCase(table) && collides(view, table, key.prefix(i), name)) {
        name = PartitionPaths.hashedFolderName(column, key.value(i));
      } else if (tooLong) {
        String hashed = PartitionPaths.hashedFolderName(column, key.value(i));
        name = hashed.length() < name.length() ? hashed : name;
      }
      folder = folder.child(name);
    }
    return folder;
  }

  private boolean collides(CatalogView view, Table table, PartitionKey prefix, String name) {
    Map<String, Set<String>> names =
        siblings.computeIfAbsent(
            new Parent(table.id(), prefix), parent -> list(view, table, prefix));
    return add(names, name).size() > 1;
  }

  private static Map<String, Set<String>> list(CatalogView view, Table table, PartitionKey prefix) {
    Map<String, Set<String>> names = new HashMap<>();
    int level = prefix.depth();
    String column = table.partitionColumns().get(level).name();
    view.forEachNode(
        table,
        prefix,
        level + 1,
        node -> add(names, PartitionPaths.folderName(column, node.key().value(level))));
    return names;
  }

  /** Returns all the names that such storage takes for this one. */
  private static Set<String> add(Map<String, Set<String>> names, String name) {
    String folded =
        Normalizer.normalize(name, Normalizer.Form.NFD)
            .toUpperCase(Locale.ROOT)
            .toLowerCase(Locale.ROOT);
    Set<String> alike = names.computeIfAbsent(folded, first -> new HashSet<>());
    alike.add(name);
    return alike;
  }

  private boolean ignoresCase(Table table) {
    return ignoresCase.computeIfAbsent(table.location(), path -> probe(warehouse.resolve(path)));
  }

  private boolean probe(Location tableFolder) {
    try {
      Location folder = tableFolder;
      while (folder.isLocal() && storage.stat(folder).isEmpty()) {
        folder = folder.parent();
      }
      return storage.ignoresCase(folder);
    } catch (IOException e) {
      throw new StorageException("write in " + tableFolder, e);
    }
  }
}
