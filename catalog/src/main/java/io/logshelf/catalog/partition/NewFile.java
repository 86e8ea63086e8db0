package io.logshelf.catalog.partition;

/**
 * A file that is durable in staging, and ready to be committed.
 *
 * @param name the name that staging gave it, which it keeps in its partition's folder
 */
public record NewFile(String name, PartitionKey partition, FileContent content) {}
