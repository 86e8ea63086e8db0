package io.logshelf.catalog.journal;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.position.Position;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.time.Instant;
import java.util.UUID;

/**
 * Every change that an entry or a snapshot can hold. They are facts, already checked against the
 * version before them, so applying one never fails.
 */
public interface Changes {
  void putDatabase(Database database);

  void removeDatabase(String name);

  void putTable(Table table);

  /** Removes a table that has no partitions, with its positions and marks. */
  void removeTable(UUID table);

  /** Remembers that the name was dropped, until a table takes it again. */
  void noteDropped(TableName name);

  void putPartition(UUID table, Partition partition);

  /** Removes a partition that has no files. */
  void removePartition(UUID table, PartitionKey key);

  void putFile(UUID table, DataFile file);

  void removeFile(UUID table, PartitionKey partition, String name);

  void putPosition(UUID table, Position position);

  void putMark(UUID table, String name, String value);

  void removeMark(UUID table, String name);

  /** The moves are pending from now on. */
  void putMoves(Moves moves);

  /** An entry's moves are done, and what they discarded is in the trash since that time. */
  void finishMoves(long version, Instant time);

  /** What an entry's moves discarded has been deleted. */
  void emptyTrash(long version);

  /** Files whose work began before that version can no longer be committed. */
  void putCutOff(long version);
}
