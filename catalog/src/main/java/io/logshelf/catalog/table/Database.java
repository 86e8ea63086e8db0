package io.logshelf.catalog.table;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * A namespace of tables.
 *
 * @param location the folder under which its tables go: relative to the warehouse, or absolute
 * @param comment empty if there is none
 */
public record Database(
    String name, String location, String comment, Map<String, String> properties) {
  /** Exists in every warehouse, and cannot be dropped. */
  public static final Database DEFAULT = named(TableName.DEFAULT_DATABASE);

  public Database {
    name = TableName.database(name);
    properties = Collections.unmodifiableMap(new TreeMap<>(properties));
  }

  public static Database named(String name) {
    return new Database(name, TableName.folderOf(TableName.database(name)), "", Map.of());
  }
}
