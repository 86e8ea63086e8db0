package io.logshelf.writer.file;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A table's ROW FORMAT DELIMITED, read as Hive reads it. Each delimiter is one byte. */
public final class Delimiters {
  /** As in Hive. An array or a struct takes one level, and a map two. */
  static final int LEVELS = 8;

  private final Table table;
  private final int[] separators = new int[LEVELS];

  private Delimiters(Table table) {
    this.table = table;
    for (int level = 0; level < LEVELS; level++) {
      separators[level] = level + 1;
    }
    separators[0] = byteOf(setting(TableFormat.FIELD_DELIMITER), 1);
    separators[1] = byteOf(setting(TableFormat.COLLECTION_DELIMITER), 2);
    separators[2] = byteOf(setting(TableFormat.MAP_KEY_DELIMITER), 3);
  }

  public static Delimiters of(Table table) {
    return new Delimiters(table);
  }

  /** The byte between columns, 0 to 255. */
  public int field() {
    return separators[0];
  }

  /** The byte between columns at level 0, between a collection's items at 1, and so on. */
  public int separator(int level) {
    if (level >= LEVELS) {
      throw new LogshelfException(
          "Table %s nests deeper than the %d levels that delimited text has; use STORED AS PARQUET"
              .formatted(table.name(), LEVELS));
    }
    return separators[level];
  }

  /** The byte of ESCAPED BY. */
  public OptionalInt escape() {
    String escape = setting(TableFormat.ESCAPE_CHARACTER);
    return escape == null ? OptionalInt.empty() : OptionalInt.of(byteOf(escape, '\\'));
  }

  /** Whether an escaped {@code n} or {@code r} stands for a line break. */
  public boolean escapesLineBreaks() {
    return escape().isPresent() && Boolean.parseBoolean(setting("serialization.escape.crlf"));
  }

  public String nullText() {
    String text = setting(TableFormat.NULL_FORMAT);
    return text == null ? "\\N" : text;
  }

  public int headerLines() {
    return lineCount("skip.header.line.count");
  }

  public int footerLines() {
    return lineCount("skip.footer.line.count");
  }

  /** A byte as a message, or a statement, would spell it. */
  static String shown(int value) {
    return value == '\t'
        ? "'\\t'"
        : value < ' ' || value > '~' ? "'\\%03o'".formatted(value) : "'" + (char) value + "'";
  }

  private int lineCount(String key) {
    String text = setting(key);
    if (text == null) {
      return 0;
    }
    if (!text.strip().matches("\\d{1,6}")) {
      throw new LogshelfException(
          "Table %s: %s is '%s'; give a number of lines such as 1"
              .formatted(table.name(), key, text));
    }
    return Integer.parseInt(text.strip());
  }

  /** As in Hive, TBLPROPERTIES may set what ROW FORMAT does, and wins. */
  private @Nullable String setting(String key) {
    Map<String, String> properties = table.properties();
    return properties.containsKey(key)
        ? properties.get(key)
        : table.format().serdeProperties().get(key);
  }

  /** A number is a byte's code; of other text only the first character counts. */
  private static int byteOf(@Nullable String text, int fallback) {
    if (text == null || text.isEmpty()) {
      return fallback;
    }
    try {
      return Byte.parseByte(text) & 0xFF;
    } catch (NumberFormatException notACode) {
      return text.charAt(0) & 0xFF;
    }
  }
}
