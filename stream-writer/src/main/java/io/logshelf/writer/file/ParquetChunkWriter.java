package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdCompressCtx;
import io.logshelf.catalog.partition.Bounds;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * Writes column chunks as whole pages of version 1, plain or with a dictionary: the encodings that
 * every engine reads. Owns a native zstd context until it is closed.
 */
final class ParquetChunkWriter implements AutoCloseable {
  private static final int PAGE_BYTES = 1 << 20;

  /** Only a huge value makes a page larger than this. */
  private static final int KEPT_BYTES = 8 * PAGE_BYTES;

  /** Below this, a dictionary's own page costs more than it saves. */
  private static final int MIN_VALUES_FOR_DICTIONARY = 32;

  private static final List<Encoding> PLAIN = List.of(Encoding.RLE, Encoding.PLAIN);
  private static final List<Encoding> DICTIONARY = List.of(Encoding.RLE, Encoding.PLAIN_DICTIONARY);

  private final Effort effort;
  private final FileOutput output;
  private final ZstdCompressCtx zstd = new ZstdCompressCtx();
  private final ValueDictionary dictionary = new ValueDictionary();
  private final BloomFilters bloomFilters = new BloomFilters();
  private final Bytes page = new Bytes();
  private final Bytes compressed = new Bytes();
  private int[] widened = {};

  /** What compression has saved in the current chunk. */
  private long savedBytes;

  ParquetChunkWriter(Effort effort, FileOutput output) {
    this.effort = effort;
    this.output = output;
  }

