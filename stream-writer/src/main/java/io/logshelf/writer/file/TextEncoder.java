package io.logshelf.writer.file;

import io.logshelf.catalog.table.Table;
import java.io.IOException;

/** Writes TEXTFILE. */
final class TextEncoder extends DelimitedEncoder {
  private final FileOutput output;

  TextEncoder(Table table, FileOutput output) {
    super(table);
    this.output = output;
  }

  @Override
  public String extension() {
    return "txt";
  }

  @Override
  void beginContainer() {}

  @Override
  void writeLine(Bytes line) throws IOException {
    output.write(line);
    output.write('\n');
  }
}
