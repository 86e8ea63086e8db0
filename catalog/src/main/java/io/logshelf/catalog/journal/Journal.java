package io.logshelf.catalog.journal;

import io.logshelf.catalog.CommitUnknownException;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StorageException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A warehouse's numbered entries, and the floor at or below which they may have been trimmed.
 *
 * <p>A trimmed number is free again, so a process that slept can read or create a false entry
 * there. Whoever probes or creates therefore reads the floor afterwards, and trusts nothing at or
 * below it.
 */
public final class Journal {
  private static final int CREATE_TRIES = 3;

  private final Storage storage;
  private final NumberedFiles entries;
  private final NumberedFiles floors;

  /** The folder is the warehouse's own, {@code _logshelf}. */
  public Journal(Storage storage, Location folder) {
    this.storage = storage;
    this.entries = new NumberedFiles(storage, folder.child("journal"), ".entry");
    this.floors = new NumberedFiles(storage, folder.child("floors"), ".floor");
  }

  public Location folder() {
    return entries.folder();
  }

  public Location floorFolder() {
    return floors.folder();
  }

  public Location locate(long version) {
    return entries.of(version);
  }

  public Optional<Entry> read(long version) throws IOException {
    try (FrameFile file = open(version)) {
      Header header = file.header(version);
      List<byte[]> frames = new ArrayList<>();
      file.forEachFrame(frames::add);
      return Optional.of(new Entry(header, frames));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    }
  }

  public Optional<Header> header(long version) throws IOException {
    try (FrameFile file = open(version)) {
      return Optional.of(file.header(version));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    }
  }

  private FrameFile open(long version) throws IOException {
    return new FrameFile(locate(version), storage.open(locate(version)));
  }

  public boolean has(long version) throws IOException {
    return storage.hasFile(locate(version));
  }

  /** The highest number that a listing shows. */
  public long lastListed() throws IOException {
    return entries.last();
  }

  public long floor() throws IOException {
    return floors.last();
  }

  /**
   * Creates an entry under its number.
   *
   * @return false if another entry has taken the number
   * @throws CommitUnknownException if storage does not tell which
   */
  public boolean append(Entry entry) {
    long version = entry.header().head().version();
    requireExclusiveCreation();
    try {
      boolean created =
          create(entry.header(), FrameFile.encode(entry.header(), entry.frames()::forEach));
      if (version <= floor()) {
        throw new CommitUnknownException(
            "This process was held up so long that the journal was trimmed past entry %d, which it was writing. See 'logshelf catalog history' before trying again"
                .formatted(version),
            null);
      }
      return created;
    } catch (IOException e) {
      String advice =
          e instanceof AccessDeniedException
              ? "Make the warehouse writable, or name another with --warehouse"
              : "'logshelf catalog history' shows whether the change took effect";
      throw new CommitUnknownException(
          "Cannot write to the journal in %s: %s. %s"
              .formatted(entries.folder(), StorageException.reason(e), advice),
          e);
    }
  }

  /** Refuses a store on which two writers could both create an entry. */
  public void requireExclusiveCreation() {
    try {
      storage.requireExclusiveCreation(entries.folder());
    } catch (IOException e) {
      throw new StorageException("write in " + entries.folder(), e);
    }
  }

  /** A failed or refused write may be our own earlier try, so the id in the file decides. */
  private boolean create(Header header, byte[] content) throws IOException {
    long version = header.head().version();
    IOException failure = new IOException("entry " + version + " can be neither made nor read");
    for (int tries = 0; tries < CREATE_TRIES; tries++) {
      try {
        if (storage.createIfAbsent(locate(version), content)) {
          return true;
        }
      } catch (IOException e) {
        failure = e;
      }
      try {
        Optional<Header> winner = header(version);
        if (winner.isPresent()) {
          sync();
          return winner.get().id().equals(header.id());
        }
      } catch (IOException e) {
        failure.addSuppressed(e);
      }
    }
    throw failure;
  }

  /** Makes entries that others have created durable, before we act on them. */
  public void sync() throws IOException {
    storage.sync(entries.folder());
  }

  /** A late entry up to the head that was written by that time; the floor if there is none. */
  public long lastWrittenBy(Instant time, long head) throws IOException {
    long low = floor();
    long high = head;
    while (low < high) {
      long middle = (low + high + 1) >>> 1;
      Optional<Header> header = header(middle);
      if (header.isPresent() && !header.get().summary().time().isAfter(time)) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** Deletes the entries up to a version, which a later snapshot must cover. */
  public void trimThrough(long version) throws IOException {
    if (version > floor()) {
      storage.createIfAbsent(floors.of(version), new byte[0]);
    }
    long floor = floor();
    if (floor > 0) {
      storage.sync(floors.folder());
      entries.deleteBelow(floor + 1);
      floors.deleteBelow(floor);
    }
  }
}
