package io.logshelf.writer.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.HashFunction;
import org.apache.parquet.format.BloomFilterAlgorithm;
import org.apache.parquet.format.BloomFilterCompression;
import org.apache.parquet.format.BloomFilterHash;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.SplitBlockAlgorithm;
import org.apache.parquet.format.Uncompressed;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.XxHash;

/** The Bloom filters of a row group: one for each text column whose values look like ids. */
final class BloomFilters {
  /**
   * Gives 3% of false hits at worst, and about 1% once the size is rounded up to a power of two.
   */
  private static final int BYTES_PER_VALUE = 1;

  private static final int MIN_BYTES = 32;
  private static final int MANY_VALUES = 64;
  private static final int MAX_ID_BYTES = 128;
  private static final int SAMPLED_VALUES = 200;

  private record Filter(BlockSplitBloomFilter bits, ColumnMetaData chunk) {}

  private final HashFunction xxHash = new org.apache.parquet.column.values.bloomfilter.XxHash();
  private final List<Filter> waiting = new ArrayList<>();

  /**
   * Builds a chunk's filter, and returns false if it deserves none.
   *
   * @param values the chunk's values, or just the distinct ones
   */
  boolean offer(ParquetColumn column, Bytes values, int count, ColumnMetaData chunk) {
    boolean varied = count >= MANY_VALUES || count == column.valueCount();
    if (!column.type.isText() || column.path.size() > 1 || !varied || !areIds(column, values)) {
      return false;
    }
    long[] hashes = new long[count];
    byte[] array = values.array();
    for (int i = 0, at = 0; i < count; i++, at = column.end(array, at)) {
      hashes[i] =
          xxHash.hashByteBuffer(ByteBuffer.wrap(array, at + Integer.BYTES, Bytes.intAt(array, at)));
    }
    BlockSplitBloomFilter bits =
        new BlockSplitBloomFilter(Math.max(MIN_BYTES, countDistinct(hashes) * BYTES_PER_VALUE));
    for (long hash : hashes) {
      bits.insertHash(hash);
    }
    waiting.add(new Filter(bits, chunk));
    return true;
  }

  void writeTo(FileOutput output) throws IOException {
    for (Filter filter : waiting) {
      long start = output.position();
      Util.writeBloomFilterHeader(
          new BloomFilterHeader(
              filter.bits().getBitsetSize(),
              BloomFilterAlgorithm.BLOCK(new SplitBlockAlgorithm()),
              BloomFilterHash.XXHASH(new XxHash()),
              BloomFilterCompression.UNCOMPRESSED(new Uncompressed())),
          output);
      filter.bits().writeTo(output);
      filter.chunk().setBloom_filter_offset(start);
      filter.chunk().setBloom_filter_length((int) (output.position() - start));
    }
    clear();
  }

  void clear() {
    waiting.clear();
  }

  /** A close estimate, from how many bits of a sparse bitmap the hashes leave clear. */
  private static int countDistinct(long[] hashes) {
    int size = Integer.highestOneBit(hashes.length) * 16;
    BitSet seen = new BitSet(size);
    for (long hash : hashes) {
      seen.set((int) hash & (size - 1));
    }
    return (int) (-size * Math.log(1 - seen.cardinality() / (double) size));
  }

  /** Whether nine in ten of the first values are short single words, and neither paths nor JSON. */
  private static boolean areIds(ParquetColumn column, Bytes values) {
    byte[] array = values.array();
    int seen = 0;
    int ids = 0;
    for (int at = 0; at < values.size() && seen < SAMPLED_VALUES; at = column.end(array, at)) {
      seen++;
      ids += isId(array, at + Integer.BYTES, column.end(array, at)) ? 1 : 0;
    }
    return seen > 0 && ids * 10 >= seen * 9;
  }

  private static boolean isId(byte[] text, int from, int to) {
    if (to - from > MAX_ID_BYTES || (from < to && text[from] == '/')) {
      return false;
    }
    for (int i = from; i < to; i++) {
      if ((text[i] & 0xFF) <= ' ' || text[i] == '"') {
        return false;
      }
    }
    return true;
  }
}
