package io.logshelf.cli.inspect;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.output.OutputFormat;
import io.logshelf.cli.output.ResultColumn;
import io.logshelf.cli.output.ResultOutput;
import io.logshelf.cli.output.ResultWriter;
import io.logshelf.cli.query.SystemTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows about the catalog. A table writes counts and sizes for people; other formats are exact. */
public final class Listing {
  private final ResultOutput output;
  private final boolean forPeople;
  private String folder = "";

  public Listing(ResultOutput output) {
    this.output = output;
    this.forPeople = output.options().format() == OutputFormat.TABLE;
  }

  /** Makes a table leave this out at the start of a path. */
  public Listing relativeTo(String sharedFolder) {
    folder = sharedFolder;
    return this;
  }

  /** Chooses some columns of a system table's rows, for a table; other formats get them all. */
  public void print(SystemTable source, List<List<@Nullable Object>> rows, String... chosen) {
    List<Column> all = source.definition().columns();
    List<String> names = all.stream().map(Column::name).toList();
    List<Integer> indexes =
        (forPeople ? List.of(chosen) : names).stream().map(names::indexOf).toList();
    List<ResultColumn> columns = new ArrayList<>();
    for (int index : indexes) {
      String name = names.get(index);
      columns.add(
          all.get(index).type().isInteger() ? ResultColumn.number(name) : ResultColumn.text(name));
    }
    List<List<@Nullable Object>> picked = new ArrayList<>();
    for (List<@Nullable Object> row : rows) {
      List<@Nullable Object> values = new ArrayList<>();
      indexes.forEach(index -> values.add(row.get(index)));
      picked.add(values);
    }
    print(columns, picked);
  }

  /** A {@code Long} is a count, or a size if its column is {@code size_bytes}. */
  public void print(List<ResultColumn> columns, List<List<@Nullable Object>> rows) {
    if (!forPeople) {
      output.print(columns, rows);
      return;
    }
    List<ResultColumn> heading =
        columns.stream()
            .map(column -> new ResultColumn(heading(column.name()), column.kind()))
            .toList();
    try (ResultWriter writer = output.open(heading)) {
      for (List<@Nullable Object> row : rows) {
        List<String> cells = new ArrayList<>();
        for (ResultColumn column : columns) {
          cells.add(cell(column.name(), row.get(cells.size())));
        }
        writer.row(cells);
      }
    }
  }

  private static String heading(String column) {
    return column.equals("row_count")
        ? "rows"
        : column.replaceFirst("_(name|bytes)$", "").replace('_', ' ');
  }

  private String cell(String column, @Nullable Object value) {
    if (value instanceof Long number) {
      return column.equals("size_bytes") ? Quantities.size(number) : Quantities.count(number);
    }
    String text = value == null ? "-" : value.toString();
    if (column.equals("path") && text.startsWith(folder)) {
      return text.substring(folder.length());
    }
    boolean time = column.endsWith("_at") || column.endsWith("_ts");
    return time && text.contains(".") ? text.substring(0, text.indexOf('.')) : text;
  }
}
