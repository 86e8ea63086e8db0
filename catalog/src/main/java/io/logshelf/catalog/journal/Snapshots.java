package io.logshelf.catalog.journal;

import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StoredObject;
import java.io.IOException;
import java.util.NavigableMap;
import java.util.function.Consumer;

/** Whole catalogs, each stored as the changes that lead to it from an empty one. */
public final class Snapshots {
  private final Storage storage;
  private final NumberedFiles files;

  /** The folder is the warehouse's own, {@code _logshelf}. */
  public Snapshots(Storage storage, Location folder) {
    this.storage = storage;
    this.files = new NumberedFiles(storage, folder.child("snapshots"), ".snapshot");
  }

  public Location folder() {
    return files.folder();
  }

  /** The files, by version. */
  public NavigableMap<Long, StoredObject> list() throws IOException {
    return files.list();
  }

  /** Stores the catalog as of an entry. The content makes its changes on its argument. */
  public void write(Header lastEntry, Consumer<Changes> content) throws IOException {
    store(lastEntry.head().version(), encode(lastEntry, content));
  }

  /** The file that {@link #write} would store. */
  public static byte[] encode(Header lastEntry, Consumer<Changes> content) throws IOException {
    return FrameFile.encode(
        lastEntry,
        frames -> {
          ChangeCodec codec = new ChangeCodec(frames);
          content.accept(codec);
          codec.flush();
        });
  }

  public void store(long version, byte[] file) throws IOException {
    storage.createIfAbsent(files.of(version), file);
  }

  /** Hands a snapshot's frames to the visitor, and returns the state that they make. */
  public Head read(long version, Consumer<byte[]> visitor) throws IOException {
    try (FrameFile file = new FrameFile(files.of(version), storage.open(files.of(version)))) {
      Head head = file.header(version).head();
      file.forEachFrame(visitor);
      return head;
    }
  }

  public void deleteBelow(long version) throws IOException {
    files.deleteBelow(version);
  }
}
