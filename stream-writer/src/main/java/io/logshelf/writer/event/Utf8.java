package io.logshelf.writer.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Puts U+FFFD in place of what is not Unicode, so that the rest of an event is kept. */
final class Utf8 {
  private static final char REPLACEMENT = 0xFFFD;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private Utf8() {}

  /** The same array, unless it needed repair. */
  static byte[] repair(byte[] bytes) {
    if (isAscii(bytes)) {
      return bytes;
    }
    String text = new String(bytes, UTF_8);
    return text.indexOf(REPLACEMENT) < 0 ? bytes : text.getBytes(UTF_8);
  }

  /** A JSON escape can spell half a surrogate pair. */
  static String repair(String text) {
    StringBuilder whole = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            point ->
                whole.appendCodePoint(
                    Character.getType(point) == Character.SURROGATE ? REPLACEMENT : point));
    return whole.toString();
  }

  private static boolean isAscii(byte[] bytes) {
    long seen = 0;
    int at = 0;
    for (; at + Long.BYTES <= bytes.length; at += Long.BYTES) {
      seen |= (long) LONGS.get(bytes, at);
    }
    for (; at < bytes.length; at++) {
      seen |= bytes[at];
    }
    return (seen & HIGH_BITS) == 0;
  }
}
