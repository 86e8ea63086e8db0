package io.logshelf.catalog.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.StorageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.CRC32C;
import org.rocksdb.RocksDBException;

/**
 * The index folders that this machine keeps for one warehouse. A process takes the first free one,
 * or makes another, so a frozen process blocks nobody. Names are never used twice: a process whose
 * folder was deleted cannot write into its successor.
 */
public final class IndexPool {
  static final String DOOMED = "deleted-";

  /** Changes with the index's keys or values, so that other releases keep folders of their own. */
  private static final String LAYOUT = "v1-";

  /**
   * A writer holds one folder for good. Any other is worth a short wait: a new one starts empty.
   */
  private static final int WAITS = 30;

  private static final Duration WAIT = Duration.ofMillis(10);

  private final Path root;
  private final String prefix;

  public IndexPool(Path cacheFolder, Location warehouse) {
    // Warehouses that share a checksum would only rebuild each other's index: entry ids differ.
    CRC32C checksum = new CRC32C();
    checksum.update(warehouse.toString().getBytes(UTF_8));
    this.root = cacheFolder.resolve("index");
    this.prefix = LAYOUT + Long.toHexString(checksum.getValue()) + "-";
  }

  IndexFolder take() {
    try {
      for (int waits = 0; ; waits++) {
        List<Path> folders = folders(prefix);
        for (Path folder : folders) {
          Optional<IndexFolder> open = reopen(folder);
          if (open.isPresent()) {
            return open.get();
          }
        }
        if (folders.size() < 2 || waits == WAITS) {
          return create();
        }
        LockSupport.parkNanos(WAIT.toNanos());
      }
    } catch (IOException e) {
      throw new IndexException(root, StorageException.reason(e), e);
    }
  }

  private static Optional<IndexFolder> reopen(Path folder) throws IOException {
    Optional<FolderLock> lock = FolderLock.tryTake(folder);
    try {
      return lock.isPresent() ? Optional.of(new IndexFolder(lock.get())) : Optional.empty();
    } catch (RocksDBException damaged) {
      delete(lock.get());
      return Optional.empty();
    }
  }

  /** A folder that nobody has used. */
  IndexFolder create() {
    try {
      // The index holds text from the logs, as bounds, so only its user may read it.
      Files.createDirectories(
          root, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      while (true) {
        Path folder = Files.createTempDirectory(root, prefix + System.currentTimeMillis() + "-");
        Optional<FolderLock> lock = FolderLock.tryTake(folder);
        if (lock.isPresent()) {
          try {
            return new IndexFolder(lock.get());
          } catch (RocksDBException e) {
            delete(lock.get());
            throw new IOException(e.getMessage(), e);
          }
        }
      }
    } catch (IOException e) {
      throw new IndexException(root, StorageException.reason(e), e);
    }
  }

  /** Deletes this warehouse's folders that are not in use. */
  public void clear() throws IOException {
    deleteFree(folders(prefix));
  }

  /** Deletes the folders, of any warehouse, that were last opened before that time. */
  public void deleteUnusedSince(Instant time) throws IOException {
    List<Path> stale = folders("");
    // Each opening makes files, and so sets the folder's own time.
    stale.removeIf(folder -> folder.toFile().lastModified() >= time.toEpochMilli());
    deleteFree(stale);
  }

  private static void deleteFree(List<Path> folders) throws IOException {
    for (Path folder : folders) {
      Optional<FolderLock> lock = FolderLock.tryTake(folder);
      if (lock.isPresent()) {
        delete(lock.get());
      }
    }
  }

  private static void delete(FolderLock lock) throws IOException {
    try (lock) {
      lock.deleteFolder();
    }
  }

  /** Oldest first. */
  private List<Path> folders(String namePrefix) {
    List<Path> folders = new ArrayList<>();
    File[] all = root.toFile().listFiles();
    if (all != null) {
      Arrays.sort(all);
      for (File folder : all) {
        if (folder.getName().startsWith(namePrefix) && folder.isDirectory()) {
          folders.add(folder.toPath());
        }
      }
    }
    return folders;
  }
}
