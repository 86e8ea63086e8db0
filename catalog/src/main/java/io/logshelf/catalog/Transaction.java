package io.logshelf.catalog;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import java.time.Instant;
import java.util.OptionalLong;

/**
 * One try at a journal entry: the newest catalog, with the changes made so far. Each change checks
 * what it assumes and throws {@link CommitRejectedException} if that does not hold. A {@link Table}
 * argument stands for its id, so an outdated definition will do, and a dropped table rejects.
 *
 * <p>Nothing here touches storage. Folders are made, and files moved, after the entry is written.
 */
public interface Transaction extends CatalogView {
  /** The entry's time. */
  Instant time();

  /** Creates a database and its folder, or changes one. */
  void putDatabase(Database database);

  /** Drops a database that has no tables. */
  void dropDatabase(String name);

  /** Creates a table and its folder. Rejected if the name is taken or the database is missing. */
  void createTable(Table table);

  /**
   * Replaces a definition, which the caller derives from {@link #current} so as not to undo another
   * commit. The name, location and partition columns cannot change.
   */
  void alterTable(Table table);

  /** The table as it now is. Rejected if it has been dropped. */
  Table current(Table table);

  /** Drops a table with its partitions, as {@link #dropPartition} does, positions and marks. */
  void dropTable(Table table);

  /** The partition of that key, first created with its usual folder if there is none. */
  Partition ensurePartition(Table table, PartitionKey key);

  /** Registers a partition in a given folder, and creates that. Rejected if the key is taken. */
  Partition addPartition(Table table, PartitionKey key, Location folder);

  /** The same for a folder that has been seen to exist. */
  Partition adoptPartition(Table table, PartitionKey key, Location folder);

  /**
   * Drops a partition. Its registered files go to the trash; then, unless the table is external,
   * its folder is removed if empty, and so are the parents left empty within the table.
   */
  void dropPartition(Table table, PartitionKey key);

  /**
   * Registers a staged file and moves it into its partition, which is created if need be. For an
   * evolving table this also adds the file's new columns, widens BIGINT to DOUBLE, and marks a
   * column that holds large integers. Rejected if a type conflicts with the table's, or if the file
   * is so old that housekeeping may have deleted it. An external table's file is only moved.
   */
  void addFile(Table table, NewFile file);

  /** Registers a file that {@link TableFiles#listFound} found, in place of any of its name. */
  void adoptFile(Table table, DataFile found);

  /**
   * Moves a file to the trash. A registered one is unregistered, and rejected unless it is live; a
   * listed one that is not registered, as any of an external table, is only moved.
   */
  void removeFile(Table table, DataFile file);

  /** Replaces what is known of a file's content, and moves nothing. Rejected unless it is live. */
  void describeFile(Table table, DataFile file);

  /** Unregisters a file, and leaves in its folder whatever is there. Rejected unless it is live. */
  void forgetFile(Table table, DataFile file);

  /**
   * Moves a source's position. Rejected unless it is still at {@code from}, which is empty where
   * the source is expected to have none.
   */
  void movePosition(Table table, Source source, OptionalLong from, long nextOffset);

  void putMark(Table table, String name, String value);

  void removeMark(Table table, String name);
}
