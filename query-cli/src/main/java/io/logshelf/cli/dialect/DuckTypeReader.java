package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import java.util.ArrayList;
import java.util.List;

/** Reads the name of one of DuckDB's types, and gives the Hive type that holds its values. */
final class DuckTypeReader {
  private final String text;
  private int next;

  private DuckTypeReader(String text) {
    this.text = text;
  }

  static SqlType read(String name) {
    return switch (name) {
      case "INTERVAL" -> SqlType.INTERVAL;
      case "\"NULL\"" -> SqlType.VOID;
      default -> SqlType.of(new DuckTypeReader(name).type());
    };
  }

  private ColumnType type() {
    ColumnType type = element(until("([,)"));
    while (accept("[")) {
      until("]");
      accept("]");
      type = new ColumnType.ArrayOf(type);
    }
    return type;
  }

  private ColumnType element(String name) {
    if (!accept("(")) {
      return simple(name);
    }
    ColumnType type =
        switch (name) {
          case "DECIMAL" -> {
            String[] digits = until(")").split(",", -1);
            yield new ColumnType.Decimal(Integer.parseInt(digits[0]), Integer.parseInt(digits[1]));
          }
          case "MAP" -> {
            ColumnType key = type();
            accept(", ");
            yield new ColumnType.MapOf(key, type());
          }
          case "STRUCT" -> struct();
          default -> throw unsupported();
        };
    accept(")");
    return type;
  }

  private ColumnType struct() {
    List<Column> fields = new ArrayList<>();
    do {
      String name = until(" ,)");
      if (!accept(" ")) {
        throw unsupported();
      }
      boolean quoted = name.startsWith("\"");
      fields.add(
          Column.of(
              quoted ? name.substring(1, name.length() - 1).replace("\"\"", "\"") : name, type()));
    } while (accept(", "));
    return new ColumnType.Struct(fields);
  }

  private static ColumnType simple(String name) {
    return switch (name) {
      case "BOOLEAN", "TINYINT", "SMALLINT", "BIGINT", "FLOAT", "DOUBLE", "DATE" ->
          Simple.valueOf(name);
      case "INTEGER", "UTINYINT", "USMALLINT" -> Simple.INT;
      case "UINTEGER", "HUGEINT", "UHUGEINT" -> Simple.BIGINT;
      case "UBIGINT" -> new ColumnType.Decimal(20, 0);
      case "BLOB" -> Simple.BINARY;
      default -> name.startsWith("TIMESTAMP") ? Simple.TIMESTAMP : Simple.STRING;
    };
  }

  /** Takes the text up to one of these characters, outside quotes. */
  private String until(String stops) {
    int start = next;
    boolean quoted = false;
    while (next < text.length() && (quoted || stops.indexOf(text.charAt(next)) < 0)) {
      quoted ^= text.charAt(next++) == '"';
    }
    return text.substring(start, next);
  }

  private boolean accept(String expected) {
    boolean found = text.startsWith(expected, next);
    next += found ? expected.length() : 0;
    return found;
  }

  private Refusal unsupported() {
    return new Refusal("this gives a " + text + ", for which Hive has no type");
  }
}
