package io.logshelf.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.storage.LocalStorage;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.StoredObject;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.slf4j.LoggerFactory;

/**
 * Local copies of remote files, shared by this user's processes without a lock. A copy enters
 * whole, as a hard link, and never changes. Each reader has links of its own, so the copies that
 * were used longest ago can be deleted at any time.
 */
final class FileCache {
  /** What a copy counts as at least, which bounds their number too. */
  private static final long MIN_COPY_BYTES = 64 << 10;

  private final LocalStorage disk = new LocalStorage();
  private final CatalogContext context;
  private final Path copies;
  private final Path leases;

  FileCache(CatalogContext context) {
    this.context = context;
    this.copies = context.cacheFolder().resolve("files/copies");
    this.leases = context.cacheFolder().resolve("files/in-use");
  }

  Lease lease() throws IOException {
    // They hold the logs, so only this user may read them.
    Files.createDirectories(context.cacheFolder());
    for (Path folder : List.of(copies, leases)) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    return new Lease(Files.createTempDirectory(leases, ""));
  }

  /** One reader's names, in a folder of its own. A key stands for one content, for ever. */
  final class Lease implements AutoCloseable {
    private final Path folder;
    private volatile boolean added;

    private Lease(Path folder) {
      this.folder = folder;
    }

    Path name(int number) {
      return folder.resolve(number + ".copy");
    }

    /** Gives the key's copy that name, if there is one. */
    boolean take(String key, Path name) throws IOException {
      try {
        Files.createLink(name, copyOf(key));
      } catch (NoSuchFileException absent) {
        return false;
      }
      markUsed(name);
      return true;
    }

    /** Makes a file of this lease the key's copy. */
    void keep(String key, Path name) throws IOException {
      // After a power cut, a name must not be left without its bytes.
      try (FileChannel written = FileChannel.open(name)) {
        written.force(true);
      }
      markUsed(name);
      try {
        Files.createLink(copyOf(key), name);
        added = true;
      } catch (FileAlreadyExistsException | NoSuchFileException e) {
        // Another reader was faster, or someone has cleared the cache.
      }
    }

    @Override
    public void close() {
      try {
        deleteLease(Location.of(folder));
        if (added) {
          evict();
        }
        deleteAbandonedLeases();
      } catch (IOException e) {
        LoggerFactory.getLogger(FileCache.class).debug("The next reader will tidy {}", copies, e);
      }
    }
  }

  private Path copyOf(String key) {
    return copies.resolve(UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString());
  }

  private void markUsed(Path name) throws IOException {
    Files.setLastModifiedTime(name, FileTime.from(context.clock().instant()));
  }

  private void evict() throws IOException {
    List<StoredObject> all = new ArrayList<>(disk.list(Location.of(copies)));
    all.sort(Comparator.comparing(StoredObject::modifiedAt).reversed());
    long bytes = 0;
    for (StoredObject copy : all) {
      bytes += Math.max(MIN_COPY_BYTES, copy.sizeBytes());
      if (bytes > context.cacheBytes()) {
        disk.delete(copy.location());
      }
    }
  }

  /** Those of killed processes. A reader has as long as it would have on local disk. */
  private void deleteAbandonedLeases() throws IOException {
    // The file system has stamped these folders, so its clock decides.
    Instant dayAgo = Files.getLastModifiedTime(leases).toInstant().minus(Housekeeping.GRACE);
    for (StoredObject lease : disk.list(Location.of(leases))) {
      if (lease.modifiedAt().isBefore(dayAgo)) {
        deleteLease(lease.location());
      }
    }
  }

  private void deleteLease(Location folder) throws IOException {
    disk.deleteAll(disk.list(folder).stream().map(StoredObject::location).toList());
    disk.deleteFolderIfEmpty(folder);
  }
}
