package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/**
 * Writes Parquet a row group at a time, with the same buffers for every file. It uses only
 * parquet-java's format structures, which load no Hadoop class and cost little for a small file.
 */
final class ParquetEncoder implements FileEncoder {
  /** Readers parse this, and distrust the statistics of a file where they cannot. */
  static final String CREATED_BY = "logshelf version 1.0.0 (build parquet-format)";

  static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  /** What DuckDB gives one thread at a time. */
  private static final int ROW_GROUP_ROWS = 122_880;

  private static final long MIN_ROW_GROUP_BYTES = 1 << 20;
  static final long MAX_ROW_GROUP_BYTES = 24 << 20;

  /**
   * One event with a thousand keys gives an evolving table as many columns, and each would cost
   * every later file 100 bytes. So past this many, a small file leaves out those without a value.
   */
  static final int DENSE_COLUMNS = 64;

  private final Table table;
  private final FileOutput output;
  private final ParquetSchema schema;
  private final ParquetChunkWriter chunks;
  private final long rowGroupBytes;
  private final long maxBufferedBytes;

  /** For each of the table's columns, its first leaf: the only one unless it is nested. */
  private final ParquetColumn[] firstLeaves;

  /** For each decimal or nested column, how many rows of the row group it has been given. */
  private final int[] rowsSeen;

  private final List<EncodedRowGroup> rowGroups = new ArrayList<>();

  /** The table's columns that this file lacks. None is nested. */
  private final BitSet omitted = new BitSet();

  private PartitionKey partition = PartitionKey.ROOT;
  private int bufferedRows;
  private long bufferedBytes;

  /** The column buffers keep about twice the bytes of a row group. */
  ParquetEncoder(Table table, Effort effort, long rowGroupBytes, FileOutput output) {
    this.rowGroupBytes = rowGroupBytes;
    this.table = table;
    this.output = output;
    schema = new ParquetSchema(table.columns());
    maxBufferedBytes = Math.min(rowGroupBytes, DataFiles.targetBytes(table));
    firstLeaves = new ParquetColumn[table.columns().size()];
    for (int i = 0; i < firstLeaves.length; i++) {
      firstLeaves[i] = schema.fields().get(i).leaves().get(0);
    }
    rowsSeen = new int[firstLeaves.length];
    chunks = new ParquetChunkWriter(effort, output);
  }

  /** The size of a row group for a writer whose waiting rows have that much memory. */
  static long rowGroupBytesFor(long memoryBytes) {
    return Math.max(MIN_ROW_GROUP_BYTES, Math.min(MAX_ROW_GROUP_BYTES, memoryBytes / 4));
  }

  @Override
  public String extension() {
    return "parquet";
  }

  @Override
  public void begin(PartitionKey key) throws IOException {
    partition = key;
    rowGroups.clear();
    omitted.clear();
    chunks.beginFile();
    beginRowGroup();
    output.write(MAGIC);
  }

  @Override
  public void write(byte[] row, int from, int to) throws IOException {
    for (int cell = from; cell < to; ) {
      int index = Cells.column(row, cell);
      if (Cells.kind(row, cell) == Cells.OBJECT) {
        ParquetSchema.Field field = skipNulls(index);
        field.add(Cells.value(row, cell, field.type()), 0);
        rowsSeen[index]++;
        cell = Cells.next(row, cell);
      } else {
        firstLeaves[index].skipTo(bufferedRows);
        cell = firstLeaves[index].addCell(row, cell);
      }
    }
    // Each leaf also takes a byte a row for its levels, however sparse it is.
    bufferedBytes += to - from + schema.leaves().size();
    if (++bufferedRows == ROW_GROUP_ROWS || bufferedBytes >= maxBufferedBytes) {
      writeRowGroup();
    }
  }

  /** Writes the waiting rows, and gives the row groups since {@link #begin}. */
  List<EncodedRowGroup> flush() throws IOException {
    if (bufferedRows > 0) {
      writeRowGroup();
    }
    return List.copyOf(rowGroups);
  }

  /** Adds a row group that an encoder of the same table has written to another file. */
  void copy(EncodedRowGroup rowGroup, FileChannel source) throws IOException {
    long start = output.position();
    output.write(source, rowGroup.start(), rowGroup.sizeBytes());
    rowGroup.moveTo(start);
    rowGroups.add(rowGroup);
  }