  /** Also adds the range of its values to the list. */
  ColumnChunk write(ParquetColumn column, List<ValueRange> ranges) throws IOException {
    boolean indexed =
        column.physical != Type.BOOLEAN
            && column.valueCount() >= MIN_VALUES_FOR_DICTIONARY
            && dictionary.build(
                column, Math.min(effort.maxDictionaryEntries, column.valueCount() / 3));
    ColumnMetaData meta = new ColumnMetaData();
    Bytes distinct = indexed ? dictionary.entries() : column.values;
    boolean holdsIds =
        effort == Effort.THOROUGH
            && bloomFilters.offer(
                column, distinct, indexed ? dictionary.size() : column.valueCount(), meta);
    // A harder search among random ids finds only chance matches, which cost more than they save.
    zstd.setLevel((holdsIds ? Effort.FAST : effort).zstdLevel);
    long start = output.position();
    savedBytes = 0;
    if (indexed) {
      meta.setDictionary_page_offset(start);
      writePage(
          dictionary.entries(),
          new PageHeader()
              .setType(PageType.DICTIONARY_PAGE)
              .setDictionary_page_header(
                  new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN_DICTIONARY)));
    }
    meta.setData_page_offset(output.position());
    writeDataPages(column, indexed ? Encoding.PLAIN_DICTIONARY : Encoding.PLAIN);
    ValueRange range = column.measure(distinct);
    ranges.add(range);
    meta.setType(column.physical)
        .setEncodings(indexed ? DICTIONARY : PLAIN)
        .setPath_in_schema(column.path)
        .setCodec(CompressionCodec.ZSTD)
        .setNum_values(column.definitions.size())
        .setTotal_compressed_size(output.position() - start)
        .setTotal_uncompressed_size(output.position() - start + savedBytes)
        .setStatistics(statistics(column, range));
    return new ColumnChunk(0).setMeta_data(meta);
  }

  void beginFile() {
    bloomFilters.clear();
  }

  /** Follows the last chunk of a row group. */
  void endRowGroup() throws IOException {
    page.clearKeeping(KEPT_BYTES);
    compressed.clearKeeping(KEPT_BYTES);
    bloomFilters.writeTo(output);
  }

  @Override
  public void close() {
    zstd.close();
  }

  private void writeDataPages(ParquetColumn column, Encoding encoding) throws IOException {
    int levels = column.definitions.size();
    int pages = encoding == Encoding.PLAIN ? column.values.size() / PAGE_BYTES + 1 : 1;
    int firstValue = 0;
    int offset = 0;
    for (int from = 0, to; from < levels; from = to) {
      to = rowStart(column, Math.min(levels, from + levels / pages + 1));
      int count = pages == 1 ? column.valueCount() : countValues(column, from, to);
      page.clearKeeping(4 * PAGE_BYTES);
      writeLevels(column.repetitions, from, to, column.maxRepetition);
      writeLevels(column.definitions, from, to, column.maxDefinition);
      if (encoding == Encoding.PLAIN_DICTIONARY) {
        writeIds(count);
      } else if (column.physical == Type.BOOLEAN) {
        BitPacking.pack(widen(column.values, firstValue, firstValue + count), 0, count, 1, page);
      } else {
        int end = to == levels ? column.values.size() : skipValues(column, offset, count);
        page.write(column.values.array(), offset, end - offset);
        offset = end;
      }
      firstValue += count;
      writePage(
          page,
          new PageHeader()
              .setType(PageType.DATA_PAGE)
              .setData_page_header(
                  new DataPageHeader(to - from, encoding, Encoding.RLE, Encoding.RLE)));
    }
  }

  /** The first level from that one on at which a row starts. */
  private static int rowStart(ParquetColumn column, int level) {
    int start = level;
    while (column.maxRepetition > 0
        && start < column.repetitions.size()
        && column.repetitions.array()[start] != 0) {
      start++;
    }
    return start;
  }

  private static int countValues(ParquetColumn column, int from, int to) {
    byte[] definitions = column.definitions.array();
    int count = 0;
    for (int level = from; level < to; level++) {
      count += (definitions[level] & 0xFF) == column.maxDefinition ? 1 : 0;
    }
    return count;
  }

  private static int skipValues(ParquetColumn column, int offset, int count) {
    int end = offset;
    for (int i = 0; i < count; i++) {
      end = column.end(column.values.array(), end);
    }
    return end;
  }

  private void writeLevels(Bytes levels, int from, int to, int maxLevel) {
    if (maxLevel == 0) {
      return;
    }
    int start = page.size();
    page.writeInt(0);
    byte[] array = levels.array();
    int bits = BitPacking.bitsFor(maxLevel);
    if (Arrays.equals(array, from, to - 1, array, from + 1, to)) {
      BitPacking.writeRepeatedRun(array[from], to - from, bits, page);
    } else {
      BitPacking.writePackedRun(widen(levels, from, to), 0, to - from, bits, page);
    }
    Bytes.putInt(page.array(), start, page.size() - start - Integer.BYTES);
  }

  private void writeIds(int count) {
    int bits = Math.max(1, BitPacking.bitsFor(dictionary.size() - 1));
    if (bits < Byte.SIZE && Integer.bitCount(bits) > 1) {
      // Numbers that never straddle two bytes compress far better.
      bits = Integer.highestOneBit(bits) * 2;
    }
    page.write(bits);
    BitPacking.writePackedRun(dictionary.ids(), 0, count, bits, page);
  }

  private int[] widen(Bytes bytes, int from, int to) {
    if (widened.length < to - from) {
      widened = new int[(to - from) * 2];
    }
    for (int i = from; i < to; i++) {
      widened[i - from] = bytes.array()[i] & 0xFF;
    }
    return widened;
  }

  private void writePage(Bytes body, PageHeader header) throws IOException {
    int room = body.size() + body.size() / 128 + 128;
    compressed.clearKeeping(4 * PAGE_BYTES);
    int size =
        zstd.compressByteArray(compressed.reserve(room), 0, room, body.array(), 0, body.size());
    Util.writePageHeader(
        header.setUncompressed_page_size(body.size()).setCompressed_page_size(size), output);
    output.write(compressed.array(), 0, size);
    savedBytes += body.size() - size;
  }

  private static Statistics statistics(ParquetColumn column, ValueRange range) {
    Statistics statistics =
        new Statistics().setNull_count(column.definitions.size() - column.valueCount());
    Bounds bounds = range.bounds();
    if (bounds instanceof Bounds.Text text) {
      statistics.setMin_value(text.min().getBytes(UTF_8)).setMax_value(text.max().getBytes(UTF_8));
      statistics.setIs_min_value_exact(range.isExact()).setIs_max_value_exact(range.isExact());
    } else if (bounds instanceof Bounds.Longs longs) {
      statistics.setMin_value(column.plain(longs.min())).setMax_value(column.plain(longs.max()));
    } else if (bounds instanceof Bounds.Doubles doubles) {
      statistics.setMin_value(column.plain(doubles.min()));
      statistics.setMax_value(column.plain(doubles.max()));
    }
    return statistics;
  }
}
