package io.logshelf.catalog;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Local names for data files, which neither upkeep nor the cache takes away until it is closed. */
public final class ReadableFiles implements AutoCloseable {
  private final List<Path> paths;
  private final FileCache.@Nullable Lease lease;

  ReadableFiles(List<Path> paths, FileCache.@Nullable Lease lease) {
    this.paths = List.copyOf(paths);
    this.lease = lease;
  }

  /** In the order in which the files were asked for. */
  public List<Path> paths() {
    return paths;
  }

  @Override
  public void close() {
    if (lease != null) {
      lease.close();
    }
  }
}
