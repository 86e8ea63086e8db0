package io.logshelf.cli.output;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints rows as they come. */
final class LineWriter implements ResultWriter {
  private final OutputBuffer out;
  private final List<ResultColumn> columns;
  private final LineFormat format;
  private final List<String> punctuation;

  LineWriter(OutputBuffer out, List<ResultColumn> columns, LineFormat format) {
    this.out = out;
    this.columns = columns;
    this.format = format;
    this.punctuation = format.punctuation(columns);
    out.write(format.header(columns));
  }

  @Override
  public void row(List<? extends @Nullable Object> values) {
    for (int i = 0; i < columns.size(); i++) {
      Object value = values.get(i);
      out.write(punctuation.get(i));
      out.write(
          value == null
              ? format.nullText()
              : format.value(columns.get(i).kind(), value.toString()));
    }
    out.write(punctuation.get(columns.size()));
  }

  @Override
  public void flush() {
    out.flush();
  }

  @Override
  public void close() {
    out.flush();
  }
}
