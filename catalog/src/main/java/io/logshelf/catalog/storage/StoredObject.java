package io.logshelf.catalog.storage;

import java.time.Instant;

/** A file or a folder, as a listing shows it. A folder's size and time mean nothing. */
public record StoredObject(
    Location location, boolean isFolder, long sizeBytes, Instant modifiedAt) {

  /** Whether Hive passes over it, as it does names that start with an underscore or a dot. */
  public boolean isHidden() {
    String name = location.name();
    return name.startsWith("_") || name.startsWith(".");
  }
}
