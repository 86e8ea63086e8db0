package io.logshelf.writer.file;

import io.logshelf.catalog.LogshelfException;

/** A value does not fit its type or its table's format. Other rows can still be written. */
public final class UnfitValueException extends LogshelfException {
  private static final long serialVersionUID = 1L;
  private static final int SHOWN_CHARACTERS = 60;

  UnfitValueException(String message) {
    super(message);
  }

  /** The same, with the place of the value in front. */
  UnfitValueException at(String place) {
    return new UnfitValueException(place + ": " + getMessage());
  }

  /** A value's start, in quotes. */
  static String quoted(Object value) {
    String text = value.toString();
    return text.codePointCount(0, text.length()) <= SHOWN_CHARACTERS
        ? "'" + text + "'"
        : "'" + text.substring(0, text.offsetByCodePoints(0, SHOWN_CHARACTERS)) + "...'";
  }
}
