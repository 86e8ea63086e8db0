package io.logshelf.catalog.partition;

import org.jspecify.annotations.Nullable;

/**
 * A key prefix that has partitions, with the totals of all of them. The nodes of a table form a
 * tree that mirrors its folders, so that pruning and counting need not visit every partition.
 *
 * @param time covers every {@code ts} value below, in microseconds, and may be wider than they are;
 *     its minimum exceeds its maximum while there is no value, and it spans all of time once a file
 *     has come without bounds. It means nothing for an external table
 * @param partition set where the key is complete
 */
public record PartitionNode(
    PartitionKey key, Totals totals, Bounds.Longs time, @Nullable Partition partition) {}
