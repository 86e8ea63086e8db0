package io.logshelf.catalog.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a table's partition columns, or of the first few of them, each as the text that
 * {@link PartitionValues#canonical} gives. Null stands for Hive's default partition, and so does
 * the empty string, which becomes null here.
 */
public record PartitionKey(List<@Nullable String> values) {
  /** The prefix of every key, and the one partition of a table without partition columns. */
  public static final PartitionKey ROOT = new PartitionKey(List.of());

  public PartitionKey {
    List<@Nullable String> copy = new ArrayList<>(values.size());
    for (String value : values) {
      copy.add(value == null || value.isEmpty() ? null : value);
    }
    values = Collections.unmodifiableList(copy);
  }

  public static PartitionKey of(@Nullable String... values) {
    return new PartitionKey(Arrays.asList(values));
  }

  public int depth() {
    return values.size();
  }

  public @Nullable String value(int index) {
    return values.get(index);
  }

  public PartitionKey prefix(int depth) {
    return depth == depth() ? this : new PartitionKey(values.subList(0, depth));
  }

  public PartitionKey child(@Nullable String value) {
    List<@Nullable String> longer = new ArrayList<>(values);
    longer.add(value);
    return new PartitionKey(longer);
  }
}
