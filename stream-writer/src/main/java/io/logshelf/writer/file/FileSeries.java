package io.logshelf.writer.file;

import io.logshelf.catalog.Staging;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Streams rows into staged files, and starts a new file at the table's file size. */
final class FileSeries implements AutoCloseable {
  /** Calls {@link #moveTo}, and then {@link #copy} or {@link #write}. */
  interface Rows {
    void writeTo(FileSeries series) throws IOException;
  }

  private final Table table;
  private final long targetBytes;
  private final FileOutput output = new FileOutput();
  private final FileEncoder encoder;
  private final List<Staging.File> started = new ArrayList<>();
  private final List<NewFile> ended = new ArrayList<>();

  private @Nullable Staging staging;
  private PartitionKey partition = PartitionKey.ROOT;
  private int bucket;
  private long rowsInFile;

  FileSeries(Table table, Effort effort, long rowGroupBytes) {
    this.table = table;
    targetBytes = DataFiles.targetBytes(table);
    encoder =
        switch (table.format().fileFormat()) {
          case PARQUET -> new ParquetEncoder(table, effort, rowGroupBytes, output);
          case TEXTFILE -> new TextEncoder(table, output);
          case SEQUENCEFILE -> new SequenceEncoder(table, output);
        };
  }

  Table table() {
    return table;
  }

  /** Writes the rows and makes their files durable. A failure leaves no file. */
  List<NewFile> stage(Staging target, Rows rows) {
    staging = target;
    boolean stored = false;
    try (output) {
      rows.writeTo(this);
      endFile();
      target.store(List.copyOf(started));
      stored = true;
      return List.copyOf(ended);
    } catch (IOException e) {
      throw new StorageException("write a file of table " + table.name(), e);
    } finally {
      List<Staging.File> unwanted = stored ? List.of() : List.copyOf(started);
      started.clear();
      ended.clear();
      rowsInFile = 0;
      if (!unwanted.isEmpty()) {
        target.abandon(unwanted);
      }
    }
  }

  /** The next rows belong there. */
  void moveTo(PartitionKey nextPartition, int nextBucket) throws IOException {
    endFile();
    partition = nextPartition;
    bucket = nextBucket;
  }

  void write(byte[] row, int from, int to) throws IOException {
    expect(1);
    encoder.write(row, from, to);
    endFileIfFull();
  }

  /** For Parquet, and before the partition's first {@link #write}. */
  void copy(EncodedRowGroup rowGroup, FileChannel source) throws IOException {
    expect(rowGroup.rows());
    ((ParquetEncoder) encoder).copy(rowGroup, source);
    endFileIfFull();
  }

  @Override
  public void close() {
    encoder.close();
  }

  private void expect(long rows) throws IOException {
    if (rowsInFile == 0) {
      beginFile();
    }
    rowsInFile += rows;
  }

  private void endFileIfFull() throws IOException {
    if (output.position() >= targetBytes) {
      endFile();
    }
  }

  private void beginFile() throws IOException {
    Staging.File file = Objects.requireNonNull(staging).newFile(bucket, encoder.extension());
    started.add(file);
    output.open(file.localPath());
    encoder.begin(partition);
  }

  private void endFile() throws IOException {
    if (rowsInFile == 0) {
      return;
    }
    List<StoredColumn> columns = encoder.end();
    output.drain();
    output.close();
    FileContent content =
        new FileContent(output.position(), rowsInFile, output.crc32c(), bucket, 0, columns);
    ended.add(new NewFile(started.get(started.size() - 1).name(), partition, content));
    rowsInFile = 0;
  }
}
