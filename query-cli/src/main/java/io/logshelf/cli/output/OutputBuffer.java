package io.logshelf.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** A buffer without the locks of {@link java.io.BufferedOutputStream}, which cost as much as it. */
final class OutputBuffer {
  private final OutputStream stream;
  private final byte[] buffer = new byte[1 << 16];
  private int size;

  OutputBuffer(OutputStream stream) {
    this.stream = stream;
  }

  void write(String text) {
    write(text.getBytes(UTF_8));
  }

  void write(byte[] bytes) {
    if (bytes.length == 1 && size < buffer.length) {
      buffer[size++] = bytes[0];
      return;
    }
    int next = 0;
    while (next < bytes.length) {
      if (size == buffer.length) {
        flush();
      }
      int length = Math.min(bytes.length - next, buffer.length - size);
      System.arraycopy(bytes, next, buffer, size, length);
      size += length;
      next += length;
    }
  }

  void flush() {
    int length = size;
    size = 0;
    try {
      if (length > 0) {
        stream.write(buffer, 0, length);
        stream.flush();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
