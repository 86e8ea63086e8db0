package io.logshelf.cli.output;

import io.logshelf.catalog.LogshelfException;

/** A format, with the delimiter and header that apply to {@code tsv} and {@code csv}. */
public record OutputOptions(OutputFormat format, char delimiter, boolean header) {
  public OutputOptions {
    if (delimiter == '"' || delimiter == '\n' || delimiter == '\r') {
      throw new LogshelfException("The output delimiter cannot be a double quote or a line break");
    }
  }

  /** The format's usual delimiter and header. */
  public static OutputOptions of(OutputFormat format) {
    return format == OutputFormat.CSV
        ? new OutputOptions(format, ',', true)
        : new OutputOptions(format, '\t', false);
  }

  public OutputOptions withDelimiter(char newDelimiter) {
    return new OutputOptions(format, newDelimiter, header);
  }

  public OutputOptions withHeader() {
    return new OutputOptions(format, delimiter, true);
  }
}
