package io.logshelf.cli.dialect;

import io.logshelf.catalog.LogshelfException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks DuckDB for the type of an expression, where no rule here gives it. */
final class TypeProbe {
  private final QueryEnvironment environment;
  private final Map<String, String> known = new HashMap<>();

  TypeProbe(QueryEnvironment environment) {
    this.environment = environment;
  }

  /** Fills the template, converting a result of a type that Hive lacks to one that it has. */
  Value apply(Invocation call, String template) {
    List<Value> standIns = new ArrayList<>();
    StringBuilder columns = new StringBuilder("1");
    for (Value argument : call.arguments()) {
      if (argument.constant() != null || argument.is(SqlType.Kind.VOID)) {
        standIns.add(argument);
      } else {
        String name = "a" + standIns.size();
        columns
            .append(", CAST(NULL AS ")
            .append(argument.type().duckName())
            .append(") AS ")
            .append(name);
        standIns.add(new Value(name, argument.type(), null));
      }
    }
    String probe = Template.fill(template, standIns, "", call.windowed() ? " OVER ()" : "");
    String duckType = typeOf("SELECT " + probe + " FROM (SELECT " + columns + ")");
    SqlType type = DuckTypeReader.read(duckType);
    String sql = call.fill(template);
    boolean converted = !type.is(SqlType.Kind.VOID) && !type.duckName().equals(duckType);
    return new Value(converted ? "CAST(" + sql + " AS " + type.duckName() + ")" : sql, type, null);
  }

  private String typeOf(String query) {
    String type = known.get(query);
    if (type == null) {
      try {
        type = environment.typeOf(query);
      } catch (LogshelfException unbound) {
        throw new Refusal(String.valueOf(unbound.getMessage()));
      }
      known.put(query, type);
    }
    return type;
  }
}
