package io.logshelf.catalog.storage.hdfs;

import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.RequestListener;
import io.logshelf.catalog.storage.RequestListener.Outcome;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StoredObject;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.AccessControlException;

/** HDFS, whose rename is atomic and can refuse a name that is taken. */
public final class HdfsStorage implements Storage {
  /** How often a rename is tried while others keep removing the target's empty folder. */
  private static final int RENAME_TRIES = 10;

  private static final int DEFAULT_PORT = 8020;

  private interface Call<T> {
    T on(DistributedFileSystem client, Path path) throws IOException;
  }

  private final NameNodes nameNodes;
  private final RequestListener listener;

  public HdfsStorage(Map<String, String> environment, RequestListener listener) {
    this.nameNodes = new NameNodes(environment);
    this.listener = listener;
  }

  @Override
  public boolean createIfAbsent(Location target, byte[] content) throws IOException {
    Location temporary = target.parent().child("." + UUID.randomUUID() + ".tmp");
    write(temporary, new ByteArrayInputStream(content));
    try {
      rename(temporary, target, Rename.NONE);
      return true;
    } catch (FileAlreadyExistsException taken) {
      delete(temporary);
      return false;
    }
  }

  @Override
  public void put(java.nio.file.Path localFile, Location target) throws IOException {
    try (InputStream in = Files.newInputStream(localFile)) {
      write(target, in);
    }
    Files.delete(localFile);
  }

  private void write(Location target, InputStream content) throws IOException {
    call(
        "create",
        target,
        (client, path) -> {
          // Otherwise a closed file may be only in the data nodes' memory.
          try (FSDataOutputStream out =
              client.createFile(path).recursive().overwrite(true).syncBlock().build()) {
            return content.transferTo(out);
          }
        });
  }

  @Override
  public InputStream open(Location file) throws IOException {
    return new FilterInputStream(call("open", file, DistributedFileSystem::open)) {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        try {
          return in.read(buffer, offset, length);
        } catch (FileNotFoundException moved) {
          throw new NoSuchFileException(file.toString());
        } catch (EOFException cut) {
          // A connection's end, which readers would take for the file's.
          throw new IOException("the download of " + file + " broke off", cut);
        }
      }
    };
  }

  @Override
  public Optional<StoredObject> stat(Location location) throws IOException {
    try {
      return Optional.of(
          stored(location, call("getFileInfo", location, DistributedFileSystem::getFileStatus)));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    }
  }

  @Override
  public List<StoredObject> list(Location folder) throws IOException {
    try {
      return Stream.of(call("getListing", folder, (client, path) -> client.listStatus(path)))
          // A file is listed as itself.
          .filter(found -> !found.getPath().toUri().getPath().equals(folder.path()))
          .map(found -> stored(folder.child(found.getPath().getName()), found))
          .sorted(Comparator.comparing(object -> object.location().path()))
          .toList();
    } catch (NoSuchFileException absent) {
      return List.of();
    }
  }

  private static StoredObject stored(Location location, FileStatus status) {
    return new StoredObject(
        location,
        status.isDirectory(),
        status.getLen(),
        Instant.ofEpochMilli(status.getModificationTime()));
  }

  @Override
  public boolean move(Location source, Location target) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        rename(source, target, Rename.OVERWRITE);
        return true;
      } catch (NoSuchFileException sourceOrFolder) {
        if (stat(source).isEmpty()) {
          return false;
        }
        if (tries == RENAME_TRIES) {
          throw sourceOrFolder;
        }
        createFolder(target.parent());
      }
    }
  }

  private void rename(Location source, Location target, Rename option) throws IOException {
    call(
        "rename",
        source,
        (client, path) -> {
          client.rename(path, pathOf(target), option);
          return true;
        });
  }

  @Override
  public boolean movesAtomically(Location source, Location target) {
    return true;
  }

  @Override
  public void delete(Location file) throws IOException {
    call("delete", file, (client, path) -> client.delete(path, false));
  }

  @Override
  public void createFolder(Location folder) throws IOException {
    call("mkdirs", folder, (client, path) -> client.mkdirs(path));
  }

  @Override
  public boolean deleteFolderIfEmpty(Location folder) throws IOException {
    Optional<StoredObject> found = stat(folder);
    if (found.isEmpty() || !found.get().isFolder()) {
      return found.isEmpty();
    }
    return call(
        "delete",
        folder,
        (client, path) -> {
          try {
            client.delete(path, false);
            return true;
          } catch (PathIsNotEmptyDirectoryException inUse) {
            return false;
          }
        });
  }

  @Override
  public Location canonical(Location location) throws IOException {
    URI root = nameNodes.of(location).getUri();
    String authority = root.getAuthority().toLowerCase(Locale.ROOT);
    return new Location(
        location.scheme(),
        root.getPort() == DEFAULT_PORT ? authority.replace(":" + DEFAULT_PORT, "") : authority,
        location.path());
  }

  @Override
  public void close() {
    nameNodes.close();
  }

  private <T> T call(String operation, Location location, Call<T> call) throws IOException {
    Outcome outcome = Outcome.FAILED;
    try {
      T result = call.on(nameNodes.of(location), pathOf(location));
      outcome = Outcome.OK;
      return result;
    } catch (FileNotFoundException e) {
      outcome = Outcome.ABSENT;
      throw new NoSuchFileException(location.toString());
    } catch (org.apache.hadoop.fs.FileAlreadyExistsException e) {
      outcome = Outcome.CONFLICT;
      throw new FileAlreadyExistsException(location.toString(), null, firstLine(e));
    } catch (AccessControlException e) {
      outcome = Outcome.DENIED;
      throw new AccessDeniedException(location.toString(), null, firstLine(e));
    } catch (IOException | IllegalArgumentException e) {
      // The second is Hadoop's answer to an unknown host, and to a name with a colon.
      throw new IOException(firstLine(e), e);
    } finally {
      listener.requested(operation, outcome);
    }
  }

  /** The name node sends its stack trace as part of the message. */
  private static String firstLine(Exception e) {
    return String.valueOf(e.getMessage())
        .replaceFirst("(?s)(\n|; For more details see:).*", "")
        .strip();
  }

  private static Path pathOf(Location location) {
    return new Path(null, null, location.path());
  }
}
