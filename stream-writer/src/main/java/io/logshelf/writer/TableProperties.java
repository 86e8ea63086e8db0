package io.logshelf.writer;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.event.EventProperties;
import io.logshelf.writer.file.DataFiles;
import io.logshelf.writer.upkeep.UpkeepSettings;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Checks logshelf's own table properties when they are set, so that a slip cannot pass unseen. */
public final class TableProperties {
  private static final String PREFIX = "logshelf.";

  private TableProperties() {}

  /** Throws if a name in our namespace is unknown, or its value cannot be used. */
  public static void check(Table table) {
    Map<String, Consumer<Table>> readers = readers();
    for (String name : table.properties().keySet()) {
      Consumer<Table> reader = readers.get(name);
      if (reader != null) {
        reader.accept(table);
      } else if (name.startsWith(PREFIX) || readers.containsKey(PREFIX + name)) {
        throw new LogshelfException(
            "There is no table property %s. Those of logshelf are %s"
                .formatted(name, String.join(", ", readers.keySet())));
      }
    }
  }

  /** For each property, what reads it and throws on a bad value. */
  private static Map<String, Consumer<Table>> readers() {
    Map<String, Consumer<Table>> readers = new TreeMap<>();
    for (String field :
        List.of(
            EventProperties.TIME_FIELD,
            EventProperties.HOST_FIELD,
            EventProperties.LEVEL_FIELD,
            EventProperties.MESSAGE_FIELD)) {
      readers.put(field, table -> EventProperties.paths(table.properties(), field));
    }
    readers.put(EventProperties.TIME_ZONE, table -> EventProperties.zone(table.properties()));
    readers.put(
        EventProperties.MAX_DAILY_PARTITIONS,
        table -> EventProperties.maxDailyPartitions(table.properties()));
    readers.put(DataFiles.FILE_SIZE, DataFiles::targetBytes);
    for (String name :
        List.of(UpkeepSettings.COMPACTION, UpkeepSettings.RETENTION, UpkeepSettings.DAY_GRACE)) {
      readers.put(name, UpkeepSettings::of);
    }
    readers.put(Table.EVOLVING, table -> checkFlag(table.properties(), Table.EVOLVING));
    return readers;
  }

  private static void checkFlag(Map<String, String> properties, String name) {
    String value = properties.get(name);
    if (!"true".equalsIgnoreCase(value) && !"false".equalsIgnoreCase(value)) {
      throw new LogshelfException("%s is '%s'; give true or false".formatted(name, value));
    }
  }
}
