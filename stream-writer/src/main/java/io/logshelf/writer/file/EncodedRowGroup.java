package io.logshelf.writer.file;

import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * A Parquet row group that has been written: what the footer says of it, and the range of values in
 * each of its chunks.
 */
record EncodedRowGroup(RowGroup metadata, List<ValueRange> ranges) {
  long start() {
    return metadata.getFile_offset();
  }

  long sizeBytes() {
    return metadata.getTotal_compressed_size();
  }

  long rows() {
    return metadata.getNum_rows();
  }

  long nulls(int chunk) {
    return metadata.getColumns().get(chunk).getMeta_data().getStatistics().getNull_count();
  }

  /** Notes that its bytes now start there. It must have no Bloom filter. */
  void moveTo(long newStart) {
    long shift = newStart - start();
    metadata.setFile_offset(newStart);
    for (ColumnChunk chunk : metadata.getColumns()) {
      ColumnMetaData pages = chunk.getMeta_data();
      pages.setData_page_offset(pages.getData_page_offset() + shift);
      if (pages.isSetDictionary_page_offset()) {
        pages.setDictionary_page_offset(pages.getDictionary_page_offset() + shift);
      }
    }
  }
}
