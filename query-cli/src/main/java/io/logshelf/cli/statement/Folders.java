package io.logshelf.cli.statement;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.storage.StoredObject;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.syntax.HiveParser.LocationContext;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;

/** Looks at the folders that statements name. */
final class Folders {
  private Folders() {}

  /** The folder of a LOCATION clause, which is taken from {@code base} if it is relative. */
  static Location named(Session session, Location base, LocationContext clause) {
    String path = Clauses.text(clause.text());
    if (path.isBlank()) {
      throw Clauses.error(clause, "LOCATION is empty");
    }
    return Clauses.at(
        clause,
        () -> {
          Location folder = Ownership.outsideCatalog(session, typed(base, path));
          if (stat(session, folder).filter(found -> !found.isFolder()).isPresent()) {
            throw new LogshelfException(folder + " is a file; LOCATION takes a folder");
          }
          return folder;
        });
  }

  /** The place that a user's path names. As in Hive, on HDFS one from the root stays there. */
  static Location typed(Location base, String path) {
    return base.isHdfs() && path.startsWith("/")
        ? new Location(base.scheme(), base.authority(), path)
        : base.resolve(path);
  }

  /** A partition as it would be registered without a LOCATION. */
  static Partition usualPartition(Session session, Table table, PartitionKey key) {
    Location folder = session.place(table.location());
    for (int i = 0; i < key.depth(); i++) {
      String column = table.partitionColumns().get(i).name();
      folder = folder.child(PartitionPaths.folderName(column, key.value(i)));
    }
    return new Partition(key, session.catalog().location().relativize(folder), table.createdAt());
  }

  /** Whether anything but hidden names lies in a folder. */
  static boolean holdsData(Session session, Location folder) {
    return list(session, folder).stream().anyMatch(entry -> !entry.isHidden());
  }

  static List<StoredObject> list(Session session, Location folder) {
    session.checkCancelled();
    try {
      return session.storage().list(folder);
    } catch (IOException e) {
      throw new StorageException("list " + folder, e);
    }
  }

  static Optional<StoredObject> stat(Session session, Location place) {
    try {
      return session.storage().stat(place);
    } catch (IOException e) {
      throw new StorageException("read " + place, e);
    }
  }

  /**
   * The place with its symbolic links followed, so that two names for one folder compare equal. One
   * that leads into the warehouse is spelled as the warehouse is.
   */
  static Location real(Session session, Location place) {
    Location warehouse = session.catalog().location();
    Location realWarehouse = followed(session, warehouse);
    Location real = followed(session, place);
    return realWarehouse.contains(real) ? warehouse.child(realWarehouse.relativize(real)) : real;
  }

  private static Location followed(Session session, Location place) {
    if (place.isLocal() && !Files.exists(place.toPath())) {
      return followed(session, place.parent()).child(place.name());
    }
    try {
      return place.isLocal()
          ? Location.of(place.toPath().toRealPath())
          : session.storage().canonical(place);
    } catch (IOException e) {
      throw new StorageException("read " + place, e);
    }
  }

  /** The files and folders that a path with wildcards names. A name that exists is no pattern. */
  static List<StoredObject> matching(Session session, Location pattern) {
    Optional<StoredObject> exact = stat(session, pattern);
    if (exact.isPresent() || !pattern.path().matches("(?s).*[*?\\[{].*")) {
      return exact.stream().toList();
    }
    PathMatcher matcher;
    try {
      matcher = FileSystems.getDefault().getPathMatcher("glob:" + pattern.name());
    } catch (PatternSyntaxException e) {
      throw new LogshelfException(
          "%s does not exist, and is no valid pattern: %s".formatted(pattern, e.getDescription()),
          e);
    }
    return matching(session, pattern.parent()).stream()
        .filter(StoredObject::isFolder)
        .flatMap(parent -> list(session, parent.location()).stream())
        .filter(entry -> !entry.isHidden() && matcher.matches(Path.of(entry.location().name())))
        .toList();
  }
}
