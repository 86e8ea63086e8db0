package io.logshelf.writer.event;

/** A place in some characters, for the parsers of times and of syslog. */
final class TextCursor {
  /** What {@link #peek} gives at the end. It is no character of any text. */
  static final char END = 0xFFFF;

  private char[] chars = {};
  private int end;
  int at;

  void reset(char[] text, int start, int length) {
    chars = text;
    at = start;
    end = start + length;
  }

  char[] chars() {
    return chars;
  }

  int left() {
    return end - at;
  }

  char peek() {
    return peek(0);
  }

  char peek(int ahead) {
    return ahead < left() ? chars[at + ahead] : END;
  }

  boolean take(char expected) {
    if (at < end && chars[at] == expected) {
      at++;
      return true;
    }
    return false;
  }

  /** Takes a word of lower-case ASCII letters, written in any case. */
  boolean takeWord(String word) {
    for (int i = 0; i < word.length(); i++) {
      if ((peek(i) | 0x20) != word.charAt(i)) {
        return false;
      }
    }
    at += word.length();
    return true;
  }

  void skipSpaces() {
    while (peek() == ' ') {
      at++;
    }
  }

  /** How many digits follow. */
  int digitsAhead() {
    int count = 0;
    while (isDigit(peek(count))) {
      count++;
    }
    return count;
  }

  /** Takes up to {@code most} digits. Gives -1 if there are fewer than {@code least}. */
  int number(int least, int most) {
    int start = at;
    int value = 0;
    while (at < end && at - start < most && isDigit(chars[at])) {
      value = 10 * value + chars[at++] - '0';
    }
    return at - start < least ? -1 : value;
  }

  /** Takes all the digits that follow, and appends them to the value, cut or padded with zeros. */
  long appendDigits(long value, int places) {
    long longer = value;
    for (int place = 0; place < places; place++) {
      longer = 10 * longer + (isDigit(peek()) ? chars[at++] - '0' : 0);
    }
    at += digitsAhead();
    return longer;
  }

  /** Takes all up to the next space. */
  String token() {
    int start = at;
    while (at < end && chars[at] != ' ') {
      at++;
    }
    return since(start);
  }

  String since(int start) {
    return new String(chars, start, at - start);
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
