package io.logshelf.catalog.table;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a table's files are written.
 *
 * @param serdeProperties what ROW FORMAT DELIMITED declared, under Hive's names (the constants
 *     here); a key is absent where Hive's default holds
 */
public record TableFormat(FileFormat fileFormat, Map<String, String> serdeProperties) {
  public static final String FIELD_DELIMITER = "field.delim";
  public static final String COLLECTION_DELIMITER = "collection.delim";
  public static final String MAP_KEY_DELIMITER = "mapkey.delim";
  public static final String ESCAPE_CHARACTER = "escape.delim";
  public static final String NULL_FORMAT = "serialization.null.format";

  public static final TableFormat PARQUET = new TableFormat(FileFormat.PARQUET, Map.of());
  public static final TableFormat TEXT = new TableFormat(FileFormat.TEXTFILE, Map.of());

  /** The journal stores these names. */
  public enum FileFormat {
    TEXTFILE,
    SEQUENCEFILE,
    PARQUET
  }

  public TableFormat {
    serdeProperties = Collections.unmodifiableMap(new TreeMap<>(serdeProperties));
  }
}
