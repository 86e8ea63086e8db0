package io.logshelf.cli.output;

import java.util.List;

/** A format that prints each row by itself. */
interface LineFormat {
  /** What precedes the first row. */
  String header(List<ResultColumn> columns);

  /** What precedes each column's value, and last what ends a row. */
  List<String> punctuation(List<ResultColumn> columns);

  String nullText();

  String value(ResultColumn.Kind kind, String text);

  /**
   * Printable ASCII without these, nor one of {@link #specialStarts} first, is its own {@link
   * #value}; text, within {@link #textQuote}.
   */
  String specialCharacters();

  String specialStarts();

  String textQuote();
}
