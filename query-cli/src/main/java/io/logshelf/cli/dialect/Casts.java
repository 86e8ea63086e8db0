package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.cli.dialect.SqlType.Kind;
import io.logshelf.writer.file.Values;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Hive's conversions: text that spells no value gives NULL, and a fraction is cut off. Unlike in
 * Hive, overflow is an error, and a time's zone is honoured.
 */
final class Casts {
  private static final String INTEGER = "^\\s*([+-]?\\d+)(?:\\.\\d*)?\\s*$";
  private static final String DIGITS = "[+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?";
  private static final String DECIMAL = "^\\s*(" + DIGITS + ")\\s*$";
  private static final String DOUBLE = "^\\s*(" + DIGITS + "|NaN|[+-]?Infinity)\\s*$";
  private static final String TIME = "^\\s*(\\d{4}-\\d\\d?-\\d\\d?(?:[ T].*)?)$";

  private Casts() {}

  /** CAST, which also cuts text to the length of a VARCHAR or CHAR. */
  static Value explicit(Value value, ColumnType target) {
    Value converted = to(value, target);
    if (target instanceof ColumnType.Varchar varchar) {
      return Value.of("left(" + converted.sql() + ", " + varchar.length() + ")", target);
    }
    if (target instanceof ColumnType.Char fixed) {
      return Value.of("rtrim(left(" + converted.sql() + ", " + fixed.length() + "), ' ')", target);
    }
    return converted;
  }

  static Value to(Value value, SqlType target) {
    if (target.is(Kind.VOID) || (target.is(Kind.INTERVAL) && value.is(Kind.INTERVAL))) {
      return value;
    }
    return target.is(Kind.INTERVAL)
        ? new Value("CAST(" + value.sql() + " AS INTERVAL)", target, null)
        : to(value, target.column());
  }

  static Value to(Value value, ColumnType target) {
    SqlType type = SqlType.of(target);
    if (value.is(Kind.VOID)) {
      return Value.of(DuckSql.literal(target, null), target);
    }
    if (value.type().sameAs(type) || (value.is(Kind.TEXT) && type.is(Kind.TEXT))) {
      return new Value(value.sql(), type, value.constant());
    }
    String sql =
        switch (type.kind()) {
          case TEXT -> text(value);
          case BOOLEAN -> bool(value);
          case INTEGER, DECIMAL, FLOATING -> number(value, type);
          case DATE, TIMESTAMP -> time(value, target);
          case BINARY -> value.is(Kind.TEXT) ? "encode(" + value.sql() + ")" : null;
          default -> nested(value, target);
        };
    if (sql == null) {
      String hint = value.type().isNumber() && type.isTime() ? "; use from_unixtime(seconds)" : "";
      throw new Refusal("cannot convert " + value.type() + " to " + type + hint);
    }
    return Value.of(sql, target);
  }

  /** A conversion to a number, which fails as a row writer does: with the column and the value. */
  static Value namingOverflow(Value source, Value converted, Column target) {
    if (!converted.type().isNumber()
        || source.is(Kind.VOID)
        || source.type().sameAs(converted.type())) {
      return converted;
    }
    String number = uncast(source, converted.type());
    String message =
        DuckSql.text("Column " + target.name() + ": ")
            + " || CAST("
            + source.sql()
            + " AS VARCHAR) || "
            + DuckSql.text(" does not fit " + target.type().hiveName());
    return Value.of(
        "coalesce(TRY_CAST("
            + number
            + " AS "
            + DuckSql.type(target.type())
            + "), CASE WHEN "
            + number
            + " IS NOT NULL THEN error("
            + message
            + ") END)",
        target.type());
  }

  /** A number as it is, and text as a DOUBLE. */
  static Value toNumber(Value value) {
    if (value.type().isNumber()) {
      return value;
    }
    if (!value.is(Kind.TEXT) && !value.is(Kind.VOID)) {
      throw new Refusal("a number is needed here, not a " + value.type());
    }
    return to(value, Simple.DOUBLE);
  }

  static Value toCondition(Value value) {
    if (!value.is(Kind.BOOLEAN) && !value.is(Kind.VOID) && !value.type().isNumber()) {
      throw new Refusal("a condition is needed here, not a " + value.type());
    }
    return to(value, Simple.BOOLEAN);
  }

