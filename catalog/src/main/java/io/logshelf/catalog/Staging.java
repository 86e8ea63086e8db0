package io.logshelf.catalog;

import io.logshelf.catalog.moves.Layout;
import io.logshelf.catalog.moves.StagedName;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Parallel;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Names a table's new files, and keeps them outside its folder until they are committed. */
public final class Staging {
  /** A file to be written at the local path, whose folder exists. */
  public record File(String name, Path localPath) {}

  private final Catalog catalog;
  private final Storage storage;
  private final Layout layout;
  private final Table table;
  private final long version;

  Staging(Catalog catalog, Table table, long version) {
    this.catalog = catalog;
    this.storage = catalog.storage();
    this.layout = catalog.layout();
    this.table = table;
    this.version = version;
  }

  /**
   * Names a new file.
   *
   * @param bucket or {@link io.logshelf.catalog.partition.FileContent#UNKNOWN}
   * @param extension such as {@code parquet}, without a dot; may be empty
   */
  public File newFile(int bucket, String extension) {
    String name =
        StagedName.create(table, Math.max(version, catalog.lastSeenVersion()), bucket, extension);
    Path folder =
        layout.warehouse().isLocal()
            ? layout.stagingFolder().toPath()
            : catalog.context().scratchFolder();
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      throw new StorageException("write in " + folder, e);
    }
    return new File(name, folder.resolve(name));
  }

  /** Makes written files durable in staging. Many at once cost little more than one. */
  public void store(List<File> files) {
    try {
      Parallel.forEach(files, file -> storage.put(file.localPath(), layout.staged(file.name())));
      if (layout.warehouse().isLocal() && !table.external()) {
        for (File file : files) {
          storage.link(layout.staged(file.name()), layout.link(file.name()));
        }
      }
      storage.sync(layout.stagingFolder());
      storage.sync(layout.ownFolder());
    } catch (IOException e) {
      throw new StorageException("store files in " + layout.stagingFolder(), e);
    }
  }

  /** Deletes files, stored or not, that were never offered to a commit. */
  public void abandon(List<File> files) {
    List<Location> places = new ArrayList<>();
    for (File file : files) {
      places.add(Location.of(file.localPath()));
      addPlaces(file.name(), places);
    }
    delete(places);
  }

  /** Deletes files whose commit was rejected or never tried. Not if its outcome is unknown. */
  public void abandonStored(List<NewFile> files) {
    List<Location> places = new ArrayList<>();
    files.forEach(file -> addPlaces(file.name(), places));
    delete(places);
  }

  private void addPlaces(String name, List<Location> places) {
    if (layout.warehouse().isLocal()) {
      places.add(layout.link(name));
    }
    places.add(layout.staged(name));
  }

  private void delete(List<Location> places) {
    // Work is abandoned on an interrupt, after which a remote store's client sends nothing.
    boolean interrupted = Thread.interrupted();
    try {
      storage.deleteAll(places);
    } catch (IOException e) {
      LoggerFactory.getLogger(Staging.class)
          .warn("Housekeeping will clear abandoned files later: {}", StorageException.reason(e));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
