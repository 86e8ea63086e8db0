package io.logshelf.writer.file;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.logshelf.catalog.LogshelfException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The lines of a text file. As in Hadoop, LF, CRLF and CR end one, and a UTF-8 BOM is dropped. */
final class TextLines implements Lines {
  private static final int MAX_LINE_MEGABYTES = 64;
  private static final int BUFFER_BYTES = 32 << 10;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final InputStream in;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final Bytes line = new Bytes();
  private int position;
  private int limit;
  private boolean atStart = true;
  private boolean afterCarriageReturn;

  private TextLines(InputStream in) {
    this.in = in;
  }

  static TextLines open(Path file) throws IOException {
    FileKind kind = FileKind.of(file);
    InputStream in = Files.newInputStream(file);
    try {
      return new TextLines(
          switch (kind) {
            case GZIP -> new GZIPInputStream(in, BUFFER_BYTES);
            case ZSTD -> new ZstdInputStreamNoFinalizer(in);
            default -> in;
          });
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  static boolean startsWithByteOrderMark(byte[] bytes, int length) {
    return length >= 3 && Arrays.equals(bytes, 0, 3, BYTE_ORDER_MARK, 0, 3);
  }

  @Override
  public byte @Nullable [] next() throws IOException {
    line.clear();
    while (position < limit || fill()) {
      if (afterCarriageReturn && buffer[position] == '\n') {
        position++;
      }
      int start = position;
      while (position < limit && buffer[position] != '\n' && buffer[position] != '\r') {
        position++;
      }
      line.write(buffer, start, position - start);
      afterCarriageReturn = position < limit && buffer[position] == '\r';
      if (line.size() > MAX_LINE_MEGABYTES << 20) {
        throw new LogshelfException("it has a line of more than " + MAX_LINE_MEGABYTES + " MB");
      }
      if (position < limit) {
        position++;
        return Arrays.copyOf(line.array(), line.size());
      }
    }
    return line.size() == 0 ? null : Arrays.copyOf(line.array(), line.size());
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean fill() throws IOException {
    limit = in.readNBytes(buffer, 0, buffer.length);
    position = atStart && startsWithByteOrderMark(buffer, limit) ? BYTE_ORDER_MARK.length : 0;
    atStart = false;
    return position < limit;
  }
}
