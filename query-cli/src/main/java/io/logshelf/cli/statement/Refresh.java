package io.logshelf.cli.statement;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.syntax.HiveParser.PartitionContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** REFRESH: takes note of the files that were added, changed or removed by hand. */
record Refresh(Session session, Table table) {
  void run(@Nullable PartitionContext clause) {
    Map<Partition, List<DataFile>> registered = new LinkedHashMap<>();
    try (CatalogView view = session.catalog().read()) {
      for (Partition partition : PartitionFilter.existing(table, clause, view)) {
        registered.put(partition, view.files(table, partition.key()));
      }
    }
    if (table.external()) {
      session.status("Nothing to refresh: an external table's files are listed for each query");
      return;
    }
    Adoption adoption = new Adoption(session, table);
    // This also finishes the moves of the files just read, so any that is absent now is gone.
    adoption.look(List.copyOf(registered.keySet()));
    List<DataFile> stale = new ArrayList<>();
    registered.forEach((partition, files) -> stale.addAll(gone(partition, files)));
    session.status(
        session.commit(
            "REFRESH " + table.name(),
            transaction -> {
              List<DataFile> forgotten =
                  stale.stream().filter(file -> transaction.isLive(table, file)).toList();
              forgotten.forEach(file -> transaction.forgetFile(table, file));
              return "Refreshed %s: adopted %s, and forgot %s that had gone"
                  .formatted(
                      table.name(),
                      Quantities.count(adoption.addTo(transaction), "file"),
                      Quantities.count(forgotten.size()));
            }));
  }

  /** A whole folder that is away may come back, as a mount does, so its files stay registered. */
  private List<DataFile> gone(Partition partition, List<DataFile> files) {
    Location folder = session.place(partition.folder());
    if (!files.isEmpty() && Folders.stat(session, folder).isEmpty()) {
      session.status(
          "Note: %s is gone; restore it, or give up its files with TRUNCATE or DROP PARTITION"
              .formatted(folder));
      return List.of();
    }
    Set<String> present =
        session.catalog().files().list(table, partition).stream()
            .filter(file -> file.content().sizeBytes() > 0)
            .map(DataFile::path)
            .collect(Collectors.toSet());
    return files.stream().filter(file -> !present.contains(file.path())).toList();
  }
}
