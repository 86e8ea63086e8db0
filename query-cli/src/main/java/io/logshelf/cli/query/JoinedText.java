package io.logshelf.cli.query;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a row for printing. Each text costs a call into DuckDB's library, so one more column
 * holds all of them, with NUL between. A row that has a NUL of its own is fetched value by value.
 */
final class JoinedText {
  private static final int WORTHWHILE_COLUMNS = 3;

  private final ColumnType[] types;
  private final int[] joined;
  private final int[] separate;

  JoinedText(List<Column> columns) {
    types = columns.stream().map(Column::type).toArray(ColumnType[]::new);
    List<Integer> texts = new ArrayList<>();
    List<Integer> others = new ArrayList<>();
    for (int i = 0; i < types.length; i++) {
      // BINARY is decoded within TRY, which fails to guard an expression that appears twice.
      boolean text =
          !types[i].isInteger() && !types[i].isFloatingPoint() && types[i] != Simple.BINARY;
      (text ? texts : others).add(i);
    }
    if (texts.size() < WORTHWHILE_COLUMNS) {
      others.addAll(texts);
      texts.clear();
    }
    joined = texts.stream().mapToInt(Integer::intValue).toArray();
    separate = others.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Adds the joined column to a select list of the printed values. */
  void addTo(List<String> select) {
    if (joined.length > 0) {
      StringJoiner all = new StringJoiner(", chr(0), ", "concat(", ")");
      for (int column : joined) {
        all.add(select.get(column));
      }
      select.add(all.toString());
    }
  }

  /** Fills the values with the current row's, as Hive prints them. */
  void read(DuckResult row, @Nullable String[] values) {
    fetch(row, separate, values);
    if (joined.length == 0) {
      return;
    }
    String all = Objects.requireNonNull(row.text(types.length));
    int start = 0;
    for (int column : joined) {
      int separator = all.indexOf('\0', start);
      int end = separator < 0 ? all.length() : separator;
      values[column] = end == start && row.isNull(column) ? null : all.substring(start, end);
      start = end + 1;
    }
    if (start <= all.length()) {
      fetch(row, joined, values);
    }
  }

  private void fetch(DuckResult row, int[] columns, @Nullable String[] values) {
    for (int column : columns) {
      values[column] = Transfer.printed(row, column, types[column]);
    }
  }
}
