package io.logshelf.writer.file;

import io.logshelf.catalog.LogshelfException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BufferedFSInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** The values of a SequenceFile, compressed or not. As in Hive, its keys are ignored. */
final class SequenceLines implements Lines {
  private static final int BUFFER_BYTES = 64 << 10;

  private final SequenceFile.Reader reader;
  private final Writable key;
  private final BinaryComparable value;

  private SequenceLines(SequenceFile.Reader reader, Configuration configuration) {
    this.reader = reader;
    key = (Writable) ReflectionUtils.newInstance(reader.getKeyClass(), configuration);
    if (reader.getValueClassName().equals(Text.class.getName())) {
      value = new Text();
    } else if (reader.getValueClassName().equals(BytesWritable.class.getName())) {
      value = new BytesWritable();
    } else {
      throw new LogshelfException(
          "its values are %s, and a delimited table needs Text"
              .formatted(reader.getValueClassName()));
    }
  }

  static Lines open(Path file) throws IOException {
    FileChannel channel = FileChannel.open(file);
    try {
      Configuration configuration = new Configuration(false);
      FSDataInputStream in =
          new FSDataInputStream(new BufferedFSInputStream(new ChannelInput(channel), BUFFER_BYTES));
      return new SequenceLines(
          new SequenceFile.Reader(
              configuration,
              SequenceFile.Reader.stream(in),
              SequenceFile.Reader.length(channel.size())),
          configuration);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  @Override
  public byte @Nullable [] next() throws IOException {
    return reader.next(key, (Writable) value)
        ? Arrays.copyOf(value.getBytes(), value.getLength())
        : null;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  /** Hadoop's own local file system would start its login machinery, and trip over colons. */
  private static final class ChannelInput extends FSInputStream {
    private final FileChannel channel;

    ChannelInput(FileChannel channel) {
      this.channel = channel;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      return channel.read(ByteBuffer.wrap(target, offset, length));
    }

    @Override
    public void seek(long position) throws IOException {
      channel.position(position);
    }

    @Override
    public long getPos() throws IOException {
      return channel.position();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
