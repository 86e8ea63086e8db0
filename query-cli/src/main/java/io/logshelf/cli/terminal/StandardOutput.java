package io.logshelf.cli.terminal;

import io.logshelf.catalog.LogshelfException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output that, unlike {@link System#out}, does not hide a failed write. */
final class StandardOutput extends OutputStream {
  private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      if (Descriptor.OUTPUT.isPipe()) {
        throw new OutputClosedException(e);
      }
      throw new LogshelfException("Cannot write to standard output: " + e.getMessage(), e);
    }
  }
}
