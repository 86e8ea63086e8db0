package io.logshelf.cli.statement;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.moves.Layout;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Table;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Keeps one table's statements away from another's files. A managed table deletes its files, so it
 * shares its folders with no other managed table. An external table may look into any folder, but
 * removes nothing from one that another table reads.
 */
final class Ownership {
  private static final String ADVICE = "; choose another LOCATION, or make the table EXTERNAL";

  private Ownership() {}

  /** The place with its links followed, or an error if it is among the catalog's own files. */
  static Location outsideCatalog(Session session, Location place) {
    Location real = Folders.real(session, place);
    if (isInCatalog(session, real)) {
      throw new LogshelfException(place + " is in the catalog's own folder");
    }
    return real;
  }

  static boolean isInCatalog(Session session, Location place) {
    return new Layout(session.catalog().location()).ownFolder().contains(place);
  }

  static void checkNewTable(Session session, CatalogView view, Table table) {
    checkFolder(session, view, table, session.place(table.location()));
  }

  /** Refuses to give a managed table a folder whose files are not its own. */
  static void checkFolder(Session session, CatalogView view, Table table, Location folder) {
    if (table.external()) {
      return;
    }
    if (folder.contains(session.catalog().location())) {
      throw new LogshelfException(folder + " holds the whole warehouse" + ADVICE);
    }
    for (Table other : others(view, table, folder)) {
      if (!other.external() || Folders.holdsData(session, folder)) {
        throw new LogshelfException(
            "%s overlaps a folder of table %s%s".formatted(folder, other.name(), ADVICE));
      }
    }
  }

  /** For each folder that another table reads and that may be one of these, that table. */
  static Map<Location, Table> sharedFolders(
      Session session, CatalogView view, Table table, Collection<Location> folders) {
    Location home = session.place(table.location());
    Map<UUID, Table> others = new HashMap<>();
    Stream.concat(Stream.of(home), folders.stream().filter(folder -> !home.contains(folder)))
        .flatMap(folder -> others(view, table, folder).stream())
        .forEach(other -> others.put(other.id(), other));
    Map<Location, Table> shared = new HashMap<>();
    for (Table other : others.values()) {
      for (Partition partition : view.partitions(other, PartitionKey.ROOT)) {
        shared.put(session.place(partition.folder()), other);
      }
    }
    return shared;
  }

  /** Refuses to take away a file that a managed table has registered. */
  static void checkUnregistered(Session session, CatalogView view, Set<Location> files) {
    Map<UUID, Table> owners = new HashMap<>();
    files.stream()
        .map(Location::parent)
        .distinct()
        .flatMap(folder -> view.tablesOverlapping(folder).stream())
        .forEach(owner -> owners.put(owner.id(), owner));
    for (Table owner : owners.values()) {
      view.forEachFile(
          owner,
          PartitionKey.ROOT,
          file -> {
            if (files.contains(session.place(file.path()))) {
              throw new LogshelfException(
                  "%s belongs to table %s, and cannot be moved; LOAD DATA LOCAL copies it"
                      .formatted(session.place(file.path()), owner.name()));
            }
          });
    }
  }

  private static List<Table> others(CatalogView view, Table table, Location folder) {
    return view.tablesOverlapping(folder).stream()
        .filter(other -> !other.id().equals(table.id()))
        .toList();
  }
}
