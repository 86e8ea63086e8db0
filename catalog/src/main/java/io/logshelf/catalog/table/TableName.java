package io.logshelf.catalog.table;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.text.TerminalText;
import java.util.Locale;

/** A table's name. Both parts are lower-cased, and safe to use as folder names. */
public record TableName(String database, String table) {
  public static final String DEFAULT_DATABASE = "default";
  private static final int MAX_LENGTH = 200;

  public TableName {
    database = checked("Database", database);
    table = checked("Table", table);
  }

  /** Reads {@code table} or {@code database.table}. */
  public static TableName parse(String text) {
    int dot = text.indexOf('.');
    return dot < 0
        ? new TableName(DEFAULT_DATABASE, text)
        : new TableName(text.substring(0, dot), text.substring(dot + 1));
  }

  /** A database's name in lower case, or an error if it is not one. */
  public static String database(String name) {
    return checked("Database", name);
  }

  /** A database's folder within the warehouse; the default database has the warehouse itself. */
  public static String folderOf(String database) {
    return database.equals(DEFAULT_DATABASE) ? "" : database + ".db";
  }

  /** The table's folder within the warehouse, unless a LOCATION says otherwise. */
  public String defaultLocation() {
    return database.equals(DEFAULT_DATABASE) ? table : folderOf(database) + "/" + table;
  }

  private static String checked(String kind, String name) {
    boolean valid = !name.isEmpty() && name.length() <= MAX_LENGTH && name.charAt(0) != '_';
    for (int i = 0; valid && i < name.length(); i++) {
      char c = name.charAt(i);
      valid = c == '_' || (c < 0x80 && Character.isLetterOrDigit(c));
    }
    if (!valid) {
      throw new LogshelfException(
          "%s name '%s' is not valid: use up to %d ASCII letters, digits and underscores, and do not start with an underscore"
              .formatted(kind, TerminalText.excerpt(name), MAX_LENGTH));
    }
    return name.toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return database.equals(DEFAULT_DATABASE) ? table : database + "." + table;
  }
}
