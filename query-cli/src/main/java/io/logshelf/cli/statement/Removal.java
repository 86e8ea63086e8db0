package io.logshelf.cli.statement;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The files that go to the trash with some partitions but are not in the catalog: an external
 * table's, and those put into a managed table by hand, which a later REFRESH would otherwise bring
 * back. They are listed once, before the commit, because listing is slow. Registered files are
 * taken from each try at the commit.
 */
final class Removal {
  private final Table table;
  private final List<DataFile> unregistered;

  private Removal(Table table, List<DataFile> unregistered) {
    this.table = table;
    this.unregistered = unregistered;
  }

  /** For DROP, which leaves an external table's files where they are. */
  static Removal dropping(
      Session session, Table table, Function<CatalogView, List<Partition>> partitions) {
    return table.external()
        ? new Removal(table, List.of())
        : emptying(session, table, session.read(partitions));
  }

  /** For TRUNCATE and OVERWRITE. */
  static Removal emptying(Session session, Table table, List<Partition> partitions) {
    if (partitions.isEmpty()) {
      return new Removal(table, List.of());
    }
    session.catalog().files().finishMoves();
    Map<Location, List<DataFile>> byFolder = new LinkedHashMap<>();
    for (DataFile file : new FolderListing(session, table).unregistered(partitions)) {
      Location folder = session.place(file.path()).parent();
      byFolder.computeIfAbsent(folder, unused -> new ArrayList<>()).add(file);
    }
    if (byFolder.isEmpty()) {
      return new Removal(table, List.of());
    }
    Map<Location, Table> shared =
        session.read(view -> Ownership.sharedFolders(session, view, table, byFolder.keySet()));
    List<DataFile> files = new ArrayList<>();
    byFolder.forEach(
        (folder, found) -> {
          Table other = shared.get(folder);
          if (other == null) {
            files.addAll(found);
          } else if (table.external()) {
            throw new LogshelfException(
                "The files in %s also belong to table %s, so they cannot be removed through %s"
                    .formatted(folder, other.name(), table.name()));
          }
        });
    return new Removal(table, files);
  }

  /** Call this before the registered files are removed, to tell those adopted since the listing. */
  void removeUnregistered(Transaction transaction) {
    for (DataFile file : unregistered) {
      if (transaction.file(table, file.partition(), file.name()).isEmpty()) {
        transaction.removeFile(table, file);
      }
    }
  }
}
