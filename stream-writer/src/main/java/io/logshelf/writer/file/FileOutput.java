package io.logshelf.writer.file;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** Writes one file after another through the same buffer, and keeps their size and checksum. */
final class FileOutput extends OutputStream {
  private static final int BUFFER_BYTES = 128 << 10;

  private final Bytes buffer = new Bytes();
  private final CRC32C checksum = new CRC32C();
  private OutputStream file = OutputStream.nullOutputStream();
  private long flushedBytes;

  void open(Path path) throws IOException {
    buffer.clear();
    checksum.reset();
    flushedBytes = 0;
    file = new FileOutputStream(path.toFile());
  }

  long position() {
    return flushedBytes + buffer.size();
  }

  /** Of what has been drained. */
  long crc32c() {
    return checksum.getValue();
  }

  @Override
  public void write(int value) {
    buffer.write(value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (buffer.size() + length > BUFFER_BYTES) {
      drain();
    }
    if (length > BUFFER_BYTES) {
      pass(bytes, offset, length);
    } else {
      buffer.write(bytes, offset, length);
    }
  }

  void write(Bytes bytes) throws IOException {
    write(bytes.array(), 0, bytes.size());
  }

  /** Empties the buffer into the file. {@link #flush} does not: Thrift calls it for every page. */
  void drain() throws IOException {
    pass(buffer.array(), 0, buffer.size());
    buffer.clear();
  }

  /** Closes the current file without draining. */
  @Override
  public void close() throws IOException {
    file.close();
  }

  private void pass(byte[] bytes, int offset, int length) throws IOException {
    checksum.update(bytes, offset, length);
    file.write(bytes, offset, length);
    flushedBytes += length;
  }
}
