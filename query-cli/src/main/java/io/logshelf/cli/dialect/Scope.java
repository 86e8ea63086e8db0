package io.logshelf.cli.dialect;

import io.logshelf.catalog.text.TerminalText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a FROM clause gives, and through its parent those of the queries around it.
 *
 * @param parent null for the outermost query
 */
record Scope(List<Scope.Entry> entries, @Nullable Scope parent) {
  private static final int LISTED_NAMES = 40;

  /** Whether a column can be named without its table, and whether {@code *} has it. */
  enum Reach {
    EVERYWHERE,
    BY_NAME,
    THROUGH_TABLE
  }

  /**
   * A column.
   *
   * @param qualifier the table's alias, or its database and name
   * @param scan the table that has to be told that the column is used
   */
  record Entry(List<String> qualifier, String name, Value value, Reach reach, @Nullable Scan scan) {
    Value use() {
      if (scan != null) {
        scan.use(name);
      }
      return value;
    }

    Entry with(Reach newReach) {
      return new Entry(qualifier, name, value, newReach, scan);
    }

    boolean belongsTo(List<String> table) {
      int skipped = qualifier.size() - table.size();
      return skipped >= 0 && qualifier.subList(skipped, qualifier.size()).equals(table);
    }
  }

  /** The column or struct field of that name, or null if there is none. */
  @Nullable Value find(List<String> parts) {
    for (int column = Math.min(2, parts.size() - 1); column >= 0; column--) {
      Entry entry = entry(parts.subList(0, column), parts.get(column));
      // In a.b, a column a that has no fields does not hide the table a of an outer query.
      if (entry != null && column < parts.size() - 1 && !entry.value().is(SqlType.Kind.NESTED)) {
        Value outer = parent == null ? null : parent.find(parts);
        if (outer != null) {
          return outer;
        }
      }
      if (entry != null) {
        Value value = entry.use();
        for (String field : parts.subList(column + 1, parts.size())) {
          value = NestedFunctions.field(value, field);
        }
        return value;
      }
    }
    return parent == null ? null : parent.find(parts);
  }

  @Nullable Entry entry(List<String> table, String name) {
    Entry found = null;
    for (Entry entry : entries) {
      boolean reached =
          table.isEmpty() ? entry.reach() != Reach.THROUGH_TABLE : entry.belongsTo(table);
      if (reached && entry.name().equals(name)) {
        if (found != null) {
          throw new Refusal(
              "column " + name + " is ambiguous; put its table's name or alias before it");
        }
        found = entry;
      }
    }
    return found;
  }

  /** What {@code *} or {@code table.*} stands for. */
  List<Output> all(List<String> table) {
    List<Output> columns = new ArrayList<>();
    for (Entry entry : entries) {
      boolean reached =
          table.isEmpty()
              ? entry.reach() == Reach.EVERYWHERE
              : entry.reach() != Reach.BY_NAME && entry.belongsTo(table);
      if (reached) {
        columns.add(Output.named(entry.name(), entry.use()));
      }
    }
    if (columns.isEmpty()) {
      throw new Refusal(
          table.isEmpty()
              ? "* needs a FROM clause"
              : "FROM has no table " + String.join(".", table));
    }
    return columns;
  }

  Refusal unknown(List<String> parts) {
    Set<String> names = new LinkedHashSet<>();
    for (Entry entry : entries) {
      if (entry.reach() != Reach.BY_NAME) {
        String table =
            entry.qualifier().isEmpty()
                ? ""
                : entry.qualifier().get(entry.qualifier().size() - 1) + ".";
        names.add((parts.size() > 1 ? table : "") + entry.name());
      }
    }
    String name = String.join(".", parts);
    if (entry(List.of(), name) != null) {
      return new Refusal("the column " + name + " has a dot in its name; write `" + name + "`");
    }
    return new Refusal(
        "there is no column "
            + TerminalText.escape(name)
            + Suggestions.among(names, name, "columns", LISTED_NAMES));
  }
}
