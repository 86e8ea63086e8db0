package io.logshelf.writer.file;

import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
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
    open(new FileOutputStream(path.toFile()));
  }

  void open(OutputStream target) {
    buffer.clear();
    checksum.reset();
    flushedBytes = 0;
    file = target;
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

  /** Copies that part of another file. */
  void write(FileChannel source, long start, long sizeBytes) throws IOException {
    for (long at = start, end = start + sizeBytes; at < end; ) {
      drain();
      int room = (int) Math.min(BUFFER_BYTES, end - at);
      int read = source.read(ByteBuffer.wrap(buffer.reserve(room), 0, room), at);
      if (read <= 0) {
        throw new EOFException("A scratch file was cut short");
      }
      buffer.resize(read);
      at += read;
    }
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
