package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.moves.Layout;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The empty {@code _SUCCESS} files that tell other programs that a day is finished. */
final class SuccessMarkers {
  private final Catalog catalog;
  private final Table table;

  SuccessMarkers(Catalog catalog, Table table) {
    this.catalog = catalog;
    this.table = table;
  }

  boolean exists(PartitionKey day) {
    return place(day).filter(this::exists).isPresent();
  }

  /** Returns whether this call has made it. */
  boolean put(PartitionKey day) {
    Location marker = place(day).orElse(null);
    if (marker == null || exists(marker)) {
      return false;
    }
    // A crash may have left the day's last swap half done.
    catalog.files().finishMoves();
    try {
      return catalog.storage().createIfAbsent(marker, new byte[0]);
    } catch (IOException e) {
      throw new StorageException("write " + marker, e);
    }
  }

  private boolean exists(Location marker) {
    try {
      return catalog.storage().hasFile(marker);
    } catch (IOException e) {
      throw new StorageException("read " + marker, e);
    }
  }

  /** Empty if the day has been dropped, or all its partitions have a LOCATION of their own. */
  private Optional<Location> place(PartitionKey day) {
    List<Partition> partitions;
    try (CatalogView view = catalog.read()) {
      partitions = view.partitions(table, day);
    }
    Location root = catalog.location().resolve(table.location());
    for (Partition partition : partitions) {
      Location folder = catalog.location().resolve(partition.folder());
      List<String> levels = List.of(root.relativize(folder).split("/", -1));
      if (root.contains(folder) && levels.size() == partition.key().depth()) {
        return Optional.of(
            root.child(String.join("/", levels.subList(0, day.depth())))
                .child(Layout.SUCCESS_MARKER));
      }
    }
    return Optional.empty();
  }
}
