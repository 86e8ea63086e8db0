package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The functions that make several rows or columns of one: they stand in a select list. */
final class Generators {
  private static final Set<String> NAMES =
      Set.of(
          "explode",
          "posexplode",
          "inline",
          "stack",
          "json_tuple",
          "unnest",
          "range",
          "generate_series");

  private Generators() {}

  static boolean isGenerator(String name) {
    return NAMES.contains(name);
  }

  /** Its columns, under Hive's names for them unless the query gives others. */
  static List<Output> apply(Invocation call, List<String> aliases) {
    List<Output> columns =
        switch (call.name()) {
          case "posexplode" -> {
            Value position =
                call.taking(1, 1).giving(Simple.INT, "CAST(unnest(range(len($1))) AS INTEGER)");
            yield List.of(
                Output.named("pos", position), Output.named("val", elements(call.argument(0))));
          }
          case "inline" -> inline(call.taking(1, 1).argument(0));
          case "stack" -> stack(call.takingAtLeast(2));
          case "json_tuple" -> jsonTuple(call.takingAtLeast(2).as(Simple.STRING));
          case "range", "generate_series" ->
              List.of(
                  Output.named(
                      call.name(),
                      call.taking(1, 3)
                          .as(Simple.BIGINT)
                          .giving(Simple.BIGINT, "unnest(" + call.name() + "($*))")));
          default -> explode(call.taking(1, 1));
        };
    return Output.renamed(columns, aliases);
  }

  private static Value elements(Value array) {
    return Value.of("unnest(" + array.sql() + ")", NestedFunctions.arrayType(array).element());
  }

  private static List<Output> explode(Invocation call) {
    if (call.argument(0).column() instanceof ColumnType.MapOf map) {
      return List.of(
          Output.named("key", call.giving(map.key(), "unnest(map_keys($1))")),
          Output.named("value", call.giving(map.value(), "unnest(map_values($1))")));
    }
    return List.of(Output.named("col", elements(call.argument(0))));
  }

  private static List<Output> inline(Value array) {
    if (!(NestedFunctions.arrayType(array).element() instanceof ColumnType.Struct struct)) {
      throw new Refusal("inline takes an array of structs, not an " + array.type());
    }
    List<Output> columns = new ArrayList<>();
    for (Column field : struct.fields()) {
      columns.add(Output.named(field.name(), NestedFunctions.field(elements(array), field.name())));
    }
    return columns;
  }

  private static List<Output> stack(Invocation call) {
    if (!(call.argument(0).constant() instanceof Long rows) || rows < 1 || rows >= call.count()) {
      throw new Refusal("stack takes a constant number of rows, and then their values");
    }
    int width = (int) ((call.count() - 2 + rows) / rows);
    List<Output> columns = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      List<Value> values = new ArrayList<>();
      for (int at = 1 + column; values.size() < rows; at += width) {
        values.add(at < call.count() ? call.argument(at) : Value.NULL);
      }
      columns.add(Output.named("col" + column, elements(NestedFunctions.array(values))));
    }
    return columns;
  }

  private static List<Output> jsonTuple(Invocation call) {
    List<Output> columns = new ArrayList<>();
    for (int i = 1; i < call.count(); i++) {
      String pointer = "/" + call.constantText(i).replace("~", "~0").replace("/", "~1");
      columns.add(
          Output.named(
              "c" + (i - 1),
              Value.of(JsonPaths.extract(call.argument(0), pointer), Simple.STRING)));
    }
    return columns;
  }
}
