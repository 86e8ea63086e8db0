package io.logshelf.catalog.partition;

import java.time.Instant;

/**
 * A registered partition. A table without partition columns has one, at {@link PartitionKey#ROOT}.
 *
 * @param folder relative to the warehouse, or absolute; not always what the key would suggest
 */
public record Partition(PartitionKey key, String folder, Instant createdAt) {}
