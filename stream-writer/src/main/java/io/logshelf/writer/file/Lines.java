package io.logshelf.writer.file;

import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat.FileFormat;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The delimited rows of a text file or a SequenceFile, still as bytes. */
interface Lines extends Closeable {
  static Lines open(Table table, Path file) throws IOException {
    // Hive leaves a file of no bytes for a bucket without rows.
    return table.format().fileFormat() == FileFormat.TEXTFILE || Files.size(file) == 0
        ? TextLines.open(file)
        : SequenceLines.open(file);
  }

  /** The next line without its ending, or null after the last. */
  byte @Nullable [] next() throws IOException;
}
