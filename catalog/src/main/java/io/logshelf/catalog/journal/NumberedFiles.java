package io.logshelf.catalog.journal;

import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StoredObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A folder of files that are named after a version, in 20 digits so that they sort by it. */
final class NumberedFiles {
  private static final int DIGITS = 20;

  private final Storage storage;
  private final Location folder;
  private final String suffix;

  NumberedFiles(Storage storage, Location folder, String suffix) {
    this.storage = storage;
    this.folder = folder;
    this.suffix = suffix;
  }

  Location folder() {
    return folder;
  }

  Location of(long version) {
    String digits = Long.toString(version);
    return folder.child("0".repeat(DIGITS - digits.length()) + digits + suffix);
  }

  NavigableMap<Long, StoredObject> list() throws IOException {
    NavigableMap<Long, StoredObject> files = new TreeMap<>();
    for (StoredObject file : storage.list(folder)) {
      String name = file.location().name();
      if (name.length() == DIGITS + suffix.length()
          && name.endsWith(suffix)
          && name.startsWith("00")
          && name.chars().limit(DIGITS).allMatch(c -> c >= '0' && c <= '9')) {
        files.put(Long.parseLong(name, 0, DIGITS, 10), file);
      }
    }
    return files;
  }

  /** The highest version here, or 0. */
  long last() throws IOException {
    NavigableMap<Long, StoredObject> files = list();
    return files.isEmpty() ? 0 : files.lastKey();
  }

  void deleteBelow(long version) throws IOException {
    List<Location> old = new ArrayList<>();
    list().headMap(version).values().forEach(file -> old.add(file.location()));
    storage.deleteAll(old);
  }
}
