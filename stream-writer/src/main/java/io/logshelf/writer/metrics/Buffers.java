package io.logshelf.writer.metrics;

import io.logshelf.catalog.position.Source;
import java.time.Duration;
import java.util.Set;

/** What a writer's threads hold just now. Any thread may ask. */
public interface Buffers {
  long bytes();

  long openFiles();

  /** How long a record may wait for its commit. */
  Duration interval();

  /** The Kafka partitions that the group has given to this writer. */
  Set<Source> assigned();

  /** Those of a writer that is not reading. */
  record None(Duration interval) implements Buffers {
    @Override
    public long bytes() {
      return 0;
    }

    @Override
    public long openFiles() {
      return 0;
    }

    @Override
    public Set<Source> assigned() {
      return Set.of();
    }
  }
}
