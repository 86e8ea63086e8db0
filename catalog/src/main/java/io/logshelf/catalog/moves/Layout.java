package io.logshelf.catalog.moves;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.storage.Location;
import java.util.List;
import java.util.UUID;

/** Where things lie in a warehouse. A data file goes from staging to its table to the trash. */
public final class Layout {
  /** Says that a day is finished. It does not keep a folder from being removed as empty. */
  public static final String SUCCESS_MARKER = "_SUCCESS";

  private final Location warehouse;
  private final Location own;

  public Layout(Location warehouse) {
    this.warehouse = warehouse;
    this.own = warehouse.child("_logshelf");
  }

  public Location warehouse() {
    return warehouse;
  }

  /** Holds everything but the tables. */
  public Location ownFolder() {
    return own;
  }

  public Location stagingFolder() {
    return own.child("staging");
  }

  public Location trashFolder() {
    return own.child("trash");
  }

  public Location linkFolder() {
    return own.child("links");
  }

  public Location staged(String name) {
    return own.child("staging/" + name);
  }

  public Location published(DataFile file) {
    return warehouse.resolve(file.path());
  }

  /** Where to look for a registered file: in its folder, then in the order in which it moves. */
  public List<Location> places(DataFile file) {
    Location published = published(file);
    return file.wasFound()
        ? List.of(published, trashed(file))
        : List.of(published, staged(file.name()), published, trashed(file));
  }

  /** The trash mirrors the warehouse's folders, so that a person can find a file again. */
  public Location trashed(DataFile file) {
    Location folder = published(file).parent();
    String mirror =
        warehouse.contains(folder)
            ? warehouse.relativize(folder)
            : "_outside/" + folder.authority().replace(':', '_') + folder.path();
    // A found file's name may come again; a staged one's does not.
    String path = mirror + (file.wasFound() ? "/" + file.addedIn() + "/" : "/") + file.name();
    // HDFS allows no colon, which a file from another store may have in its path.
    return trashFolder().child(warehouse.isHdfs() ? path.replace(":", "%3A") : path);
  }

  /** The second name of a file on local disk, which stays while the first is moved. */
  public Location link(DataFile file) {
    if (!file.wasFound()) {
      return link(file.name());
    }
    // Readers tell a compressed text file by its name.
    String suffix = file.name().endsWith(".gz") ? ".gz" : "";
    return link(
        file.addedIn() + "-" + UUID.nameUUIDFromBytes(file.path().getBytes(UTF_8)) + suffix);
  }

  /** That of a staged file. A search for Parquet files must not find each of them twice. */
  public Location link(String name) {
    return own.child("links/" + name.replace(".parquet", ""));
  }
}
