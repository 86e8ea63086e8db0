package io.logshelf.cli.dialect;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * A translated query.
 *
 * @param columns their values mean nothing outside it, but for their types
 */
record Block(String sql, List<Output> columns) {
  /** The query as an item of FROM. */
  String as(String alias) {
    return "(" + sql + ") AS " + alias + "(" + String.join(", ", uniqueNames()) + ")";
  }

  /** Its columns as the query that has it in FROM sees them. */
  List<Output> seenAs(String alias) {
    List<String> names = uniqueNames();
    List<Output> seen = new ArrayList<>();
    for (Output column : columns) {
      SqlType type = column.value().type();
      seen.add(column.with(new Value(alias + "." + names.get(seen.size()), type, null)));
    }
    return seen;
  }

  /** The same rows, with their columns in other types. */
  Block convertedTo(List<SqlType> types) {
    List<Output> converted = new ArrayList<>();
    for (Output column : seenAs("q")) {
      try {
        converted.add(column.with(Casts.to(column.value(), types.get(converted.size()))));
      } catch (Refusal refusal) {
        throw new Refusal(
            "column "
                + (converted.size() + 1)
                + ", "
                + column.label()
                + ": "
                + refusal.getMessage());
      }
    }
    return select(converted);
  }

  /** A query of values that are made from this one's columns, {@link #seenAs} {@code q}. */
  Block select(List<Output> values) {
    return new Block("SELECT " + selectList(values) + " FROM " + as("q"), values);
  }

  static String selectList(List<Output> columns) {
    StringJoiner list = new StringJoiner(", ");
    for (Output column : columns) {
      list.add(column.value().sql());
    }
    return list.toString();
  }

  /** The users' own where they can be, because DuckDB's messages quote them. */
  private List<String> uniqueNames() {
    Set<String> names = new LinkedHashSet<>();
    for (Output column : columns) {
      String name = column.nameAt(names.size());
      while (!names.add(DuckSql.name(name))) {
        name += "_" + names.size();
      }
    }
    return new ArrayList<>(names);
  }
}
