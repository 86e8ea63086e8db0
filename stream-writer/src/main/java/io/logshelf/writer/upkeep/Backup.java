package io.logshelf.writer.upkeep;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.JournalFiles;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.moves.Layout;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Parallel;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.storage.StoredObject;
import io.logshelf.writer.file.DataFiles;
import io.logshelf.writer.upkeep.Inventory.Item;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes a folder a copy of one version of a warehouse, while writers go on. The copy is itself a
 * warehouse. New files come first, then the catalog, and only then do the files go that it no
 * longer has, so an interrupted backup has destroyed nothing of the one before.
 */
public final class Backup {
  /** Holds the files of managed tables whose LOCATION is not in the warehouse. */
  public static final String OUTSIDE_FOLDER = "_outside";

  public record Result(
      long version,
      int files,
      int copiedFiles,
      long copiedBytes,
      int deletedFiles,
      long outsideFiles) {}

  private final Catalog catalog;
  private final Storage storage;
  private final Location target;
  private final Layout layout;

  public Backup(Catalog catalog, Location target) {
    this.catalog = catalog;
    this.storage = catalog.storage();
    this.target = target;
    this.layout = new Layout(target);
  }

  /** The progress, from 0 to 1, may come from any thread. */
  public Result run(DoubleConsumer progress) {
    if (target.contains(catalog.location()) || catalog.location().contains(target)) {
      throw refusal("it overlaps the warehouse");
    }
    try (Catalog copy = Catalog.open(target, catalog.context())) {
      List<Item> items = new ArrayList<>();
      JournalFiles.Copy version =
          catalog.journalFiles().copy(view -> items.addAll(Inventory.of(view)));
      claimTarget();
      if (!version.supersedes(copy)) {
        throw refusal("it holds another history than this warehouse, or has been written to");
      }
      Map<Location, StoredObject> present = filesInTarget();
      List<DataFile> files = items.stream().map(Item::file).toList();
      List<DataFile> lacking =
          files.stream().filter(file -> !isCopy(present.get(place(file)), file)).toList();
      long copiedBytes = copyAll(lacking, progress);
      version.writeTo(copy);
      files.forEach(file -> present.remove(place(file)));
      Folders.delete(storage, target, List.copyOf(present.keySet()));
      relink(files);
      long outside = files.stream().filter(this::liesOutside).count();
      return new Result(
          version.version(), files.size(), lacking.size(), copiedBytes, present.size(), outside);
    } catch (IOException e) {
      throw new StorageException("back up to " + target, e);
    }
  }

  /** Whatever else is in the folder will be deleted, so it must be new or already our backup. */
  private void claimTarget() throws IOException {
    Location note = layout.ownFolder().child("backup-of");
    byte[] source = catalog.location().toString().getBytes(UTF_8);
    if (!storage.hasFile(note)) {
      if (storage.hasFile(target)
          || !Folders.walk(storage, target, Folders::isOrdinary).isEmpty()) {
        throw refusal("it is not empty, and not an earlier backup");
      }
      storage.createIfAbsent(note, source);
    }
    try (InputStream in = storage.open(note)) {
      String noted = new String(in.readAllBytes(), UTF_8);
      if (!noted.equals(catalog.location().toString())) {
        throw refusal("it is a backup of " + noted);
      }
    }
  }

  private Map<Location, StoredObject> filesInTarget() throws IOException {
    return Folders.walk(
            storage,
            target,
            found -> Folders.isOrdinary(found) && !found.location().equals(layout.ownFolder()))
        .stream()
        .collect(Collectors.toMap(StoredObject::location, file -> file));
  }

  /** A name that we made is never used again, but that of a file which we found may be. */
  private static boolean isCopy(@Nullable StoredObject there, DataFile file) {
    return there != null
        && there.sizeBytes() == file.content().sizeBytes()
        && (!file.wasFound()
            || (there.location().isLocal()
                ? there.modifiedAt().equals(file.foundModifiedAt())
                : there.modifiedAt().isAfter(file.addedAt())));
  }

  private long copyAll(List<DataFile> files, DoubleConsumer progress) throws IOException {
    long total = files.stream().mapToLong(file -> file.content().sizeBytes()).sum();
    AtomicLong copied = new AtomicLong();
    Parallel.forEach(
        files,
        file -> {
          copy(file);
          progress.accept(copied.addAndGet(file.content().sizeBytes()) / (double) total);
        });
    Set<Location> folders = new HashSet<>();
    for (DataFile file : files) {
      Location folder = place(file).parent();
      while (target.contains(folder) && folders.add(folder)) {
        folder = folder.parent();
      }
    }
    Parallel.forEach(folders, storage::sync);
    return total;
  }

  /**
   * By way of another name, which the next backup deletes, so that no part passes for the whole.
   */
  private void copy(DataFile file) throws IOException {
    Location incoming = target.child("_incoming-" + UUID.randomUUID());
    Path local =
        target.isLocal()
            ? incoming.toPath()
            : Files.createDirectories(catalog.context().scratchFolder()).resolve(incoming.name());
    try (InputStream in = Inventory.open(catalog, file)) {
      Files.copy(in, local);
      requireIntact(file, local);
      Instant modified = file.foundModifiedAt();
      if (modified != null) {
        Files.setLastModifiedTime(local, FileTime.from(modified));
      }
      storage.put(local, incoming);
      storage.move(incoming, place(file));
    } finally {
      Files.deleteIfExists(local);
    }
  }

  private static void requireIntact(DataFile file, Path copy) throws IOException {
    FileContent content = file.content();
    if (Files.size(copy) != content.sizeBytes()
        || (content.crc32c() != FileContent.UNKNOWN
            && content.crc32c() != DataFiles.crc32c(Files.newInputStream(copy)))) {
      throw new LogshelfException(
          "%s has changed since it was stored, so the backup stays as it was. See 'logshelf catalog verify'"
              .formatted(file.path()));
    }
  }

  /** Queries need each file's second name once the copy is in use, and compaction runs in it. */
  private void relink(List<DataFile> files) throws IOException {
    if (!target.isLocal()) {
      return;
    }
    Set<Location> stale = new HashSet<>();
    storage.list(layout.linkFolder()).forEach(link -> stale.add(link.location()));
    for (DataFile file : files) {
      if (!liesOutside(file) && !stale.remove(layout.link(file))) {
        storage.link(place(file), layout.link(file));
      }
    }
    storage.deleteAll(stale);
  }

  private Location place(DataFile file) {
    Location source = catalog.layout().published(file);
    return liesOutside(file)
        ? target.child(OUTSIDE_FOLDER + "/" + source.authority().replace(':', '_') + source.path())
        : target.child(catalog.location().relativize(source));
  }

  private boolean liesOutside(DataFile file) {
    return !catalog.location().contains(catalog.layout().published(file));
  }

  private LogshelfException refusal(String reason) {
    return new LogshelfException(
        "Cannot back up to %s: %s. Name a new or empty folder".formatted(target, reason));
  }
}
