package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.ColumnType;
import java.util.ArrayList;
import java.util.List;

/**
 * A function's call, with its arguments translated.
 *
 * @param suffix FILTER and OVER in DuckDB's SQL, or empty
 */
record Invocation(
    String name, List<Value> arguments, boolean distinct, String suffix, boolean windowed) {
  static Invocation of(String name, Value... arguments) {
    return new Invocation(name, List.of(arguments), false, "", false);
  }

  Value argument(int index) {
    return arguments.get(index);
  }

  int count() {
    return arguments.size();
  }

  Invocation with(List<Value> newArguments) {
    return new Invocation(name, newArguments, distinct, suffix, windowed);
  }

  Invocation named(String newName) {
    return new Invocation(newName, arguments, distinct, suffix, windowed);
  }

  /** The same, with every argument converted. */
  Invocation as(ColumnType type) {
    List<Value> converted = new ArrayList<>();
    for (Value argument : arguments) {
      converted.add(Casts.to(argument, type));
    }
    return with(converted);
  }

  /** Refuses fewer or more arguments. */
  Invocation taking(int min, int max) {
    if (count() < min || count() > max) {
      String range =
          min == max ? "" + min : max == Integer.MAX_VALUE ? min + " or more" : min + " to " + max;
      throw new Refusal(name + " takes " + range + " arguments, not " + count());
    }
    return this;
  }

  Invocation takingAtLeast(int min) {
    return taking(min, Integer.MAX_VALUE);
  }

  /** The text of an argument that has to be a string constant. */
  String constantText(int index) {
    String text = argument(index).constantText();
    if (text == null) {
      throw new Refusal("argument " + (index + 1) + " of " + name + " must be a string constant");
    }
    return text;
  }

  String fill(String template) {
    return Template.fill(template, arguments, distinct ? "DISTINCT " : "", suffix);
  }

  Value giving(ColumnType type, String template) {
    return Value.of(fill(template), type);
  }
}
