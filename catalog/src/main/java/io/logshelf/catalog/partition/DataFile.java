package io.logshelf.catalog.partition;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A file of a table.
 *
 * @param path relative to the warehouse, or absolute
 * @param addedIn the journal version that registered it; for a listed file, {@link #UNREGISTERED}
 * @param foundModifiedAt for a file that we found in its folder, not staged: its time then
 */
public record DataFile(
    PartitionKey partition,
    String path,
    FileContent content,
    long addedIn,
    Instant addedAt,
    @Nullable Instant foundModifiedAt) {
  public static final long UNREGISTERED = 0;

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Whether the file was found in its folder. Its name may be used again, unlike a staged one. */
  public boolean wasFound() {
    return foundModifiedAt != null;
  }

  public DataFile withContent(FileContent newContent) {
    return new DataFile(partition, path, newContent, addedIn, addedAt, foundModifiedAt);
  }
}
