package io.logshelf.cli.statement;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.partition.PartitionValues;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.StoredObject;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.script.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Compares the folders under a table with its registered partitions. */
final class PartitionScan {
  private final Session session;
  private final Table table;
  private final Set<Location> known = new HashSet<>();
  private final Set<Location> aboveKnown = new HashSet<>();
  private final Map<PartitionKey, Partition> byKey = new HashMap<>();
  private final List<Partition> unknown = new ArrayList<>();
  private final List<Partition> registered;
  private final long version;

  PartitionScan(Session session, Table table) {
    this.session = session;
    this.table = table;
    try (CatalogView view = session.catalog().read()) {
      this.version = view.version();
      this.registered = view.partitions(table, PartitionKey.ROOT);
    }
    // After the read, so that every partition seen there has its folder.
    session.catalog().files().finishMoves();
    Location home = session.place(table.location());
    for (Partition partition : registered) {
      Location folder = session.place(partition.folder());
      byKey.put(partition.key(), partition);
      known.add(folder);
      Location above = folder.parent();
      while (home.contains(above) && aboveKnown.add(above)) {
        above = above.parent();
      }
    }
    if (!table.partitionColumns().isEmpty()) {
      walk(home, PartitionKey.ROOT);
    }
  }

  /** The partitions that folders stand for, and that are not registered. */
  List<Partition> unknown() {
    return List.copyOf(unknown);
  }

  /** The journal version that the folders were compared with. */
  long version() {
    return version;
  }

  List<Partition> registered() {
    return registered;
  }

  /** The registered partitions whose folder is gone. */
  List<Partition> missing() {
    return registered.stream()
        .filter(partition -> partition.key().depth() > 0)
        .filter(partition -> Folders.stat(session, session.place(partition.folder())).isEmpty())
        .toList();
  }

  /** The key that a folder's name adds to a prefix, if it names the next column and a value. */
  static Optional<PartitionKey> child(Table table, PartitionKey prefix, String name) {
    Column column = table.partitionColumns().get(prefix.depth());
    String start = PartitionPaths.escape(column.name()) + "=";
    if (!name.regionMatches(true, 0, start, 0, start.length()) || name.length() == start.length()) {
      return Optional.empty();
    }
    String text = PartitionPaths.value(name.substring(start.length()));
    return text == null
        ? Optional.of(prefix.child(null))
        : PartitionValues.canonical(column.type(), text).map(prefix::child);
  }

  private void walk(Location folder, PartitionKey prefix) {
    for (StoredObject entry : Folders.list(session, folder)) {
      Location place = entry.location();
      if (known.contains(place)) {
        continue;
      }
      PartitionKey key = entry.isFolder() ? child(table, prefix, place.name()).orElse(null) : null;
      if (key == null) {
        if (!entry.isHidden() && !aboveKnown.contains(place) && !known.contains(folder)) {
          pass(place, table.partitionColumns().get(prefix.depth()));
        }
      } else if (key.depth() == table.partitionColumns().size()) {
        found(place, key);
      } else {
        walk(place, key);
      }
    }
  }

  private void found(Location folder, PartitionKey key) {
    Partition partition =
        new Partition(key, session.catalog().location().relativize(folder), table.createdAt());
    Partition other = byKey.putIfAbsent(key, partition);
    if (other == null) {
      unknown.add(partition);
    } else {
      session.status(
          "Note: %s is not read, because partition %s is in %s"
              .formatted(folder, PartitionPaths.name(table, key), session.place(other.folder())));
    }
  }

  private void pass(Location place, Column expected) {
    String problem =
        "is not a folder named %s=<%s>".formatted(expected.name(), expected.type().hiveName());
    if (session.settings().value(Setting.MSCK_PATH_VALIDATION).equals("throw")) {
      throw new LogshelfException(
          "%s %s; move it away, or SET %s=skip"
              .formatted(place, problem, Setting.MSCK_PATH_VALIDATION.key()));
    }
    session.status("Note: skipped " + place + ", which " + problem);
  }
}