  private static @Nullable String text(Value value) {
    String sql = value.sql();
    return switch (value.type().kind()) {
      case BOOLEAN -> "upper(CAST(" + sql + " AS VARCHAR))";
      // Only beyond this range do Java and DuckDB write a number differently.
      case FLOATING ->
          "CASE WHEN abs("
              + sql
              + ") BETWEEN 0.01 AND 9999999 THEN "
              + DuckSql.cast(sql, Simple.STRING)
              + " ELSE "
              + JavaFunctions.call("format_" + value.type(), value)
              + " END";
      case BINARY -> "decode(" + sql + ")";
      case NESTED -> null;
      default -> DuckSql.cast(sql, Simple.STRING);
    };
  }

  private static @Nullable String bool(Value value) {
    if (value.is(Kind.TEXT)) {
      return "(lower(" + value.sql() + ") NOT IN ('', 'false', 'no', 'off', '0'))";
    }
    return value.type().isNumber() ? "(" + value.sql() + " <> 0)" : null;
  }

  private static @Nullable String number(Value value, SqlType target) {
    String sql = uncast(value, target);
    return sql == null ? null : DuckSql.cast(sql, target.column());
  }

  /** What DuckDB's own cast turns into Hive's number, unless it is too large. */
  private static @Nullable String uncast(Value value, SqlType target) {
    boolean whole = target.is(Kind.INTEGER);
    return switch (value.type().kind()) {
      case TEXT -> part(value, whole ? INTEGER : target.is(Kind.DECIMAL) ? DECIMAL : DOUBLE);
      case BOOLEAN, INTEGER -> value.sql();
      case DECIMAL, FLOATING -> whole ? "trunc(" + value.sql() + ")" : value.sql();
      case TIMESTAMP -> (whole ? "floor(epoch(" : "(epoch(") + value.sql() + "))";
      default -> null;
    };
  }

  private static @Nullable String time(Value value, ColumnType target) {
    if (!value.is(Kind.TEXT)) {
      return value.type().isTime() ? DuckSql.cast(value.sql(), target) : null;
    }
    String text = value.constantText();
    if (text != null) {
      Object time = Values.parse(target, text);
      return DuckSql.literal(target, time == null ? null : Values.format(target, time));
    }
    String zoned = target == Simple.DATE ? "DATE" : "TIMESTAMPTZ";
    return DuckSql.cast("TRY_CAST(" + part(value, TIME) + " AS " + zoned + ")", target);
  }

  /** The pattern's first group, or NULL: DuckDB's own casts read much that Hive does not. */
  private static String part(Value text, String pattern) {
    return "nullif(regexp_extract(" + text.sql() + ", '" + pattern + "', 1), '')";
  }

  private static @Nullable String nested(Value value, ColumnType target) {
    // A lambda's variable must differ from those of the lambdas around it.
    String variable = "e" + target.hiveName().length();
    if (value.column() instanceof ColumnType.ArrayOf from
        && target instanceof ColumnType.ArrayOf to) {
      Value element = to(Value.of(variable, from.element()), to.element());
      return "list_transform(" + value.sql() + ", lambda " + variable + ": " + element.sql() + ")";
    }
    if (value.column() instanceof ColumnType.MapOf from && target instanceof ColumnType.MapOf to) {
      Value key = to(Value.of("struct_extract(" + variable + ", 'key')", from.key()), to.key());
      Value entry =
          to(Value.of("struct_extract(" + variable + ", 'value')", from.value()), to.value());
      return Template.fill(
          "map_from_entries(list_transform(map_entries($1), lambda " + variable + ": row($2, $3)))",
          List.of(value, key, entry));
    }
    if (value.column() instanceof ColumnType.Struct from
        && target instanceof ColumnType.Struct to
        && from.fields().size() == to.fields().size()) {
      StringJoiner fields = new StringJoiner(", ", "struct_pack(", ")");
      for (int i = 0; i < to.fields().size(); i++) {
        Column field = to.fields().get(i);
        Value source = NestedFunctions.field(value, from.fields().get(i).name());
        fields.add(DuckSql.name(field.name()) + " := " + to(source, field.type()).sql());
      }
      return "CASE WHEN " + value.sql() + " IS NOT NULL THEN " + fields + " END";
    }
    return null;
  }
}
