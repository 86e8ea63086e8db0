package io.logshelf.writer.file;

/** How much work goes into making a Parquet file small and quick to search. */
enum Effort {
  /** For files that compaction will soon replace. */
  FAST(1, 1 << 8),

  /** For files that stay. They also carry Bloom filters. */
  THOROUGH(6, 1 << 16);

  final int zstdLevel;
  final int maxDictionaryEntries;

  Effort(int zstdLevel, int maxDictionaryEntries) {
    this.zstdLevel = zstdLevel;
    this.maxDictionaryEntries = maxDictionaryEntries;
  }
}
