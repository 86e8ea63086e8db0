package io.logshelf.writer.file;

import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat.FileFormat;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Rows that outgrew memory, as finished Parquet row groups in one scratch file. They take a
 * fraction of the room that they would in a {@link SpillFile}, and need only be copied into their
 * files. All have one definition of the table.
 */
final class RowGroupSpill implements Closeable {
  /** Of buffered rows, on average. Smaller chunks compress badly, and are slow to read. */
  private static final long LEAST_BYTES_PER_CHUNK = 32 << 10;

  /** What the description of a chunk keeps on the heap. */
  private static final long MEMORY_BYTES_PER_CHUNK = 750;

  /** The descriptions may add this part to the memory that the rows have. */
  private static final int MEMORY_DIVISOR = 6;

  private final Table table;
  private final long memoryBytes;
  private final FileChannel channel;
  private final FileOutput output = new FileOutput();
  private final Map<Integer, List<EncodedRowGroup>> byGroup = new HashMap<>();
  private long chunks;

  RowGroupSpill(Table table, Path folder, long memoryBytes) throws IOException {
    this.memoryBytes = memoryBytes;
    this.table = table;
    channel = SpillFile.openNameless(folder);
    output.open(Channels.newOutputStream(channel));
  }

  /** Nothing would ever join the row groups of an external table's file. */
  static boolean suits(Table table, RowOrder order, RowBuffer rows) {
    return table.format().fileFormat() == FileFormat.PARQUET
        && !table.external()
        && !order.sorts()
        && rows.sizeBytes() >= LEAST_BYTES_PER_CHUNK * rows.groupCount() * table.columns().size();
  }

  Table table() {
    return table;
  }

  long sizeBytes() {
    return output.position();
  }

  boolean takesMore(Table definition) {
    return definition.equals(table)
        && chunks * MEMORY_BYTES_PER_CHUNK < memoryBytes / MEMORY_DIVISOR;
  }

  void add(RowCursor rows) throws IOException {
    long rowGroupBytes = ParquetEncoder.rowGroupBytesFor(memoryBytes);
    try (ParquetEncoder encoder = new ParquetEncoder(table, Effort.FAST, rowGroupBytes, output)) {
      for (boolean more = rows.next(); more; ) {
        List<EncodedRowGroup> kept =
            byGroup.computeIfAbsent(rows.group, first -> new ArrayList<>());
        encoder.begin(PartitionKey.ROOT);
        more = rows.writeGroup(encoder::write);
        for (EncodedRowGroup rowGroup : encoder.flush()) {
          kept.add(rowGroup);
          chunks += rowGroup.ranges().size();
        }
      }
    }
    output.drain();
  }

  /** Gives the series that group's rows, in their order. Once for each group. */
  void giveTo(FileSeries series, int group) throws IOException {
    for (EncodedRowGroup rowGroup : byGroup.getOrDefault(group, List.of())) {
      series.copy(rowGroup, channel);
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
