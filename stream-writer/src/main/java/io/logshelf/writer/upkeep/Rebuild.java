package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.journal.DamagedJournalException;
import io.logshelf.catalog.moves.Layout;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.storage.StoredObject;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.text.Quantities;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Makes the index again from the journal or, if that is lost, the catalog from the directories. It
 * changes no data file, and deletes nothing of a damaged journal that it cannot replace.
 */
public final class Rebuild {
  /** What the catalog was made from. */
  public enum Origin {
    JOURNAL,
    /** The journal had damaged files, which the index had read while they were whole. */
    INDEX,
    DIRECTORIES
  }

  /**
   * The outcome.
   *
   * @param losses what could not be recovered, a sentence each
   */
  public record Result(Origin origin, List<String> losses) {}

  private final Catalog catalog;
  private final Storage storage;
  private final Layout layout;

  public Rebuild(Catalog catalog) {
    this.catalog = catalog;
    this.storage = catalog.storage();
    this.layout = catalog.layout();
  }

  /** The progress hears of each file that is read, from any thread. */
  public Result run(Consumer<String> progress) {
    catalog.acceptLostJournal();
    try {
      try {
        if (version() > 0) {
          return new Result(fromJournal(), List.of());
        }
      } catch (DamagedJournalException beyondRepair) {
        // The directories are all that is left.
      }
      return new Result(Origin.DIRECTORIES, fromDirectories(progress));
    } catch (IOException e) {
      throw new StorageException("rebuild the catalog of " + catalog.location(), e);
    }
  }

  private long version() {
    try (CatalogView view = catalog.read()) {
      return view.version();
    }
  }

  private Origin fromJournal() throws IOException {
    boolean damaged = !catalog.journalFiles().findDamaged().isEmpty();
    if (damaged) {
      catalog.journalFiles().restartFromIndex();
    }
    catalog.rebuildIndex();
    return damaged ? Origin.INDEX : Origin.JOURNAL;
  }

  private List<String> fromDirectories(Consumer<String> progress) throws IOException {
    List<String> losses = new ArrayList<>();
    List<FoundTable> tables = new ArrayList<>();
    for (Map.Entry<String, List<StoredObject>> folder : filesByTableFolder().entrySet()) {
      FoundTable.read(catalog, folder.getKey(), folder.getValue(), progress, losses::add)
          .ifPresent(tables::add);
    }
    if (tables.isEmpty() && losses.isEmpty() && storage.list(layout.ownFolder()).isEmpty()) {
      throw new LogshelfException(
          "There is no warehouse in %s; name one with --warehouse".formatted(catalog.location()));
    }
    setRemainsAside(losses);
    catalog.rebuildIndex();
    List<String> refused = new ArrayList<>();
    // In one entry, so that a crash leaves a catalog that is still to be rebuilt, not half of one.
    catalog.commit(
        "Rebuild the catalog from the directories",
        entry -> {
          if (entry.version() > 0) {
            throw new LogshelfException(
                "Another process has begun a journal; stop it, and try again");
          }
          refused.clear();
          entry.putDatabase(Database.DEFAULT);
          tables.forEach(table -> table.register(entry, refused::add));
        });
    losses.addAll(refused);
    losses.add(
        "Kafka positions are lost: 'logshelf run' refuses these tables until --start-from says where to start");
    losses.add(
        "Table properties (time zone and retention too), comments, buckets, empty tables and tables"
            + " outside the warehouse are lost, and every table found is now a managed one");
    return losses;
  }

  private Map<String, List<StoredObject>> filesByTableFolder() throws IOException {
    Map<String, List<StoredObject>> tables = new TreeMap<>();
    for (StoredObject file : Folders.visibleFiles(storage, catalog.location())) {
      List<String> levels = List.of(catalog.location().relativize(file.location()).split("/", -1));
      int depth = levels.get(0).endsWith(".db") ? 2 : 1;
      if (levels.size() > depth) {
        tables
            .computeIfAbsent(
                String.join("/", levels.subList(0, depth)), folder -> new ArrayList<>())
            .add(file);
      }
    }
    return tables;
  }

  /** A new journal would never clear what the old one knew of, and must not meet its entries. */
  private void setRemainsAside(List<String> losses) throws IOException {
    Location aside = layout.ownFolder().child("lost-" + catalog.clock().instant().getEpochSecond());
    List<Location> folders = new ArrayList<>(List.of(layout.stagingFolder(), layout.trashFolder()));
    folders.addAll(catalog.journalFiles().folders());
    int moved = 0;
    for (Location folder : folders) {
      for (StoredObject file : Folders.walk(storage, folder, found -> true)) {
        storage.move(file.location(), aside.child(layout.ownFolder().relativize(file.location())));
        moved++;
      }
    }
    storage.deleteAll(
        storage.list(layout.linkFolder()).stream().map(StoredObject::location).toList());
    if (moved > 0) {
      losses.add(
          "%s of the old journal, staging and the trash are set aside in %s; staging may hold rows of a last commit"
              .formatted(Quantities.count(moved, "file"), aside));
    }
  }
}
