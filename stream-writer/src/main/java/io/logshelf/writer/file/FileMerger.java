package io.logshelf.writer.file;

import io.logshelf.catalog.Staging;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Rewrites files of one partition and bucket as few files that are made to stay: in the table's
 * current types, compressed harder, and with Bloom filters. It holds one row group in memory,
 * however large the files are. For one thread.
 */
public final class FileMerger implements AutoCloseable {
  private static final int ROWS_BETWEEN_CHECKS = 4096;

  private interface RowSink {
    void accept(Row row) throws IOException;
  }

  private final Table table;
  private final Path scratchFolder;
  private final long memoryBytes;
  private final FileSeries series;

  /** The scratch folder and the memory are for sorting, if the table is SORTED BY. */
  public FileMerger(Table table, Path scratchFolder, long memoryBytes) {
    this.table = table;
    this.scratchFolder = scratchFolder;
    this.memoryBytes = memoryBytes;
    series = new FileSeries(table, Effort.THOROUGH, ParquetEncoder.MAX_ROW_GROUP_BYTES);
  }

  /**
   * Stages the files' rows, in their order.
   *
   * @param bucket or {@link FileContent#UNKNOWN}
   * @throws CancellationException if the thread is interrupted
   */
  public List<NewFile> merge(
      PartitionKey partition, int bucket, List<Path> files, Staging staging) {
    return series.stage(
        staging,
        target -> {
          target.moveTo(partition, bucket);
          RowOrder order = new RowOrder(table);
          if (!order.sorts()) {
            read(files, row -> target.write(row.array(), 0, row.sizeBytes()));
            return;
          }
          try (RowSorter sorter = new RowSorter(scratchFolder, memoryBytes)) {
            read(
                files,
                row -> {
                  sorter.add(0, row);
                  sorter.spillIfFull(1, order);
                });
            for (RowCursor rows = sorter.sorted(1, order); rows.next(); ) {
              target.write(rows.array, rows.from, rows.to);
            }
          }
        });
  }

  @Override
  public void close() {
    series.close();
  }

  private void read(List<Path> files, RowSink sink) throws IOException {
    Row row = new Row();
    long rows = 0;
    for (Path file : files) {
      try (RowReader reader = RowReader.openKnown(table, file, file.toString())) {
        while (reader.next(row)) {
          sink.accept(row);
          if (++rows % ROWS_BETWEEN_CHECKS == 0 && Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
          }
        }
      }
    }
  }
}
