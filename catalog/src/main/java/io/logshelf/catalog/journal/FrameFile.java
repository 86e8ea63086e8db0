package io.logshelf.catalog.journal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.storage.Location;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * The file of an entry or a snapshot, open for reading: a signature, the format version, and a zlib
 * stream of frames that ends with an empty one. Each frame has its own checksum, so a reader never
 * sees a damaged one, and need not read past the header.
 */
final class FrameFile implements AutoCloseable {
  private static final int FORMAT_VERSION = 1;
  private static final byte[] SIGNATURE = "logshelf".getBytes(US_ASCII);

  private final Location location;
  private final InputStream raw;
  private final DataInputStream frames;

  FrameFile(Location location, InputStream raw) {
    this.location = location;
    this.raw = raw;
    this.frames = new DataInputStream(new InflaterInputStream(raw));
  }

  /** A whole file, whose frames after the header the body hands to its argument. */
  static byte[] encode(Header header, Consumer<Consumer<byte[]>> body) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(SIGNATURE);
    new DataOutputStream(file).writeInt(FORMAT_VERSION);
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (DataOutputStream out = new DataOutputStream(new DeflaterOutputStream(file, deflater))) {
      write(out, header.encode());
      body.accept(frame -> write(out, frame));
      write(out, new byte[0]);
    } finally {
      deflater.end();
    }
    return file.toByteArray();
  }

  private static void write(DataOutputStream out, byte[] frame) {
    try {
      out.writeInt(frame.length);
      out.writeInt(checksum(frame));
      out.write(frame);
    } catch (IOException notInMemory) {
      throw new UncheckedIOException(notInMemory);
    }
  }

  /** Reads the start of the file, which must be that of the version that its name gives. */
  Header header(long version) throws IOException {
    byte[] start = raw.readNBytes(SIGNATURE.length + Integer.BYTES);
    if (start.length < SIGNATURE.length + Integer.BYTES
        || !Arrays.equals(start, 0, SIGNATURE.length, SIGNATURE, 0, SIGNATURE.length)) {
      throw new DamagedJournalException(location, "does not start as a journal file does");
    }
    int format = ByteBuffer.wrap(start).getInt(SIGNATURE.length);
    if (format > FORMAT_VERSION) {
      throw new LogshelfException(
          "%s has format version %d, and this logshelf reads up to version %d. Upgrade logshelf to use this warehouse"
              .formatted(location, format, FORMAT_VERSION));
    }
    byte[] frame = format < 1 ? null : next();
    if (frame == null) {
      throw new DamagedJournalException(location, "has no valid header");
    }
    Header header = Header.decode(frame);
    if (header.summary().version() != version) {
      throw new DamagedJournalException(location, "holds version " + header.summary().version());
    }
    return header;
  }

  /** Reads the frames after the header. */
  void forEachFrame(Consumer<byte[]> visitor) throws IOException {
    for (byte[] frame = next(); frame != null; frame = next()) {
      visitor.accept(frame);
    }
  }

  private byte @Nullable [] next() throws IOException {
    try {
      int length = frames.readInt();
      int expected = frames.readInt();
      byte[] frame = frames.readNBytes(Math.max(0, length));
      // Reading past the last frame checks the stream's own checksum.
      if (frame.length == length
          && checksum(frame) == expected
          && (length > 0 || frames.read() < 0)) {
        return length > 0 ? frame : null;
      }
    } catch (EOFException cut) {
      throw new DamagedJournalException(location, "is cut short");
    } catch (ZipException changed) {
      // As below.
    }
    throw new DamagedJournalException(location, "fails its checksum");
  }

  private static int checksum(byte[] frame) {
    CRC32C checksum = new CRC32C();
    checksum.update(frame);
    return (int) checksum.getValue();
  }

  @Override
  public void close() throws IOException {
    frames.close();
  }
}
