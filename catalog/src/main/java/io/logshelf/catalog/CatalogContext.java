package io.logshelf.catalog;

import io.logshelf.catalog.storage.RoutingStorage;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.text.Quantities;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/**
 * What a catalog takes from its surroundings.
 *
 * @param cacheFolder on local disk; anything in it may be deleted at any time
 * @param cacheBytes how much of it copies of remote files may take
 */
public record CatalogContext(Storage storage, Path cacheFolder, long cacheBytes, Clock clock) {
  private static final String CACHE_SIZE = "LOGSHELF_CACHE_SIZE";
  private static final long DEFAULT_CACHE_BYTES = 4L << 30;

  public CatalogContext(Storage storage, Path cacheFolder, Clock clock) {
    this(storage, cacheFolder, DEFAULT_CACHE_BYTES, clock);
  }

  /** The usual storage, and the cache under {@code XDG_CACHE_HOME}. */
  public static CatalogContext of(Map<String, String> environment, Clock clock) {
    String base = environment.getOrDefault("XDG_CACHE_HOME", "");
    if (base.isEmpty()) {
      base = environment.getOrDefault("HOME", System.getProperty("user.home")) + "/.cache";
    }
    Path cacheFolder = Path.of(base, "logshelf").toAbsolutePath();
    Storage storage = new RoutingStorage(environment, scratchIn(cacheFolder));
    return new CatalogContext(storage, cacheFolder, cacheBytes(environment), clock);
  }

  private static long cacheBytes(Map<String, String> environment) {
    String size = environment.getOrDefault(CACHE_SIZE, "");
    if (size.isEmpty()) {
      return DEFAULT_CACHE_BYTES;
    }
    return Quantities.parseSize(size)
        .orElseThrow(
            () ->
                new LogshelfException(
                    "%s is '%s'; give whole megabytes or gigabytes, such as 512m or 20g"
                        .formatted(CACHE_SIZE, size)));
  }

  /** For files on their way to or from a store. Housekeeping deletes what crashes leave there. */
  public Path scratchFolder() {
    return scratchIn(cacheFolder);
  }

  private static Path scratchIn(Path cacheFolder) {
    return cacheFolder.resolve("scratch");
  }
}
