package io.logshelf.catalog.text;

import java.util.HexFormat;

/** Makes users' text safe to print: it cannot drive a terminal, reorder a line or start one. */
public final class TerminalText {
  private static final int EXCERPT_LENGTH = 80;

  private TerminalText() {}

  /** The text on one line, with each control character shown as its escape. */
  public static String escape(String text) {
    int first = 0;
    while (first < text.length() && !isControl(text.charAt(first))) {
      first++;
    }
    if (first == text.length()) {
      return text;
    }
    StringBuilder safe = new StringBuilder(text.length() + 16).append(text, 0, first);
    for (int i = first; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> safe.append("\\n");
        case '\r' -> safe.append("\\r");
        case '\t' -> safe.append("\\t");
        default -> {
          if (!isControl(c)) {
            safe.append(c);
          } else if (c <= 0xFF) {
            safe.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
          } else {
            safe.append("\\u").append(HexFormat.of().toHexDigits(c));
          }
        }
      }
    }
    return safe.toString();
  }

  /** The start of the text, escaped, for a message or a log line. */
  public static String excerpt(String text) {
    return text.codePointCount(0, text.length()) <= EXCERPT_LENGTH
        ? escape(text)
        : escape(text.substring(0, text.offsetByCodePoints(0, EXCERPT_LENGTH))) + "...";
  }

  /** Whether it is a C0 or C1 control, a line or paragraph separator, or a direction override. */
  public static boolean isControl(char c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }
}
