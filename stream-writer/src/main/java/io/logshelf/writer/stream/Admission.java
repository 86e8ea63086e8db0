package io.logshelf.writer.stream;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.util.Optional;

/** Refuses to start a writer where it would look healthy and do harm. */
public final class Admission {
  private static final String STARTS = "--start-from earliest, latest, a time or group:NAME";

  private Admission() {}

  /** Refuses a table that was dropped or has lost its positions, for want of a start position. */
  public static void requireKnownStart(Catalog catalog, TableName name) {
    try (CatalogView view = catalog.read()) {
      if (view.wasDropped(name)) {
        throw new LogshelfException(
            "Table %s was dropped, and a writer would fill it again from Kafka. If you want that, give %s, or CREATE TABLE first"
                .formatted(name, STARTS));
      }
      if (view.table(name).flatMap(it -> view.mark(it, StreamMarks.POSITIONS_LOST)).isPresent()) {
        throw new LogshelfException(
            "Table %s was rebuilt from its directories, so it is not known how much of the topic it holds. Give %s"
                .formatted(name, STARTS));
      }
    }
  }

  /** Refuses the embedded broker for a table that a real cluster feeds. */
  public static void requireNoOtherCluster(Catalog catalog, TableName name) {
    try (CatalogView view = catalog.read()) {
      Optional<Table> table = view.table(name);
      if (table.isEmpty()) {
        return;
      }
      for (String address : view.marks(table.get(), StreamMarks.CLUSTER).values()) {
        if (!address.equals(StreamMarks.EMBEDDED)) {
          throw new LogshelfException(
              "Table %s is fed by the Kafka at %s, so the embedded Kafka is refused. Give --bootstrap-servers %s, or another --table or --warehouse"
                  .formatted(name, address, address));
        }
      }
    }
  }
}
