package io.logshelf.cli.query;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.cli.dialect.Scan;
import java.util.List;

/** Where one scan's rows come from. It is settled while the catalog's view is open. */
sealed interface ScanSource permits FileSource, TotalsSource, SystemSource {
  Scan scan();

  /** The data files that it reads. */
  default List<DataFile> files() {
    return List.of();
  }

  /** What it reads, in a few words. */
  String summary();

  /** Fetches what has to be on local disk, and gives the files that DuckDB will open. */
  default List<LocalFiles.Parquet> localize(LocalFiles localFiles) {
    return List.of();
  }

  /** Defines the scan's relation. */
  void define(DuckSession session, LocalFiles localFiles);
}
