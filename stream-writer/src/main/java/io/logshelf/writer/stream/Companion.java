package io.logshelf.writer.stream;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.table.Table;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Optional;

/** Work that runs beside the writer on a thread of its own, such as upkeep. */
public interface Companion {
  /** Works until the thread is interrupted. After an exception it is called again, a bit later. */
  void run(Context context) throws InterruptedException;

  /** What the writer shares. */
  interface Context {
    Catalog catalog();

    /** The table as it was at start. */
    Table table();

    /** Its meters get the table's name as a tag. */
    MeterRegistry registry();

    /** The part of the memory budget that the writer leaves to its companions. */
    long memoryBytes();

    /** The newest that the writer has; it fetches them every few seconds while Kafka answers. */
    Optional<EndOffsets> endOffsets();
  }
}
