package io.logshelf.catalog.index;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The sole use of a local folder, among processes and within this one. It never waits. */
final class FolderLock implements AutoCloseable {
  /** Closing any descriptor of a file drops the whole process's lock on it, so we open only one. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private FolderLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Empty if the folder is in use, or gone. */
  static Optional<FolderLock> tryTake(Path folder) throws IOException {
    try {
      Path file = folder.toRealPath().resolve("in-use");
      return HELD.add(file) ? lock(file) : Optional.empty();
    } catch (NoSuchFileException gone) {
      return Optional.empty();
    }
  }

  private static Optional<FolderLock> lock(Path file) throws IOException {
    boolean locked = false;
    try {
      FileChannel channel = FileChannel.open(file, CREATE, WRITE);
      try {
        locked = channel.tryLock() != null;
        return locked ? Optional.of(new FolderLock(file, channel)) : Optional.empty();
      } finally {
        if (!locked) {
          channel.close();
        }
      }
    } finally {
      if (!locked) {
        HELD.remove(file);
      }
    }
  }

  Path folder() {
    return file.resolveSibling("");
  }

  /** False once someone has deleted the folder. */
  boolean isIntact() {
    return Files.exists(file);
  }

  /** Deletes the folder, which holds only files. The name goes first, so nobody opens a part. */
  void deleteFolder() throws IOException {
    Path doomed = folder().resolveSibling(IndexPool.DOOMED + folder().getFileName());
    try {
      Files.move(folder(), doomed);
      try (DirectoryStream<Path> files = Files.newDirectoryStream(doomed)) {
        for (Path each : files) {
          Files.deleteIfExists(each);
        }
      }
      Files.deleteIfExists(doomed);
    } catch (NoSuchFileException gone) {
      // Someone has cleared the cache.
    }
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      HELD.remove(file);
    }
  }
}
