package io.logshelf.catalog.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what {@link Encoder} wrote. Checksums guard the bytes before they get here. */
public final class Decoder {
  private final byte[] bytes;
  private int position;

  public Decoder(byte[] bytes) {
    this.bytes = bytes;
  }

  public long number() {
    long zigzag = 0;
    int shift = 0;
    byte next;
    do {
      next = bytes[position++];
      zigzag |= (next & 0x7FL) << shift;
      shift += 7;
    } while (next < 0);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  public int smallNumber() {
    return Math.toIntExact(number());
  }

  public boolean flag() {
    return number() != 0;
  }

  public String text() {
    int length = smallNumber();
    position += length;
    return new String(bytes, position - length, length, UTF_8);
  }

  public UUID id() {
    return new UUID(number(), number());
  }

  public Instant time() {
    return Instant.ofEpochSecond(number(), number());
  }

  public <T> @Nullable T optional(Function<Decoder, T> reader) {
    return flag() ? reader.apply(this) : null;
  }

  public <T> List<T> list(Function<Decoder, T> reader) {
    List<T> values = new ArrayList<>();
    for (long left = number(); left > 0; left--) {
      values.add(reader.apply(this));
    }
    return values;
  }

  public Map<String, String> properties() {
    Map<String, String> values = new HashMap<>();
    for (long left = number(); left > 0; left--) {
      values.put(text(), text());
    }
    return values;
  }

  boolean hasMore() {
    return position < bytes.length;
  }
}
