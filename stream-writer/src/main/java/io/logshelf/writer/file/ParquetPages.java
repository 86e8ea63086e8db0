package io.logshelf.writer.file;

import com.github.luben.zstd.ZstdDecompressCtx;
import io.logshelf.catalog.LogshelfException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * Feeds parquet-java's decoders the pages of one column chunk, one at a time. Its own file reader
 * would hold a whole row group in memory, and load Hadoop.
 */
final class ParquetPages implements PageReader {
  private static final int BUFFER_BYTES = 8 << 10;

  private final ColumnMetaData chunk;
  private final ZstdDecompressCtx zstd;
  private final InputStream in;
  private @Nullable PageHeader peeked;

  ParquetPages(FileChannel file, ColumnMetaData chunk, ZstdDecompressCtx zstd) {
    this.chunk = chunk;
    this.zstd = zstd;
    long dictionary = chunk.getDictionary_page_offset();
    long data = chunk.getData_page_offset();
    in =
        new BufferedInputStream(
            new ChannelInput(file, dictionary > 0 ? Math.min(dictionary, data) : data),
            (int) Math.min(BUFFER_BYTES, chunk.getTotal_compressed_size()));
  }

  @Override
  public long getTotalValueCount() {
    return chunk.getNum_values();
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    try {
      PageHeader header = Util.readPageHeader(in);
      if (header.getType() != PageType.DICTIONARY_PAGE) {
        peeked = header;
        return null;
      }
      DictionaryPageHeader dictionary = header.getDictionary_page_header();
      return new DictionaryPage(
          body(header, 0), dictionary.getNum_values(), encoding(dictionary.getEncoding()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public DataPage readPage() {
    try {
      PageHeader header = peeked == null ? Util.readPageHeader(in) : peeked;
      peeked = null;
      return header.getType() == PageType.DATA_PAGE_V2 ? version2(header) : version1(header);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private DataPage version1(PageHeader header) throws IOException {
    DataPageHeader page = header.getData_page_header();
    return new DataPageV1(
        body(header, 0),
        page.getNum_values(),
        header.getUncompressed_page_size(),
        null,
        encoding(page.getRepetition_level_encoding()),
        encoding(page.getDefinition_level_encoding()),
        encoding(page.getEncoding()));
  }

  private DataPage version2(PageHeader header) throws IOException {
    DataPageHeaderV2 page = header.getData_page_header_v2();
    byte[] repetitions = bytes(page.getRepetition_levels_byte_length());
    byte[] definitions = bytes(page.getDefinition_levels_byte_length());
    int levelBytes = repetitions.length + definitions.length;
    return DataPageV2.uncompressed(
        page.getNum_rows(),
        page.getNum_nulls(),
        page.getNum_values(),
        BytesInput.from(repetitions),
        BytesInput.from(definitions),
        encoding(page.getEncoding()),
        page.isIs_compressed()
            ? body(header, levelBytes)
            : BytesInput.from(bytes(header.getCompressed_page_size() - levelBytes)),
        null);
  }

  private BytesInput body(PageHeader header, int alreadyRead) throws IOException {
    byte[] stored = bytes(header.getCompressed_page_size() - alreadyRead);
    int size = header.getUncompressed_page_size() - alreadyRead;
    if (size == 0) {
      return BytesInput.empty();
    }
    return BytesInput.from(
        switch (chunk.getCodec()) {
          case UNCOMPRESSED -> stored;
          case ZSTD -> zstd.decompress(stored, size);
          case SNAPPY -> Snappy.uncompress(stored);
          case GZIP -> {
            try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(stored))) {
              yield gzip.readNBytes(size);
            }
          }
          default ->
              throw new LogshelfException(
                  "it is compressed with %s; write it with zstd, Snappy or gzip"
                      .formatted(chunk.getCodec()));
        });
  }

  private byte[] bytes(int length) throws IOException {
    if (length > chunk.getTotal_compressed_size()) {
      throw new EOFException("A page is larger than its column chunk");
    }
    byte[] bytes = new byte[length];
    new DataInputStream(in).readFully(bytes);
    return bytes;
  }

  private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
    return Encoding.valueOf(stored.name());
  }

  /** Reads on from a position, beside the other columns' readers of the same file. */
  private static final class ChannelInput extends InputStream {
    private final FileChannel file;
    private long position;

    ChannelInput(FileChannel file, long position) {
      this.file = file;
      this.position = position;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      int read = file.read(ByteBuffer.wrap(target, offset, length), position);
      position += Math.max(0, read);
      return read;
    }
  }
}
