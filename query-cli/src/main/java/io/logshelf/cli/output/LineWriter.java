package io.logshelf.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints rows as they come. Most values need no escaping, and are copied without a second look. */
final class LineWriter implements ResultWriter {
  private final OutputBuffer out;
  private final LineFormat format;
  private final ResultColumn.Kind[] kinds;
  private final byte[][] punctuation;
  private final byte[] nullText;
  private final byte[] quote;

  /** The bytes that make a value the format's business: in it, and at its start. */
  private final boolean[] special = new boolean[256];

  private final boolean[] specialFirst = new boolean[256];

  LineWriter(OutputBuffer out, List<ResultColumn> columns, LineFormat format) {
    this.out = out;
    this.format = format;
    this.kinds = new ResultColumn.Kind[columns.size()];
    this.punctuation = new byte[columns.size() + 1][];
    List<String> marks = format.punctuation(columns);
    for (int i = 0; i < punctuation.length; i++) {
      punctuation[i] = marks.get(i).getBytes(UTF_8);
    }
    for (int i = 0; i < kinds.length; i++) {
      kinds[i] = columns.get(i).kind();
    }
    this.nullText = format.nullText().getBytes(UTF_8);
    this.quote = format.textQuote().getBytes(UTF_8);
    for (char c = 0; c < special.length; c++) {
      special[c] = c < ' ' || c > '~' || format.specialCharacters().indexOf(c) >= 0;
      specialFirst[c] = format.specialStarts().indexOf(c) >= 0;
    }
    out.write(format.header(columns));
  }

  @Override
  public void row(List<? extends @Nullable Object> values) {
    for (int i = 0; i < kinds.length; i++) {
      out.write(punctuation[i]);
      Object value = values.get(i);
      if (value == null) {
        out.write(nullText);
      } else {
        write(kinds[i], value.toString());
      }
    }
    out.write(punctuation[kinds.length]);
  }

  @Override
  public void flush() {
    out.flush();
  }

  @Override
  public void close() {
    out.flush();
  }

  private void write(ResultColumn.Kind kind, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    boolean irregular = bytes.length == 0 || specialFirst[bytes[0] & 0xFF];
    for (byte b : bytes) {
      irregular |= special[b & 0xFF];
    }
    if (irregular || (kind == ResultColumn.Kind.NUMBER && bytes[bytes.length - 1] > '9')) {
      out.write(format.value(kind, text));
    } else if (kind == ResultColumn.Kind.TEXT && quote.length > 0) {
      out.write(quote);
      out.write(bytes);
      out.write(quote);
    } else {
      out.write(bytes);
    }
  }
}
