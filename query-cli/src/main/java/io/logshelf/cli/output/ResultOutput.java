package io.logshelf.cli.output;

import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where results go, and in which format. No value can drive a terminal or break a row. */
public record ResultOutput(OutputStream stream, OutputOptions options) {
  public ResultWriter open(List<ResultColumn> columns) {
    OutputBuffer out = new OutputBuffer(stream);
    return switch (options.format()) {
      case TABLE -> new BoxWriter(out, columns);
      case TSV, CSV -> new LineWriter(out, columns, new DelimitedFormat(options));
      case JSONL -> new LineWriter(out, columns, new JsonFormat());
    };
  }

  /** Prints a whole result. */
  public void print(
      List<ResultColumn> columns, Iterable<? extends List<? extends @Nullable Object>> rows) {
    try (ResultWriter writer = open(columns)) {
      for (List<? extends @Nullable Object> row : rows) {
        writer.row(row);
      }
    }
  }

  /** Prints a result of one text column. */
  public void printLines(String columnName, Iterable<String> lines) {
    try (ResultWriter writer = open(List.of(ResultColumn.text(columnName)))) {
      for (String line : lines) {
        writer.values(line);
      }
    }
  }
}
