package io.logshelf.cli.statement;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.TableProperties;
import io.logshelf.writer.file.Delimiters;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Applies TBLPROPERTIES, of which a few stand for parts of a table's definition. */
final class HiveProperties {
  static final String BUCKETING_VERSION = "bucketing_version";
  static final String EXTERNAL = "EXTERNAL";
  private static final String ENCODING = "serialization.encoding";

  private HiveProperties() {}

  static Table applied(Table table, Map<String, String> added) {
    Map<String, String> properties = new TreeMap<>(table.properties());
    properties.putAll(added);
    String external = properties.remove(EXTERNAL);
    external = external == null ? properties.remove("external") : external;
    String version = properties.remove(BUCKETING_VERSION);
    return checked(
        new Table(
            table.id(),
            table.name(),
            table.columns(),
            table.partitionColumns(),
            table.format(),
            version == null ? table.buckets() : withVersion(table.buckets(), version),
            table.location(),
            external == null ? table.external() : isTrue(external),
            properties,
            table.createdAt()));
  }

  /** The table, or an error if its files could not be read or written as it says. */
  static Table checked(Table table) {
    String encoding =
        table.properties().getOrDefault(ENCODING, table.format().serdeProperties().get(ENCODING));
    if (encoding != null && !encoding.matches("(?i)utf-?8")) {
      throw new LogshelfException(
          "%s=%s is not supported; convert the files to UTF-8".formatted(ENCODING, encoding));
    }
    // Each of these refuses a value that it cannot read.
    Delimiters.of(table).headerLines();
    Delimiters.of(table).footerLines();
    TableProperties.check(table);
    return table;
  }

  /** The properties as Hive shows them. */
  static Map<String, String> shown(Table table) {
    Map<String, String> properties = new TreeMap<>(table.properties());
    if (table.external()) {
      properties.put(EXTERNAL, "TRUE");
    }
    if (table.buckets() != null) {
      properties.put(BUCKETING_VERSION, Integer.toString(table.buckets().version()));
    }
    return properties;
  }

  /** The properties that bear on how any engine reads the files. */
  static Map<String, String> reading(Table table) {
    Map<String, String> properties = new TreeMap<>(table.properties());
    properties.keySet().removeIf(key -> !key.matches("(skip|serialization)\\..*|.*\\.delim"));
    return properties;
  }

  private static boolean isTrue(String external) {
    if (!external.matches("(?i)true|false")) {
      throw new LogshelfException(
          "EXTERNAL cannot be '%s'; give TRUE or FALSE".formatted(external));
    }
    return Boolean.parseBoolean(external);
  }

  private static @Nullable Buckets withVersion(@Nullable Buckets buckets, String version) {
    if (!version.matches("[12]")) {
      throw new LogshelfException(
          "%s cannot be '%s'; give 1 or 2".formatted(BUCKETING_VERSION, version));
    }
    return buckets == null
        ? null
        : new Buckets(
            buckets.columns(), buckets.count(), buckets.sortedBy(), Integer.parseInt(version));
  }
}
