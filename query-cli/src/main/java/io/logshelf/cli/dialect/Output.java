package io.logshelf.cli.dialect;

import io.logshelf.catalog.text.Quantities;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column that a query gives.
 *
 * @param name null for an expression without an alias
 * @param label what heads it in a printed result
 */
record Output(@Nullable String name, String label, Value value) {
  static Output named(String name, Value value) {
    return new Output(name, name, value);
  }

  /** The columns under other names, if any are given. */
  static List<Output> renamed(List<Output> columns, List<String> names) {
    if (names.isEmpty()) {
      return columns;
    }
    if (names.size() != columns.size()) {
      throw new Refusal(
          "there are "
              + Quantities.count(columns.size(), "column")
              + " here, but "
              + Quantities.count(names.size(), "name"));
    }
    List<Output> renamed = new ArrayList<>();
    for (Output column : columns) {
      renamed.add(named(names.get(renamed.size()), column.value()));
    }
    return renamed;
  }

  /** Hive names an expression after its position. */
  String nameAt(int position) {
    return name != null ? name : "_c" + position;
  }

  Output with(Value newValue) {
    return new Output(name, label, newValue);
  }
}
