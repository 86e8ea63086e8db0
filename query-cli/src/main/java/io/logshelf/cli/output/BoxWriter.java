package io.logshelf.cli.output;

import io.logshelf.catalog.text.TerminalText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code table}. The first rows decide the columns' widths, so that a result of any size streams; a
 * later, wider value sticks out and is never cut.
 */
final class BoxWriter implements ResultWriter {
  private static final int MEASURED_ROWS = 1000;

  /** One huge value must not pad every other row. */
  private static final int MAX_WIDTH = 200;

  private final OutputBuffer out;
  private final List<ResultColumn> columns;
  private final int[] widths;
  private final List<String[]> measured = new ArrayList<>();
  private boolean started;
  private boolean hasRows;

  BoxWriter(OutputBuffer out, List<ResultColumn> columns) {
    this.out = out;
    this.columns = columns;
    this.widths = new int[columns.size()];
    List<String> names = new ArrayList<>();
    for (ResultColumn column : columns) {
      names.add(column.name());
    }
    measure(cells(names));
  }

  @Override
  public void row(List<? extends @Nullable Object> values) {
    hasRows = true;
    if (started) {
      print(cells(values));
      return;
    }
    measure(cells(values));
    if (measured.size() > MEASURED_ROWS) {
      start();
    }
  }

  @Override
  public void flush() {
    start();
    out.flush();
  }

  @Override
  public void close() {
    start();
    if (hasRows) {
      printRule();
    }
    out.flush();
  }

  private String[] cells(List<? extends @Nullable Object> values) {
    String[] cells = new String[widths.length];
    for (int i = 0; i < cells.length; i++) {
      Object value = values.get(i);
      cells[i] = value == null ? "NULL" : TerminalText.escape(value.toString());
    }
    return cells;
  }

  private void measure(String[] cells) {
    for (int i = 0; i < cells.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(MAX_WIDTH, TextWidth.of(cells[i])));
    }
    measured.add(cells);
  }

  private void start() {
    if (started) {
      return;
    }
    started = true;
    printRule();
    print(measured.get(0));
    printRule();
    for (String[] cells : measured.subList(1, measured.size())) {
      print(cells);
    }
    measured.clear();
  }

  private void print(String[] cells) {
    StringBuilder line = new StringBuilder("|");
    for (int i = 0; i < cells.length; i++) {
      boolean number = columns.get(i).kind() == ResultColumn.Kind.NUMBER;
      line.append(' ')
          .append(
              number
                  ? TextWidth.alignRight(cells[i], widths[i])
                  : TextWidth.alignLeft(cells[i], widths[i]))
          .append(" |");
    }
    out.write(line.append('\n').toString());
  }

  private void printRule() {
    StringBuilder line = new StringBuilder("+");
    for (int width : widths) {
      line.append("-".repeat(width + 2)).append('+');
    }
    out.write(line.append('\n').toString());
  }
}
