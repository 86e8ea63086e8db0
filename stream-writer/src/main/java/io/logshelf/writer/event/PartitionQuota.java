package io.logshelf.writer.event;

import io.logshelf.catalog.partition.PartitionKey;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Bounds how many values of the partition fields a writer takes for one day, so that a host field
 * full of random values cannot make a folder for each event. Thread-safe.
 */
final class PartitionQuota {
  private static final int REMEMBERED_DAYS = 64;

  /** Hashes, since a value may be long. A collision only lets one more in. */
  private final Map<Long, Set<Integer>> admitted = new LinkedHashMap<>(16, 0.75f, true);

  synchronized boolean admits(long day, PartitionKey fieldValues, int limit) {
    Set<Integer> values = admitted.computeIfAbsent(day, first -> new HashSet<>());
    if (admitted.size() > REMEMBERED_DAYS) {
      admitted.remove(admitted.keySet().iterator().next());
    }
    int hash = fieldValues.values().hashCode();
    return values.contains(hash) || (values.size() < limit && values.add(hash));
  }
}
