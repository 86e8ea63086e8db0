package io.logshelf.writer.file;

import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Writes SEQUENCEFILE as Hive does: an empty key, and a row's text as the value. */
final class SequenceEncoder extends DelimitedEncoder {
  private final FileOutput output;
  private final Configuration configuration = new Configuration(false);
  private final BytesWritable key = new BytesWritable();
  private final Text value = new Text();
  private SequenceFile.@Nullable Writer writer;

  SequenceEncoder(Table table, FileOutput output) {
    super(table);
    this.output = output;
  }

  @Override
  public String extension() {
    return "seq";
  }

  @Override
  void beginContainer() throws IOException {
    writer =
        SequenceFile.createWriter(
            configuration,
            SequenceFile.Writer.stream(new FSDataOutputStream(output, null)),
            SequenceFile.Writer.keyClass(BytesWritable.class),
            SequenceFile.Writer.valueClass(Text.class),
            SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE));
  }

  @Override
  void writeLine(Bytes line) throws IOException {
    value.set(line.array(), 0, line.size());
    Objects.requireNonNull(writer).append(key, value);
  }

  @Override
  void endContainer() throws IOException {
    Objects.requireNonNull(writer).close();
  }
}
