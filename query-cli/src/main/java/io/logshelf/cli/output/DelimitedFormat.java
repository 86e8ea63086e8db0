package io.logshelf.cli.output;

import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.output.ResultColumn.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * {@code tsv} and {@code csv}. Between tabs, a value needs no more than its control characters
 * escaped. Any other delimiter needs CSV's quotes, and makes a file that spreadsheets open.
 */
final class DelimitedFormat implements LineFormat {
  private static final String FORMULA_STARTS = "=+-@\t\r\n";

  private final OutputOptions options;
  private final boolean csv;
  private final boolean quotes;
  private final String specialCharacters;

  DelimitedFormat(OutputOptions options) {
    this.options = options;
    this.csv = options.format() == OutputFormat.CSV;
    this.quotes = csv || options.delimiter() != '\t';
    this.specialCharacters = quotes ? "\"" + options.delimiter() : "";
  }

  @Override
  public String header(List<ResultColumn> columns) {
    if (!options.header()) {
      return "";
    }
    StringJoiner names = new StringJoiner(String.valueOf(options.delimiter()), "", "\n");
    for (ResultColumn column : columns) {
      names.add(value(Kind.TEXT, column.name()));
    }
    return names.toString();
  }

  @Override
  public List<String> punctuation(List<ResultColumn> columns) {
    List<String> marks = new ArrayList<>(List.of(""));
    for (int i = 1; i < columns.size(); i++) {
      marks.add(String.valueOf(options.delimiter()));
    }
    marks.add("\n");
    return marks;
  }

  @Override
  public String nullText() {
    return csv ? "" : "NULL";
  }

  @Override
  public String value(Kind kind, String text) {
    if (!quotes) {
      return TerminalText.escape(text);
    }
    String safe = csv ? escapeWithinLines(text) : TerminalText.escape(text);
    if (kind == Kind.TEXT && isFormula(text)) {
      safe = "'" + safe;
    }
    boolean quoted =
        (csv && safe.isEmpty())
            || safe.indexOf(options.delimiter()) >= 0
            || safe.indexOf('"') >= 0
            || safe.indexOf('\n') >= 0;
    return quoted ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
  }

  @Override
  public String specialCharacters() {
    return specialCharacters;
  }

  @Override
  public String specialStarts() {
    return quotes ? FORMULA_STARTS : "";
  }

  @Override
  public String textQuote() {
    return "";
  }

  private static boolean isFormula(String text) {
    return !text.isEmpty()
        && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0
        && !Patterns.SIGN_OR_NUMBER.matcher(text).matches();
  }

  /** CSV can hold line breaks and tabs, and they do a terminal no harm. */
  private static String escapeWithinLines(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || c == '\t' || (c == '\r' && text.startsWith("\n", i + 1))) {
        safe.append(TerminalText.escape(text.substring(start, i))).append(c);
        start = i + 1;
      }
    }
    return safe.append(TerminalText.escape(text.substring(start))).toString();
  }

  /** A class of its own, so that only output with such text pays for compiling this. */
  private static final class Patterns {
    static final Pattern SIGN_OR_NUMBER = Pattern.compile("[+-](\\d+(\\.\\d+)?)?");
  }
}
