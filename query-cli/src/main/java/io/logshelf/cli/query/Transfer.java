package io.logshelf.cli.query;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.cli.dialect.DuckSql;
import io.logshelf.cli.dialect.Translation;
import io.logshelf.cli.output.ResultColumn;
import io.logshelf.writer.file.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** How the values of a type cross from DuckDB to Java: as a BIGINT, a DOUBLE or text. */
final class Transfer {
  private Transfer() {}

  /** The query, with each column as {@link #value} takes it. */
  static String forValues(Translation query) {
    return wrapped(query, selectList(query, Transfer::forValue));
  }

  /** The query, with each column as {@link #printed} takes it, and then their joined text. */
  static String forPrinting(Translation query, JoinedText text) {
    List<String> select = selectList(query, Transfer::forPrint);
    text.addTo(select);
    return wrapped(query, select);
  }

  /** The value as {@link Values} lists them. */
  static @Nullable Object value(DuckResult row, int column, ColumnType type) {
    if (row.isNull(column)) {
      return null;
    }
    if (type.isInteger() || type == Simple.DATE || type == Simple.TIMESTAMP) {
      return row.bigint(column);
    }
    if (type.isFloatingPoint()) {
      return row.floatingPoint(column);
    }
    String text = Objects.requireNonNull(row.text(column));
    return type.isText()
        ? text
        : type.isNested() ? nested(Json.parse(text), type) : Values.parse(type, text);
  }

  /** The value as Hive prints it. */
  static @Nullable String printed(DuckResult row, int column, ColumnType type) {
    if (type.isInteger()) {
      return row.isNull(column) ? null : Long.toString(row.bigint(column));
    }
    if (type.isFloatingPoint() && !row.isNull(column)) {
      // Java's own digits, several times as fast as Java 17 writes them.
      double number = row.floatingPoint(column);
      return type == Simple.FLOAT
          ? NumberOutput.toString((float) number, true)
          : NumberOutput.toString(number, true);
    }
    return row.isNull(column) ? null : row.text(column);
  }

  static ResultColumn.Kind kind(ColumnType type) {
    if (type.isInteger() || type.isFloatingPoint() || type instanceof ColumnType.Decimal) {
      return ResultColumn.Kind.NUMBER;
    }
    return type.isNested() || type == Simple.BOOLEAN
        ? ResultColumn.Kind.JSON
        : ResultColumn.Kind.TEXT;
  }

  private static List<String> selectList(
      Translation query, BiFunction<String, ColumnType, String> form) {
    List<String> select = new ArrayList<>();
    for (Column column : query.columns()) {
      select.add(form.apply("c" + select.size(), column.type()));
    }
    return select;
  }

  private static String wrapped(Translation query, List<String> select) {
    StringJoiner names = new StringJoiner(", ");
    for (int i = 0; i < query.columns().size(); i++) {
      names.add("c" + i);
    }
    return "SELECT "
        + String.join(", ", select)
        + " FROM ("
        + query.sql()
        + ") AS result("
        + names
        + ")";
  }

  private static String forValue(String sql, ColumnType type) {
    if (type == Simple.DATE) {
      return "CAST(" + sql + " - DATE '1970-01-01' AS BIGINT)";
    }
    if (type == Simple.TIMESTAMP) {
      return "epoch_us(" + sql + ")";
    }
    if (type.isNested()) {
      return "CAST(to_json(" + asLists(sql, type, 0) + ") AS VARCHAR)";
    }
    return type.isInteger() || type.isFloatingPoint() ? forPrint(sql, type) : asText(sql, type);
  }

  private static String forPrint(String sql, ColumnType type) {
    if (type.isInteger() || type.isFloatingPoint()) {
      return DuckSql.cast(sql, type.isInteger() ? Simple.BIGINT : Simple.DOUBLE);
    }
    if (type instanceof ColumnType.Char fixed) {
      return "rpad(" + sql + ", " + fixed.length() + ", ' ')";
    }
    if (type == Simple.BINARY) {
      return "coalesce(TRY(decode(" + sql + ")), CAST(" + sql + " AS VARCHAR))";
    }
    return DuckSql.cast(type.isNested() ? "to_json(" + sql + ")" : sql, Simple.STRING);
  }

  private static String asText(String sql, ColumnType type) {
    return type == Simple.BINARY ? "to_base64(" + sql + ")" : DuckSql.cast(sql, Simple.STRING);
  }

  /** With every primitive as text, which JSON keeps exact, and a map as its list of entries. */
  private static String asLists(String sql, ColumnType type, int depth) {
    String element = "e" + depth;
    if (type instanceof ColumnType.ArrayOf array) {
      return "list_transform("
          + sql
          + ", lambda "
          + element
          + ": "
          + asLists(element, array.element(), depth + 1)
          + ")";
    }
    if (type instanceof ColumnType.MapOf map) {
      return asLists("map_entries(" + sql + ")", entries(map), depth);
    }
    if (type instanceof ColumnType.Struct struct) {
      StringJoiner fields =
          new StringJoiner(", ", "CASE WHEN " + sql + " IS NOT NULL THEN struct_pack(", ") END");
      for (Column field : struct.fields()) {
        String value = "struct_extract(" + sql + ", " + DuckSql.text(field.name()) + ")";
        fields.add(DuckSql.name(field.name()) + " := " + asLists(value, field.type(), depth));
      }
      return fields.toString();
    }
    return type.isFloatingPoint()
        ? "replace(replace(" + asText(sql, type) + ", 'inf', 'Infinity'), 'nan', 'NaN')"
        : asText(sql, type);
  }

  private static ColumnType entries(ColumnType.MapOf map) {
    return new ColumnType.ArrayOf(
        new ColumnType.Struct(
            List.of(Column.of("key", map.key()), Column.of("value", map.value()))));
  }

  private static @Nullable Object nested(Json json, ColumnType type) {
    if (json.isMissing()) {
      return null;
    }
    if (type instanceof ColumnType.MapOf map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (Json entry : json.elements()) {
        entries.put(nested(entry.get("key"), map.key()), nested(entry.get("value"), map.value()));
      }
      return entries;
    }
    List<@Nullable Object> values = new ArrayList<>();
    if (type instanceof ColumnType.ArrayOf array) {
      json.elements().forEach(element -> values.add(nested(element, array.element())));
    } else if (type instanceof ColumnType.Struct struct) {
      struct.fields().forEach(field -> values.add(nested(json.get(field.name()), field.type())));
    } else {
      return Values.parse(type, json.text());
    }
    return values;
  }
}
