package io.logshelf.catalog.storage;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A POSIX file system with hard links. */
public final class LocalStorage implements Storage {
  /** How often a rename is tried while others keep removing the target's empty folder. */
  private static final int RENAME_TRIES = 10;

  @Override
  public boolean createIfAbsent(Location target, byte[] content) throws IOException {
    Path path = target.toPath();
    createDurableFolder(target.parent());
    Path temporary = temporaryBeside(path);
    try {
      Files.write(temporary, content, CREATE_NEW);
      force(temporary);
      // Unlike a rename, a link fails if the name is taken.
      Files.createLink(path, temporary);
    } catch (FileAlreadyExistsException taken) {
      return false;
    } finally {
      Files.deleteIfExists(temporary);
    }
    sync(target.parent());
    return true;
  }

  @Override
  public void put(Path localFile, Location target) throws IOException {
    if (!target.toPath().equals(localFile.toAbsolutePath())) {
      createFolder(target.parent());
      Files.move(localFile, target.toPath(), StandardCopyOption.REPLACE_EXISTING);
    }
    force(target.toPath());
  }

  @Override
  public InputStream open(Location file) throws IOException {
    return Files.newInputStream(file.toPath());
  }

  @Override
  public Optional<StoredObject> stat(Location location) throws IOException {
    try {
      BasicFileAttributes file = Files.readAttributes(location.toPath(), BasicFileAttributes.class);
      return Optional.of(
          new StoredObject(
              location, file.isDirectory(), file.size(), file.lastModifiedTime().toInstant()));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    }
  }

  @Override
  public List<StoredObject> list(Location folder) throws IOException {
    List<StoredObject> found = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder.toPath())) {
      for (Path entry : entries) {
        stat(Location.of(entry)).ifPresent(found::add);
      }
    } catch (NoSuchFileException | NotDirectoryException absent) {
      return List.of();
    }
    found.sort(Comparator.comparing(object -> object.location().path()));
    return found;
  }

  @Override
  public boolean move(Location source, Location target) throws IOException {
    try {
      return rename(source.toPath(), target);
    } catch (AtomicMoveNotSupportedException otherFileSystem) {
      return copyAndDelete(source, target);
    }
  }

  private boolean rename(Path source, Location target) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        if (tries > 1) {
          createFolder(target.parent());
        }
        Files.move(source, target.toPath(), ATOMIC_MOVE);
        return true;
      } catch (NoSuchFileException sourceOrFolder) {
        if (Files.notExists(source, LinkOption.NOFOLLOW_LINKS)) {
          return false;
        }
        if (tries == RENAME_TRIES) {
          throw sourceOrFolder;
        }
      }
    }
  }

  private boolean copyAndDelete(Location source, Location target) throws IOException {
    Path temporary = temporaryBeside(target.toPath());
    try {
      Files.copy(source.toPath(), temporary);
      force(temporary);
      Files.move(temporary, target.toPath(), ATOMIC_MOVE);
    } catch (NoSuchFileException e) {
      if (Files.notExists(source.toPath())) {
        return false;
      }
      throw e;
    } finally {
      Files.deleteIfExists(temporary);
    }
    sync(target.parent());
    delete(source);
    return true;
  }

  @Override
  public boolean movesAtomically(Location source, Location target) throws IOException {
    return deviceOf(source).equals(deviceOf(target));
  }

  private static Object deviceOf(Location location) throws IOException {
    try {
      return Files.getAttribute(location.toPath(), "unix:dev");
    } catch (NoSuchFileException absent) {
      return deviceOf(location.parent());
    }
  }

  @Override
  public boolean link(Location existing, Location link) throws IOException {
    if (!Files.isDirectory(link.parent().toPath())) {
      createFolder(link.parent());
    }
    try {
      Files.createLink(link.toPath(), existing.toPath());
      return true;
    } catch (FileAlreadyExistsException linked) {
      return true;
    } catch (FileSystemException e) {
      // Java has no type for "another file system" or "another user's file".
      if (e.getClass() == FileSystemException.class) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public void delete(Location file) throws IOException {
    Files.deleteIfExists(file.toPath());
  }

  @Override
  public void createFolder(Location folder) throws IOException {
    if (!Files.isDirectory(folder.toPath())) {
      Files.createDirectories(folder.toPath());
    }
  }

  private void createDurableFolder(Location folder) throws IOException {
    if (!Files.isDirectory(folder.toPath())) {
      createDurableFolder(folder.parent());
      createFolder(folder);
      sync(folder.parent());
    }
  }

  @Override
  public boolean deleteFolderIfEmpty(Location folder) throws IOException {
    Path path = folder.toPath();
    if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      return Files.notExists(path, LinkOption.NOFOLLOW_LINKS);
    }
    try {
      Files.deleteIfExists(path);
      return true;
    } catch (DirectoryNotEmptyException inUse) {
      return false;
    }
  }

  @Override
  public void sync(Location folder) throws IOException {
    try {
      force(folder.toPath());
    } catch (NoSuchFileException removed) {
      // It holds no name that could be lost.
    }
  }

  @Override
  public boolean ignoresCase(Location folder) throws IOException {
    Path probe = temporaryBeside(folder.toPath().resolve("probe"));
    Files.createFile(probe);
    try {
      return Files.exists(probe.resolveSibling(probe.getFileName().toString().replace('t', 'T')));
    } finally {
      Files.delete(probe);
    }
  }

  /** A name that Hive and our listings pass over. */
  private static Path temporaryBeside(Path path) {
    return path.resolveSibling("." + UUID.randomUUID() + ".tmp");
  }

  private static void force(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, READ)) {
      channel.force(true);
    }
  }
}
