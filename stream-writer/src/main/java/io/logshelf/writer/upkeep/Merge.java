package io.logshelf.writer.upkeep;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.PartitionKey;
import java.util.List;

/** Files of one partition and bucket that are to be rewritten together, oldest first. */
record Merge(List<DataFile> files) {
  Merge {
    files = List.copyOf(files);
  }

  PartitionKey partition() {
    return files.get(0).partition();
  }

  int bucket() {
    return files.get(0).content().bucket();
  }

  long rows() {
    return files.stream().mapToLong(file -> file.content().rows()).sum();
  }

  long sizeBytes() {
    return files.stream().mapToLong(file -> file.content().sizeBytes()).sum();
  }

  /** The tier of what it writes. */
  int rewrites() {
    return 1 + files.stream().mapToInt(file -> file.content().rewrites()).max().orElse(0);
  }
}