  @Override
  public List<StoredColumn> end() throws IOException {
    if (rowGroups.isEmpty() && table.isEvolving()) {
      for (int i = DENSE_COLUMNS; i < firstLeaves.length; i++) {
        omitted.set(
            i, firstLeaves[i].valueCount() == 0 && !table.columns().get(i).type().isNested());
      }
    }
    List<RowGroup> written = flush().stream().map(EncodedRowGroup::metadata).toList();
    long rows = written.stream().mapToLong(RowGroup::getNum_rows).sum();
    long start = output.position();
    ColumnOrder byType = ColumnOrder.TYPE_ORDER(new TypeDefinedOrder());
    Util.writeFileMetaData(
        new FileMetaData(1, schema.elements(omitted), rows, written)
            .setCreated_by(CREATED_BY)
            .setColumn_orders(
                Collections.nCopies(schema.leaves().size() - omitted.cardinality(), byType))
            .setKey_value_metadata(FooterNotes.of(table, partition)),
        output);
    Bytes tail = new Bytes();
    tail.writeInt((int) (output.position() - start));
    tail.write(MAGIC);
    output.write(tail);
    return storedColumns();
  }

  @Override
  public void close() {
    chunks.close();
  }

  /** Gives a decimal or nested column NULL in the rows since its last value. */
  private ParquetSchema.Field skipNulls(int index) {
    ParquetSchema.Field field = schema.fields().get(index);
    for (; rowsSeen[index] < bufferedRows; rowsSeen[index]++) {
      field.add(null, 0);
    }
    return field;
  }

  private void writeRowGroup() throws IOException {
    for (int i = 0; i < firstLeaves.length; i++) {
      if (table.columns().get(i).type().isNested()) {
        skipNulls(i);
      } else {
        firstLeaves[i].skipTo(bufferedRows);
      }
    }
    long start = output.position();
    long uncompressedBytes = 0;
    List<ColumnChunk> written = new ArrayList<>(schema.leaves().size());
    List<ValueRange> ranges = new ArrayList<>(schema.leaves().size());
    for (int i = 0; i < firstLeaves.length; i = omitted.nextClearBit(i + 1)) {
      for (ParquetColumn leaf : schema.fields().get(i).leaves()) {
        ColumnChunk chunk = chunks.write(leaf, ranges);
        uncompressedBytes += chunk.getMeta_data().getTotal_uncompressed_size();
        written.add(chunk);
      }
    }
    RowGroup metadata =
        new RowGroup(written, uncompressedBytes, bufferedRows)
            .setFile_offset(start)
            .setTotal_compressed_size(output.position() - start);
    rowGroups.add(new EncodedRowGroup(metadata, ranges));
    chunks.endRowGroup();
    beginRowGroup();
  }

  private void beginRowGroup() {
    // Each buffer keeps the largest size it has had, and not all are large in the same row group.
    long capacity = 0;
    for (ParquetColumn leaf : schema.leaves()) {
      capacity += leaf.values.array().length;
    }
    for (ParquetColumn leaf : schema.leaves()) {
      leaf.beginChunk(capacity > 2 * rowGroupBytes ? 0 : Integer.MAX_VALUE);
    }
    Arrays.fill(rowsSeen, 0);
    bufferedRows = 0;
    bufferedBytes = 0;
  }

  private List<StoredColumn> storedColumns() {
    List<StoredColumn> stored = new ArrayList<>(firstLeaves.length - omitted.cardinality());
    int chunk = 0;
    for (int i = 0; i < firstLeaves.length; i = omitted.nextClearBit(i + 1)) {
      Column column = table.columns().get(i);
      stored.add(
          column.type().isNested()
              ? new StoredColumn(column.name(), column.type(), FileContent.UNKNOWN, null)
              : summarize(column, chunk));
      chunk += schema.fields().get(i).leaves().size();
    }
    return stored;
  }

  private StoredColumn summarize(Column column, int chunk) {
    ValueRange range = new ValueRange(column.type());
    long nulls = 0;
    for (EncodedRowGroup rowGroup : rowGroups) {
      range.addAll(rowGroup.ranges().get(chunk));
      nulls += rowGroup.nulls(chunk);
    }
    return new StoredColumn(column.name(), column.type(), nulls, range.bounds());
  }
}
