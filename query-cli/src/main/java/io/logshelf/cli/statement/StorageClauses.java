package io.logshelf.cli.statement;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.TableFormat;
import io.logshelf.catalog.table.TableFormat.FileFormat;
import io.logshelf.cli.syntax.HiveParser;
import io.logshelf.cli.syntax.HiveParser.DelimiterContext;
import io.logshelf.cli.syntax.HiveParser.TableClauseContext;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Reads ROW FORMAT and STORED AS. */
final class StorageClauses {
  private static final String LINE_DELIMITER = "line.delim";
  private static final Map<Integer, String> PROPERTY_BY_KEYWORD =
      Map.of(
          HiveParser.FIELDS, TableFormat.FIELD_DELIMITER,
          HiveParser.COLLECTION, TableFormat.COLLECTION_DELIMITER,
          HiveParser.MAP, TableFormat.MAP_KEY_DELIMITER,
          HiveParser.LINES, LINE_DELIMITER,
          HiveParser.ESCAPED, TableFormat.ESCAPE_CHARACTER,
          HiveParser.NULL, TableFormat.NULL_FORMAT);

  private StorageClauses() {}

  static FileFormat fileFormat(TableClauseContext storedAs) {
    String name =
        storedAs.format == null
            ? Clauses.text(storedAs.inputFormat)
            : Clauses.name(storedAs.format).toUpperCase(Locale.ROOT);
    for (FileFormat format : FileFormat.values()) {
      if (name.equals(format.name())
          || name.equals(format.name() + "FILE")
          || name.equals(HiveFormat.of(format).inputFormat())) {
        return format;
      }
    }
    throw Clauses.error(
        storedAs,
        "STORED AS %s is not supported; use TEXTFILE, SEQUENCEFILE or PARQUET".formatted(name));
  }

  static TableFormat withRowFormat(FileFormat format, TableClauseContext rowFormat) {
    String usualSerde = HiveFormat.of(format).serde();
    if (rowFormat.serde != null && !Clauses.text(rowFormat.serde).equals(usualSerde)) {
      throw Clauses.error(
          rowFormat.serde,
          "SerDe %s is not supported; %s takes only %s, which is the default"
              .formatted(Clauses.text(rowFormat.serde), format, usualSerde));
    }
    Map<String, String> properties = Clauses.properties(rowFormat.properties());
    for (DelimiterContext delimiter : rowFormat.delimiter()) {
      properties.put(
          PROPERTY_BY_KEYWORD.get(delimiter.getStart().getType()), Clauses.text(delimiter.text()));
    }
    return Clauses.at(
        rowFormat, () -> withProperties(new TableFormat(format, Map.of()), properties));
  }

  /** The format with SERDEPROPERTIES added. */
  static TableFormat withProperties(TableFormat format, Map<String, String> added) {
    Map<String, String> properties = new TreeMap<>(format.serdeProperties());
    properties.putAll(added);
    String lineEnd = properties.remove(LINE_DELIMITER);
    if (lineEnd != null && !Set.of("\n", "\r\n", "10").contains(lineEnd)) {
      throw new LogshelfException("LINES TERMINATED BY takes only '\\n'");
    }
    // Hive's older name for the field delimiter.
    String fallback = properties.remove("serialization.format");
    if (fallback != null && format.fileFormat() != FileFormat.PARQUET) {
      properties.putIfAbsent(TableFormat.FIELD_DELIMITER, fallback);
    }
    return new TableFormat(format.fileFormat(), properties);
  }
}
