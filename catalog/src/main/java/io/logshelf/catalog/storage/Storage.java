package io.logshelf.catalog.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Files and folders, with no more than local disk, S3 and HDFS can all give. Implementations are
 * thread-safe and make missing parent folders. A call that throws may still have taken effect.
 */
public interface Storage extends AutoCloseable {
  /**
   * Creates a durable file, which readers see whole or not at all. Of several callers exactly one
   * creates it.
   *
   * @return false, changing nothing, if the place is taken; it may be by an earlier try of ours
   */
  boolean createIfAbsent(Location target, byte[] content) throws IOException;

  /**
   * Tries out that {@link #createIfAbsent} holds in a folder, where that is not certain.
   *
   * @throws io.logshelf.catalog.LogshelfException if it does not
   */
  default void requireExclusiveCreation(Location folder) throws IOException {}

  /**
   * Stores a local file under a name that nobody else uses, and removes the local one unless it is
   * the target. The bytes are durable on return, and the name after {@link #sync} of its folder. A
   * crash may leave part of the file.
   */
  void put(Path localFile, Location target) throws IOException;

  /**
   * Reads a file.
   *
   * @throws NoSuchFileException if there is none
   */
  InputStream open(Location file) throws IOException;

  /** Copies a file to local disk, over what is there. A crash may leave part of it. */
  default void download(Location file, Path localFile) throws IOException {
    try (InputStream in = open(file)) {
      Files.copy(in, localFile, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  /** The file or folder at that place. */
  Optional<StoredObject> stat(Location location) throws IOException;

  /** Whether a file is there. Cheaper than {@link #stat} where folders are only implied. */
  default boolean hasFile(Location file) throws IOException {
    Optional<StoredObject> found = stat(file);
    return found.isPresent() && !found.get().isFolder();
  }

  /** What lies directly in a folder, sorted by name; nothing if there is no such folder. */
  List<StoredObject> list(Location folder) throws IOException;

  /**
   * Moves a file, over any at the target, which readers see whole or not at all. Unless the move
   * {@link #movesAtomically}, a crash may leave the file in both places.
   *
   * @return false if the source does not exist
   */
  boolean move(Location source, Location target) throws IOException;

  /**
   * Does a {@link #move}, but leaves the source where {@link #deleteAll} costs less than a delete
   * for each file.
   *
   * @return whether the caller must delete the source
   */
  default boolean beginMove(Location source, Location target) throws IOException {
    move(source, target);
    return false;
  }

  /** Whether a move between these places is one step, not a copy and a delete. */
  boolean movesAtomically(Location source, Location target) throws IOException;

  /**
   * Gives a file a second name that outlives the first and costs no space.
   *
   * @return false if this storage cannot
   */
  default boolean link(Location existing, Location link) throws IOException {
    return false;
  }

  /** Deletes a file, if it is there. */
  void delete(Location file) throws IOException;

  /** Deletes those of the files that are there. */
  default void deleteAll(Collection<Location> files) throws IOException {
    for (Location file : files) {
      delete(file);
    }
  }

  /** Makes a folder that listings show even while it is empty. */
  void createFolder(Location folder) throws IOException;

  /**
   * Deletes a folder if it is empty.
   *
   * @return whether it is gone, also if it never was there
   */
  boolean deleteFolderIfEmpty(Location folder) throws IOException;

  /** Makes the names that were put or moved into a folder, or out of it, survive a power cut. */
  default void sync(Location folder) throws IOException {}

  /** Whether {@code Web1} and {@code web1} would be one name in this folder, which exists. */
  default boolean ignoresCase(Location folder) throws IOException {
    return false;
  }

  /** The place with its store spelled in one way, so that two names for it compare equal. */
  default Location canonical(Location location) throws IOException {
    return location;
  }

  /** Tells the listener of the requests to remote stores from now on, in place of any other. */
  default void reportRequestsTo(RequestListener listener) {}

  /** Names a remote store that is keeping a small request waiting, if one is. */
  default Optional<String> slowness() {
    return Optional.empty();
  }

  @Override
  default void close() {}
}
