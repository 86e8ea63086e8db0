package io.logshelf.catalog.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Writes the primitives of the stored format, which {@link Decoder} reads. */
public final class Encoder {
  private byte[] bytes = new byte[256];
  private int size;

  /** A zigzag varint. */
  public Encoder number(long value) {
    reserve(10);
    long rest = (value << 1) ^ (value >> 63);
    while ((rest & ~0x7FL) != 0) {
      bytes[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[size++] = (byte) rest;
    return this;
  }

  public Encoder flag(boolean value) {
    return number(value ? 1 : 0);
  }

  public Encoder text(String value) {
    byte[] utf8 = value.getBytes(UTF_8);
    number(utf8.length).reserve(utf8.length);
    System.arraycopy(utf8, 0, bytes, size, utf8.length);
    size += utf8.length;
    return this;
  }

  public Encoder id(UUID value) {
    return number(value.getMostSignificantBits()).number(value.getLeastSignificantBits());
  }

  public Encoder time(Instant value) {
    return number(value.getEpochSecond()).number(value.getNano());
  }

  public <T> Encoder optional(@Nullable T value, BiConsumer<Encoder, T> writer) {
    flag(value != null);
    if (value != null) {
      writer.accept(this, value);
    }
    return this;
  }

  public <T> Encoder list(Collection<T> values, BiConsumer<Encoder, T> writer) {
    number(values.size());
    for (T value : values) {
      writer.accept(this, value);
    }
    return this;
  }

  public Encoder properties(Map<String, String> values) {
    return list(values.entrySet(), (out, each) -> out.text(each.getKey()).text(each.getValue()));
  }

  int size() {
    return size;
  }

  /** What was written; the encoder then starts afresh. */
  public byte[] take() {
    byte[] written = Arrays.copyOf(bytes, size);
    size = 0;
    return written;
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length));
    }
  }
}
