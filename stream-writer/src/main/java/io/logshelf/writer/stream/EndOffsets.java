package io.logshelf.writer.stream;

import io.logshelf.catalog.position.Source;
import java.time.Instant;
import java.util.Map;

/**
 * Where the partitions of a writer's topics ended.
 *
 * @param fetchedAt taken before Kafka was asked, so that all records committed by then lie below
 */
public record EndOffsets(Map<Source, Long> offsets, Instant fetchedAt) {
  public EndOffsets {
    offsets = Map.copyOf(offsets);
  }
}
