package io.logshelf.writer.event;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Searches UTF-8, and puts U+FFFD in place of what is not Unicode, so that the rest is kept. */
final class Utf8 {
  private static final char REPLACEMENT = 0xFFFD;
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** An escaped backslash, an escaped pair or, as group 1, half of one. */
  private static final Pattern ESCAPES =
      Pattern.compile(
          "(?i)\\\\(?:\\\\|ud[89ab]\\p{XDigit}{2}\\\\ud[c-f]\\p{XDigit}{2}|(ud[89a-f]\\p{XDigit}{2}))");

  private Utf8() {}

  /** The same array, unless it needed repair. */
  static byte[] repair(byte[] bytes) {
    int from = 0;
    while (from + Long.BYTES <= bytes.length && isAscii(bytes, from)) {
      from += Long.BYTES;
    }
    int to = bytes.length;
    while (to >= Long.BYTES && to > from && isAscii(bytes, to - Long.BYTES)) {
      to -= Long.BYTES;
    }
    // Only what lies between the ASCII at both ends needs decoding.
    return to <= from || new String(bytes, from, to - from, UTF_8).indexOf(REPLACEMENT) < 0
        ? bytes
        : new String(bytes, UTF_8).getBytes(UTF_8);
  }

  /** A JSON escape can spell half a surrogate pair. */
  static String repair(String text) {
    int at = 0;
    while (at < text.length() && !Character.isSurrogate(text.charAt(at))) {
      at++;
    }
    if (at == text.length()) {
      return text;
    }
    StringBuilder whole = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            point ->
                whole.appendCodePoint(
                    Character.getType(point) == Character.SURROGATE ? REPLACEMENT : point));
    return whole.toString();
  }

  /** The JSON with no escape that spells half a pair. The same array, unless it had one. */
  static byte[] repairEscapes(byte[] json) {
    byte[] repaired = json;
    Matcher escape = ESCAPES.matcher(new String(json, ISO_8859_1));
    while (escape.find()) {
      if (escape.start(1) >= 0) {
        repaired = repaired == json ? json.clone() : repaired;
        System.arraycopy("fffd".getBytes(ISO_8859_1), 0, repaired, escape.start(1) + 1, 4);
      }
    }
    return repaired;
  }

  /** The index of the first from there on, or the length. It looks at eight bytes at a time. */
  static int nextQuoteOrBackslash(byte[] bytes, int from) {
    int at = from;
    for (; at + Long.BYTES <= bytes.length; at += Long.BYTES) {
      long word = (long) LONGS.get(bytes, at);
      long found = firstZero(word ^ ('"' * LOW_BITS)) | firstZero(word ^ ('\\' * LOW_BITS));
      if (found != 0) {
        return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
      }
    }
    while (at < bytes.length && bytes[at] != '"' && bytes[at] != '\\') {
      at++;
    }
    return at;
  }

  /** Has its lowest set bit in the word's lowest byte that is zero; is 0 if none is. */
  private static long firstZero(long word) {
    return (word - LOW_BITS) & ~word & HIGH_BITS;
  }

  /** Whether the eight bytes from there are. */
  private static boolean isAscii(byte[] bytes, int at) {
    return ((long) LONGS.get(bytes, at) & HIGH_BITS) == 0;
  }
}
