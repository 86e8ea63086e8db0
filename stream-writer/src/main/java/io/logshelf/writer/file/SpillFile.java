package io.logshelf.writer.file;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Rows that outgrew memory, as sorted runs in one scratch file. */
final class SpillFile implements Closeable {
  private static final int BLOCK_BYTES = 32 << 10;
  private static final int ROW_HEADER_BYTES = 2 * Integer.BYTES;

  private final FileChannel channel;
  private final List<Run> runs = new ArrayList<>();
  private long sizeBytes;

  SpillFile(Path folder) throws IOException {
    channel = openNameless(folder);
  }

  /** A new file that has no name once it is open, so that not even a kill leaves it behind. */
  static FileChannel openNameless(Path folder) throws IOException {
    Path file = Files.createTempFile(Files.createDirectories(folder), "spill", null);
    return FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE);
  }

  long sizeBytes() {
    return sizeBytes;
  }

  void addRun(RowCursor rows) throws IOException {
    long start = sizeBytes;
    Bytes block = new Bytes();
    while (rows.next()) {
      block.writeInt(rows.group);
      block.writeInt(rows.to - rows.from);
      block.write(rows.array, rows.from, rows.to - rows.from);
      if (block.size() >= 4 * BLOCK_BYTES) {
        append(block);
      }
    }
    append(block);
    runs.add(new Run(start, sizeBytes));
  }

  /** All runs, merged. Can be called once. */
  RowCursor merge(RowOrder order) throws IOException {
    PriorityQueue<Run> waiting =
        new PriorityQueue<>(
            Comparator.<Run>comparingInt(run -> run.group)
                .thenComparing(order)
                .thenComparingLong(run -> run.end));
    for (Run run : runs) {
      if (run.next()) {
        waiting.add(run);
      }
    }
    return new RowCursor() {
      private @Nullable Run current;

      @Override
      boolean next() throws IOException {
        if (current == null || !current.next()) {
          current = waiting.poll();
        } else if (current.group != group || order.sorts()) {
          waiting.add(current);
          current = waiting.poll();
        }
        if (current == null) {
          return false;
        }
        group = current.group;
        array = current.array;
        from = current.from;
        to = current.to;
        return true;
      }
    };
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private void append(Bytes block) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(block.array(), 0, block.size());
    while (buffer.hasRemaining()) {
      sizeBytes += channel.write(buffer, sizeBytes);
    }
    block.clear();
  }

  private final class Run extends RowCursor {
    private final long end;
    private long position;
    private int filled;

    Run(long start, long end) {
      this.position = start;
      this.end = end;
    }

    @Override
    boolean next() throws IOException {
      if (to == filled && position == end) {
        return false;
      }
      fill(ROW_HEADER_BYTES);
      group = Bytes.intAt(array, to);
      int length = Bytes.intAt(array, to + Integer.BYTES);
      fill(ROW_HEADER_BYTES + length);
      from = to + ROW_HEADER_BYTES;
      to = from + length;
      return true;
    }

    /** Reads on until that many bytes follow the current row. */
    private void fill(int neededBytes) throws IOException {
      if (filled - to >= neededBytes) {
        return;
      }
      int capacity = Math.max(neededBytes, BLOCK_BYTES);
      byte[] target = array.length == capacity ? array : new byte[capacity];
      filled -= to;
      System.arraycopy(array, to, target, 0, filled);
      array = target;
      to = 0;
      while (filled < neededBytes) {
        int wanted = (int) Math.min(capacity - filled, end - position);
        int read = channel.read(ByteBuffer.wrap(array, filled, wanted), position);
        if (read <= 0) {
          throw new EOFException("A scratch file was cut short");
        }
        position += read;
        filled += read;
      }
    }
  }
}
