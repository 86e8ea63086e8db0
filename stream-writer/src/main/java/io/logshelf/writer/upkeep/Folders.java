package io.logshelf.writer.upkeep;

import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Parallel;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StoredObject;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;

/** Whole trees of folders on storage. */
final class Folders {
  private Folders() {}

  /** The files under a folder, by path, but for files and folders that the filter turns down. */
  static List<StoredObject> walk(Storage storage, Location root, Predicate<StoredObject> filter)
      throws IOException {
    Queue<StoredObject> files = new ConcurrentLinkedQueue<>();
    List<Location> level = List.of(root);
    while (!level.isEmpty()) {
      Queue<Location> below = new ConcurrentLinkedQueue<>();
      Parallel.forEach(
          level,
          folder -> {
            for (StoredObject found : storage.list(folder)) {
              if (found.isFolder() && filter.test(found)) {
                below.add(found.location());
              } else if (filter.test(found)) {
                files.add(found);
              }
            }
          });
      level = List.copyOf(below);
    }
    return files.stream().sorted(Comparator.comparing(file -> file.location().path())).toList();
  }

  /** The files that Hive would see there. A partition's folder may start with an underscore. */
  static List<StoredObject> visibleFiles(Storage storage, Location root) throws IOException {
    return walk(
        storage,
        root,
        found ->
            isOrdinary(found)
                && (!found.isHidden()
                    || (found.isFolder() && found.location().name().contains("="))));
  }

  /** False for the folder that a volume has at its root, and that only root may read. */
  static boolean isOrdinary(StoredObject found) {
    return !found.location().name().equals("lost+found");
  }

  /** Deletes the files, and then the folders below the root that this leaves empty. */
  static void delete(Storage storage, Location root, List<Location> files) throws IOException {
    storage.deleteAll(files);
    for (Location start : files.stream().map(Location::parent).distinct().toList()) {
      Location folder = start;
      while (!folder.contains(root) && storage.deleteFolderIfEmpty(folder)) {
        folder = folder.parent();
      }
    }
  }
}
