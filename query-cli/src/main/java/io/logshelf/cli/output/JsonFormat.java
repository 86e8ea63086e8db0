package io.logshelf.cli.output;

import io.logshelf.catalog.text.TerminalText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** {@code jsonl}. Beyond what JSON demands, it escapes whatever could drive a terminal. */
final class JsonFormat implements LineFormat {
  @Override
  public String header(List<ResultColumn> columns) {
    return "";
  }

  @Override
  public List<String> punctuation(List<ResultColumn> columns) {
    List<String> marks = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    for (ResultColumn column : columns) {
      // A parser would keep only one of two values under the same key.
      String key = column.name();
      for (int copy = 1; !keys.add(key); copy++) {
        key = column.name() + "_" + copy;
      }
      marks.add((marks.isEmpty() ? "{" : ",") + string(key) + ":");
    }
    marks.add("}\n");
    return marks;
  }

  @Override
  public String nullText() {
    return "null";
  }

  @Override
  public String value(ResultColumn.Kind kind, String text) {
    return switch (kind) {
      case TEXT -> string(text);
      // JSON has no NaN or Infinity.
      case NUMBER -> Character.isDigit(text.charAt(text.length() - 1)) ? text : string(text);
      case JSON -> escapeControls(text);
    };
  }

  @Override
  public String specialCharacters() {
    return "\"\\";
  }

  @Override
  public String specialStarts() {
    return "";
  }

  @Override
  public String textQuote() {
    return "\"";
  }

  private static String string(String text) {
    return '"' + escapeControls(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  private static String escapeControls(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || c == '\r' || c == '\t') {
        safe.append(TerminalText.escape(String.valueOf(c)));
      } else if (TerminalText.isControl(c)) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }
}
