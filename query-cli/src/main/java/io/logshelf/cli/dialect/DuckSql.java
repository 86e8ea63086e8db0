package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes names, text and types in DuckDB's SQL, in which users' text stays text. */
public final class DuckSql {
  private DuckSql() {}

  public static String name(String name) {
    return '"' + name.replace("\"", "\"\"").replace("\0", "\\0") + '"';
  }

  public static String text(String text) {
    String quoted = "'" + text.replace("'", "''") + "'";
    // DuckDB's parser would stop at a NUL.
    return text.indexOf('\0') < 0 ? quoted : "concat(" + quoted.replace("\0", "', chr(0), '") + ")";
  }

  /** The value of that type that the text spells, or NULL. */
  public static String literal(ColumnType type, @Nullable String text) {
    return cast(text == null ? "NULL" : text(text), type);
  }

  /** DuckDB's own cast. */
  public static String cast(String sql, ColumnType type) {
    return "CAST(" + sql + " AS " + type(type) + ")";
  }

  public static String type(ColumnType type) {
    if (type.isText()) {
      return "VARCHAR";
    }
    if (type instanceof ColumnType.ArrayOf array) {
      return type(array.element()) + "[]";
    }
    if (type instanceof ColumnType.MapOf map) {
      return "MAP(" + type(map.key()) + ", " + type(map.value()) + ")";
    }
    if (type instanceof ColumnType.Struct struct) {
      StringJoiner fields = new StringJoiner(", ", "STRUCT(", ")");
      for (Column field : struct.fields()) {
        fields.add(name(field.name()) + " " + type(field.type()));
      }
      return fields.toString();
    }
    if (type == Simple.INT) {
      return "INTEGER";
    }
    return type == Simple.BINARY ? "BLOB" : type.hiveName().toUpperCase(Locale.ROOT);
  }
}
