package io.logshelf.catalog;

import io.logshelf.catalog.storage.RoutingStorage;
import io.logshelf.catalog.storage.Storage;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/**
 * What a catalog takes from its surroundings.
 *
 * @param cacheFolder on local disk; anything in it may be deleted at any time
 */
public record CatalogContext(Storage storage, Path cacheFolder, Clock clock) {
  /** The usual storage, and the cache under {@code XDG_CACHE_HOME}. */
  public static CatalogContext of(Map<String, String> environment, Clock clock) {
    String base = environment.getOrDefault("XDG_CACHE_HOME", "");
    if (base.isEmpty()) {
      base = environment.getOrDefault("HOME", System.getProperty("user.home")) + "/.cache";
    }
    Path cacheFolder = Path.of(base, "logshelf").toAbsolutePath();
    return new CatalogContext(new RoutingStorage(scratchIn(cacheFolder)), cacheFolder, clock);
  }

  /** For files on their way to or from a store. Housekeeping deletes what crashes leave there. */
  public Path scratchFolder() {
    return scratchIn(cacheFolder);
  }

  private static Path scratchIn(Path cacheFolder) {
    return cacheFolder.resolve("scratch");
  }
}
