package io.logshelf.catalog;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionNode;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.position.Position;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * The catalog at one journal version, for one thread. It holds an index folder until it is closed,
 * so close it before printing. Partitions come in the order of their keys' types, with the default
 * partition last.
 */
public interface CatalogView extends AutoCloseable {
  /** The number of the last entry that it shows; 0 where there is no warehouse yet. */
  long version();

  /** All databases by name, the default one included. */
  List<Database> databases();

  Optional<Database> database(String name);

  /** All tables, by database and name. */
  List<Table> tables();

  Optional<Table> table(TableName name);

  Optional<Table> table(UUID id);

  /** Whether a table of that name was dropped, and none has been created since. */
  boolean wasDropped(TableName name);

  /** The node of a key prefix or a whole key, if it has partitions. Costs one look-up. */
  Optional<PartitionNode> node(Table table, PartitionKey prefix);

  /** Visits the nodes of one depth under a prefix. Costs one seek and a step for each. */
  void forEachNode(Table table, PartitionKey prefix, int depth, Consumer<PartitionNode> visitor);

  /** Visits the registered files under a key prefix. An external table registers none. */
  void forEachFile(Table table, PartitionKey prefix, Consumer<DataFile> visitor);

  /** The registered file of that name in a partition. */
  Optional<DataFile> file(Table table, PartitionKey partition, String name);

  /**
   * The tables whose own folder, or that of one of their partitions, is this folder, lies under it
   * or holds it.
   */
  List<Table> tablesOverlapping(Location folder);

  List<Position> positions(Table table);

  Optional<Position> position(Table table, Source source);

  /** The table's marks, by name: small facts that writers and upkeep keep with it. */
  Map<String, String> marks(Table table, String namePrefix);

  Optional<String> mark(Table table, String name);

  @Override
  void close();

  /** The nodes one level below a prefix. */
  default List<PartitionNode> children(Table table, PartitionKey prefix) {
    List<PartitionNode> children = new ArrayList<>();
    forEachNode(table, prefix, prefix.depth() + 1, children::add);
    return children;
  }

  /** Whether that very file is still registered. */
  default boolean isLive(Table table, DataFile file) {
    Optional<DataFile> registered = file(table, file.partition(), file.name());
    return registered.isPresent() && registered.get().addedIn() == file.addedIn();
  }

  default Totals totals(Table table) {
    Optional<PartitionNode> root = node(table, PartitionKey.ROOT);
    return root.isPresent() ? root.get().totals() : Totals.NONE;
  }

  default Optional<Partition> partition(Table table, PartitionKey key) {
    Optional<PartitionNode> node = node(table, key);
    return node.isPresent() ? Optional.ofNullable(node.get().partition()) : Optional.empty();
  }

  default List<Partition> partitions(Table table, PartitionKey prefix) {
    List<Partition> partitions = new ArrayList<>();
    forEachNode(
        table, prefix, table.partitionColumns().size(), node -> partitions.add(node.partition()));
    return partitions;
  }

  default List<DataFile> files(Table table, PartitionKey prefix) {
    List<DataFile> files = new ArrayList<>();
    forEachFile(table, prefix, files::add);
    return files;
  }
}
