package io.logshelf.cli.send;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.logshelf.writer.event.Limits;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The lines of a log file as their bytes, without blank lines, line ends or byte order marks. */
final class InputLines {
  private static final String GZIP = "\037\213";
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  /** How files start whose lines would be nonsense, and what to do about each. */
  private static final Map<String, String> NOT_LINES =
      Map.of(
          "\377\376", "it is UTF-16; convert it with 'iconv -f utf-16 -t utf-8'",
          "\376\377", "it is UTF-16; convert it with 'iconv -f utf-16 -t utf-8'",
          "PK\003\004", "it is a zip file; pipe it in from 'unzip -p'",
          "(\265/\375", "it is a zstd file; pipe it in from 'zstdcat'",
          "\3757zX", "it is an xz file; pipe it in from 'xzcat'",
          "BZh9", "it is a bzip2 file; pipe it in from 'bzcat'");

  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private int position;
  private int limit;
  private long number;
  private boolean started;

  /** The stream may be compressed with gzip. It stays the caller's to close. */
  InputLines(InputStream raw) throws IOException {
    PushbackInputStream peeked = new PushbackInputStream(raw, 4);
    byte[] first = peeked.readNBytes(4);
    peeked.unread(first);
    String start = new String(first, ISO_8859_1);
    for (Map.Entry<String, String> kind : NOT_LINES.entrySet()) {
      if (start.startsWith(kind.getKey())) {
        throw new IOException(kind.getValue());
      }
    }
    this.in =
        start.startsWith(GZIP) ? new GZIPInputStream(new Announcing(peeked), 1 << 16) : peeked;
  }

  /**
   * Java 17 reads the next member of a gzip file only if the stream says that bytes are waiting.
   */
  private static final class Announcing extends FilterInputStream {
    Announcing(InputStream in) {
      super(in);
    }

    @Override
    public int available() {
      return 1;
    }
  }

  /** That of the last line, from 1. */
  long number() {
    return number;
  }

  /**
   * The next line, or null at the end. One that is too long for a record is cut to just past it.
   */
  byte @Nullable [] next() throws IOException {
    while (readLine()) {
      byte[] bytes = line.toByteArray();
      // Files that were joined have a mark each.
      int start = Arrays.equals(bytes, 0, Math.min(3, bytes.length), BYTE_ORDER_MARK, 0, 3) ? 3 : 0;
      int end = bytes.length;
      while (end > start && bytes[end - 1] == '\r') {
        end--;
      }
      if (!isBlank(bytes, start, end)) {
        requireOneEventPerLine(end - start == 1 && (bytes[start] == '{' || bytes[start] == '['));
        return end - start == bytes.length ? bytes : Arrays.copyOfRange(bytes, start, end);
      }
    }
    return null;
  }

  private void requireOneEventPerLine(boolean onlyOpensJson) throws IOException {
    if (!started && onlyOpensJson) {
      throw new IOException(
          "its JSON is spread over lines; pipe it in from \"jq -c 'if type == \\\"array\\\" then .[] else . end'\"");
    }
    started = true;
  }

  private boolean readLine() throws IOException {
    line.reset();
    number++;
    while (true) {
      if (position == limit) {
        position = 0;
        limit = Math.max(0, in.read(buffer));
        if (limit == 0) {
          return line.size() > 0;
        }
      }
      int start = position;
      while (position < limit && buffer[position] != '\n') {
        position++;
      }
      line.write(buffer, start, Math.min(position - start, Limits.RECORD_BYTES + 8 - line.size()));
      if (position < limit) {
        position++;
        return true;
      }
    }
  }

  private static boolean isBlank(byte[] bytes, int start, int end) {
    for (int i = start; i < end; i++) {
      if (bytes[i] != ' ' && bytes[i] != '\t') {
        return false;
      }
    }
    return true;
  }
}
