package io.logshelf.catalog;

import io.logshelf.catalog.moves.Layout;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** Brings one data file to a name of a lease: from the cache, or wherever its moves have got to. */
record Fetch(Catalog catalog, FileCache.Lease lease, DataFile file, Path name) {
  /**
   * A found file is known by its size and time, and S3's times are whole seconds. Only once its
   * second is over, on any clock that S3 accepts, can no other content get the same key.
   */
  private static final Duration SETTLED = Duration.ofMinutes(16);

  /** Leaves a copy in the cache, unless the file is not what the catalog says. */
  void andKeep() {
    run(true);
  }

  void once() {
    run(false);
  }

  private void run(boolean keep) {
    Location published = catalog.layout().published(file);
    Instant found = file.foundModifiedAt();
    String key = published + "\n" + file.content().sizeBytes() + "\n" + found;
    boolean settled = found == null || found.plus(SETTLED).isBefore(catalog.clock().instant());
    try {
      if (!lease.take(key, name) && download() && keep && settled) {
        lease.keep(key, name);
      }
    } catch (IOException e) {
      throw new StorageException("fetch " + published, e);
    }
  }

  /** Returns whether it is intact. Readers report one that is not, as they do on local disk. */
  private boolean download() throws IOException {
    FileContent expected = file.content();
    for (Location place : places()) {
      CRC32C checksum = new CRC32C();
      try (OutputStream out = new CheckedOutputStream(Files.newOutputStream(name), checksum)) {
        try (InputStream in = catalog.storage().open(place)) {
          return in.transferTo(out) == expected.sizeBytes()
              && (expected.crc32c() == FileContent.UNKNOWN
                  || expected.crc32c() == checksum.getValue());
        } catch (NoSuchFileException moved) {
          // To the next place.
        }
      }
    }
    if (file.addedIn() == DataFile.UNREGISTERED) {
      throw new NoSuchFileException(catalog.layout().published(file).toString());
    }
    throw catalog.files().lost(file);
  }

  private List<Location> places() {
    Layout layout = catalog.layout();
    return file.addedIn() == DataFile.UNREGISTERED
        ? List.of(layout.published(file))
        : layout.places(file);
  }
}
