package io.logshelf.writer.file;

import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.StoredColumn;
import java.io.IOException;
import java.util.List;

/** Writes one file after another in a format, to the {@link FileOutput} that it was made with. */
interface FileEncoder extends AutoCloseable {
  /** How the files' names end, without the dot. */
  String extension();

  /** Begins a file, forgetting one that was not ended. */
  void begin(PartitionKey partition) throws IOException;

  /** Adds the row whose {@link Cells} lie there, which {@link RowRules} has passed. */
  void write(byte[] row, int from, int to) throws IOException;

  /** Ends the file, and says what its columns hold. */
  List<StoredColumn> end() throws IOException;

  @Override
  default void close() {}
}
