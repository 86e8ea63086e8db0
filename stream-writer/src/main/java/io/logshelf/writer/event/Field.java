package io.logshelf.writer.event;

import static java.nio.charset.StandardCharsets.UTF_8;

/** One value of an {@link Event}, which reuses it for the next. */
final class Field {
  enum Kind {
    TEXT,
    /** Fits a long. */
    INTEGER,
    /** Does not. */
    HUGE_INTEGER,
    FRACTION,
    BOOLEAN,
    /** An object or an array. */
    NESTED
  }

  private static final char[] NO_CHARS = {};
  private static final byte[] NO_BYTES = {};

  FieldName name;
  Kind kind = Kind.TEXT;

  /** Whether it lies inside another field, which holds it too. It is here only for its role. */
  boolean inner;

  /** Whether its text lies in {@link #bytes}, as UTF-8, and not in {@link #chars}. */
  boolean undecoded;

  char[] chars = NO_CHARS;
  byte[] bytes = NO_BYTES;
  int start;
  int length;

  /** Set for an integer and, as 0 or 1, a boolean. */
  long integer;

  /** Set for a fraction. */
  double fraction;

  Field(FieldName name) {
    this.name = name;
  }

  void release() {
    chars = NO_CHARS;
    bytes = NO_BYTES;
  }

  /** Makes its text lie in {@link #chars}. */
  Field decoded() {
    if (undecoded) {
      chars = text().toCharArray();
      start = 0;
      length = chars.length;
      undecoded = false;
    }
    return this;
  }

  String text() {
    return undecoded ? new String(bytes, start, length, UTF_8) : new String(chars, start, length);
  }
}
