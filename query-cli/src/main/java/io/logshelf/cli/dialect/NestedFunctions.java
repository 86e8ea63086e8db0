package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.cli.dialect.SqlType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Makes and takes apart arrays, maps and structs. */
final class NestedFunctions {
  private NestedFunctions() {}

  /** Null for a function that is not here. */
  static @Nullable Value apply(Invocation call) {
    return switch (call.name()) {
      case "array" -> array(call.arguments());
      case "map" -> map(call);
      case "struct" -> struct(call.takingAtLeast(1).arguments());
      case "named_struct" -> namedStruct(call.takingAtLeast(2));
      case "index" -> index(call.taking(2, 2).argument(0), call.argument(1));
      case "size" -> size(call.taking(1, 1));
      case "array_contains" -> {
        Value element = Value.of("e", arrayType(call.taking(2, 2).argument(0)).element());
        Value sought = Coercion.comparable(element, call.argument(1)).right();
        if (element.is(Kind.TEXT) != sought.is(Kind.TEXT)) {
          throw new Refusal(
              "cannot look for a " + sought.type() + " in an " + call.argument(0).type());
        }
        yield Invocation.of(call.name(), call.argument(0), sought)
            .giving(Simple.BOOLEAN, "coalesce(list_contains($*), false)");
      }
      default -> null;
    };
  }

  static Value array(List<Value> elements) {
    List<Value> unified = Coercion.unified(elements);
    ColumnType type =
        new ColumnType.ArrayOf(unified.isEmpty() ? Simple.STRING : unified.get(0).column());
    return Value.of(DuckSql.cast("list_value(" + Value.list(unified) + ")", type), type);
  }

  static Value struct(List<Value> fields) {
    List<String> names = new ArrayList<>();
    while (names.size() < fields.size()) {
      names.add("col" + (names.size() + 1));
    }
    return struct(names, fields);
  }

  /** A struct's field or, of an array of structs, the array of that field. */
  static Value field(Value parent, String name) {
    if (parent.column() instanceof ColumnType.ArrayOf array
        && array.element() instanceof ColumnType.Struct) {
      Value field = field(Value.of("e", array.element()), name);
      return Value.of(
          "list_transform(" + parent.sql() + ", lambda e: " + field.sql() + ")",
          new ColumnType.ArrayOf(field.column()));
    }
    if (parent.column() instanceof ColumnType.Struct struct) {
      for (Column field : struct.fields()) {
        if (field.name().equals(name)) {
          return Value.of(
              "struct_extract(" + parent.sql() + ", " + DuckSql.text(name) + ")", field.type());
        }
      }
    }
    String hint =
        parent.is(Kind.TEXT) ? "; read JSON with get_json_object(text, '$." + name + "')" : "";
    throw new Refusal("a " + parent.type() + " has no field " + name + hint);
  }

  static ColumnType.ArrayOf arrayType(Value value) {
    if (value.column() instanceof ColumnType.ArrayOf array) {
      return array;
    }
    throw new Refusal("an array is needed here, not a " + value.type());
  }

  private static Value struct(List<String> names, List<Value> values) {
    List<Column> fields = new ArrayList<>();
    StringJoiner sql = new StringJoiner(", ", "struct_pack(", ")");
    for (int i = 0; i < names.size(); i++) {
      Value value = Casts.to(values.get(i), values.get(i).column());
      fields.add(Column.of(names.get(i), value.column()));
      sql.add(DuckSql.name(names.get(i)) + " := " + value.sql());
    }
    return Value.of(sql.toString(), new ColumnType.Struct(fields));
  }

  private static Value namedStruct(Invocation call) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < call.count(); i += 2) {
      names.add(call.constantText(i).toLowerCase(Locale.ROOT));
    }
    return struct(names, everyOther(call, 1));
  }

  private static Value map(Invocation call) {
    Value keys = array(everyOther(call, 0));
    Value values = array(everyOther(call, 1));
    ColumnType type = new ColumnType.MapOf(arrayType(keys).element(), arrayType(values).element());
    return Invocation.of(call.name(), keys, values).giving(type, "map($*)");
  }

  private static List<Value> everyOther(Invocation call, int first) {
    if (call.count() % 2 != 0) {
      throw new Refusal(call.name() + " takes pairs of a key and a value");
    }
    List<Value> values = new ArrayList<>();
    for (int i = first; i < call.count(); i += 2) {
      values.add(call.argument(i));
    }
    return values;
  }

  private static Value index(Value parent, Value index) {
    if (parent.column() instanceof ColumnType.MapOf map) {
      return Invocation.of("index", parent, Casts.to(index, map.key()))
          .giving(map.value(), "map_extract_value($*)");
    }
    return Invocation.of("index", parent, Casts.to(index, Simple.BIGINT))
        .giving(arrayType(parent).element(), "list_extract($1, CASE WHEN $2 >= 0 THEN $2 + 1 END)");
  }

  private static Value size(Invocation call) {
    Value collection = call.argument(0);
    if (collection.is(Kind.VOID)) {
      return Value.integer(-1, Simple.INT);
    }
    boolean map = collection.column() instanceof ColumnType.MapOf;
    if (!map) {
      arrayType(collection);
    }
    return call.giving(
        Simple.INT, "coalesce(CAST(" + (map ? "cardinality" : "len") + "($1) AS INTEGER), -1)");
  }
}
