package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.table.ColumnType.Simple;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The footer of any program's Parquet file. */
record ParquetFooter(FileMetaData metadata, List<StoredField> fields, long sizeBytes) {
  private static final int TAIL_BYTES = Integer.BYTES + ParquetEncoder.MAGIC.length;

  static ParquetFooter read(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      long size = channel.size();
      byte[] tail = read(channel, Math.max(0, size - TAIL_BYTES), TAIL_BYTES);
      if (tail.length < TAIL_BYTES
          || !Arrays.equals(tail, Integer.BYTES, TAIL_BYTES, ParquetEncoder.MAGIC, 0, 4)
          || Integer.toUnsignedLong(Bytes.intAt(tail, 0)) > size - TAIL_BYTES) {
        throw new LogshelfException("it has no Parquet footer; it may have been cut short");
      }
      int length = Bytes.intAt(tail, 0);
      FileMetaData metadata =
          Util.readFileMetaData(
              new ByteArrayInputStream(read(channel, size - TAIL_BYTES - length, length)));
      return new ParquetFooter(metadata, StoredField.of(metadata.getSchema()), size);
    }
  }

  /** Up to that many bytes, fewer where the file ends. */
  static byte[] read(FileChannel channel, long position, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(length, channel.size() - position));
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, position + bytes.position()) < 0) {
        throw new EOFException();
      }
    }
    return bytes.array();
  }

  boolean isOurs() {
    return ParquetEncoder.CREATED_BY.equals(metadata.getCreated_by());
  }

  FooterNotes notes() {
    Map<String, String> notes = new HashMap<>();
    if (isOurs() && metadata.isSetKey_value_metadata()) {
      for (KeyValue note : metadata.getKey_value_metadata()) {
        notes.put(note.getKey(), note.getValue());
      }
    }
    return new FooterNotes(notes);
  }

  FileContent content() {
    List<StoredColumn> columns = new ArrayList<>();
    for (StoredField field : fields) {
      columns.add(
          field.type().isNested()
              ? new StoredColumn(field.name(), field.type(), FileContent.UNKNOWN, null)
              : summarize(field));
    }
    return new FileContent(
        sizeBytes,
        metadata.getNum_rows(),
        FileContent.UNKNOWN,
        FileContent.UNKNOWN,
        isOurs() ? rewrites() : DataFiles.FOREIGN,
        columns);
  }

  /** As far as one of our files shows it: only compaction writes Bloom filters. */
  private int rewrites() {
    return metadata.getRow_groups().stream()
            .flatMap(group -> group.getColumns().stream())
            .anyMatch(chunk -> chunk.getMeta_data().isSetBloom_filter_offset())
        ? 1
        : 0;
  }

  private StoredColumn summarize(StoredField field) {
    ValueRange range = new ValueRange(field.type());
    long nulls = 0;
    boolean counted = true;
    boolean bounded = true;
    for (RowGroup group : metadata.getRow_groups()) {
      Statistics statistics =
          group.getColumns().get(field.firstLeaf()).getMeta_data().getStatistics();
      if (statistics == null) {
        return new StoredColumn(field.name(), field.type(), FileContent.UNKNOWN, null);
      }
      counted &= statistics.isSetNull_count();
      nulls += statistics.getNull_count();
      if (statistics.getNull_count() < group.getNum_rows()) {
        bounded &= add(field, statistics.getMin_value(), range);
        bounded &= add(field, statistics.getMax_value(), range);
      }
    }
    Bounds bounds = bounded ? range.bounds() : null;
    return new StoredColumn(
        field.name(), field.type(), counted ? nulls : FileContent.UNKNOWN, bounds);
  }

  /** Returns false for a limit that is missing or cannot be trusted. */
  private boolean add(StoredField field, byte @Nullable [] limit, ValueRange range) {
    Type physical = field.element().getType();
    if (limit == null) {
      return false;
    }
    if (field.type() == Simple.STRING) {
      range.addText(limit, 0, limit.length);
      return Arrays.equals(limit, new String(limit, UTF_8).getBytes(UTF_8));
    }
    if (field.type().isFloatingPoint()) {
      range.addDouble(
          physical == Type.FLOAT
              ? Float.intBitsToFloat(Bytes.intAt(limit, 0))
              : Double.longBitsToDouble(Bytes.longAt(limit, 0)));
      // Other writers leave NaN out of their limits.
      return isOurs();
    }
    if (physical == Type.BOOLEAN) {
      range.addLong(limit[0]);
      return true;
    }
    if (field.type() instanceof Simple && (physical == Type.INT32 || physical == Type.INT64)) {
      long stored = physical == Type.INT32 ? Bytes.intAt(limit, 0) : Bytes.longAt(limit, 0);
      long value = StoredTypes.longValue(field.element(), stored);
      range.addLong(value);
      // An engine may round nanoseconds up, where we cut them off.
      range.addLong(StoredTypes.isNanos(field.element()) ? value + 1 : value);
      return true;
    }
    return false;
  }
}
