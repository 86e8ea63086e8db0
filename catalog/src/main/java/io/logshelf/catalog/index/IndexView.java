package io.logshelf.catalog.index;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.journal.Changes;
import io.logshelf.catalog.journal.DataCodec;
import io.logshelf.catalog.journal.Decoder;
import io.logshelf.catalog.journal.Head;
import io.logshelf.catalog.journal.Moves;
import io.logshelf.catalog.journal.TableCodec;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionNode;
import io.logshelf.catalog.position.Position;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Answers every read of the catalog from the index. {@link IndexWriter} makes these records. */
public class IndexView implements CatalogView {
  final Records records;
  final NodeTree nodes;

  /** Each change names its table by id, and a wide table is slow to decode. */
  final Map<UUID, Table> tablesById = new HashMap<>();

  private final Location warehouse;
  private final Head head;

  /** Takes over the records. */
  public IndexView(Records records, Location warehouse) {
    this.records = records;
    this.nodes = new NodeTree(records);
    this.warehouse = warehouse;
    this.head = records.head();
  }

  public final Head head() {
    return head;
  }

  @Override
  public final long version() {
    return head.version();
  }

  @Override
  public final List<Database> databases() {
    List<Database> databases = all(Keys.DATABASES, TableCodec::database);
    if (records.get(Keys.database(Database.DEFAULT.name())) == null) {
      databases.add(Database.DEFAULT);
      databases.sort(Comparator.comparing(Database::name));
    }
    return databases;
  }

  @Override
  public final Optional<Database> database(String name) {
    Optional<Database> stored = one(Keys.database(name), TableCodec::database);
    return stored.isEmpty() && name.equals(TableName.DEFAULT_DATABASE)
        ? Optional.of(Database.DEFAULT)
        : stored;
  }

  @Override
  public final List<Table> tables() {
    return all(Keys.TABLES, TableCodec::table);
  }

  @Override
  public final Optional<Table> table(TableName name) {
    return one(Keys.table(name), TableCodec::table);
  }

  @Override
  public final Optional<Table> table(UUID id) {
    Optional<Table> table = Optional.ofNullable(tablesById.get(id));
    if (table.isEmpty()) {
      table = one(Keys.tableName(id), TableCodec::name).flatMap(this::table);
      table.ifPresent(found -> tablesById.put(id, found));
    }
    return table;
  }

  @Override
  public final boolean wasDropped(TableName name) {
    return records.get(Keys.dropped(name)) != null;
  }

  @Override
  public final Optional<PartitionNode> node(Table table, PartitionKey prefix) {
    return Optional.ofNullable(nodes.get(table, prefix));
  }

  @Override
  public final void forEachNode(
      Table table, PartitionKey prefix, int depth, Consumer<PartitionNode> visitor) {
    nodes.forEach(table, prefix, depth, visitor);
  }

  @Override
  public final void forEachFile(Table table, PartitionKey prefix, Consumer<DataFile> visitor) {
    records.scan(
        Keys.files(table, prefix),
        (key, value) -> visitor.accept(DataCodec.file(new Decoder(value))));
  }

  @Override
  public final Optional<DataFile> file(Table table, PartitionKey partition, String name) {
    return one(Keys.file(table, partition, name), DataCodec::file);
  }

  @Override
  public final List<Table> tablesOverlapping(Location folder) {
    Set<UUID> withOutliers = new HashSet<>();
    BiConsumer<byte[], byte[]> check =
        (key, value) -> {
          Decoder in = new Decoder(value);
          if (overlap(folder, in.text())) {
            withOutliers.add(in.id());
          }
        };
    records.scan(
        folder.contains(warehouse)
            ? Keys.OUTLIERS
            : Keys.outliersBelow(warehouse.relativize(folder)),
        check);
    for (Location holder = folder; holder.path().length() > 1; holder = holder.parent()) {
      records.scan(Keys.outliersAt(warehouse.relativize(holder)), check);
    }
    List<Table> tables = tables();
    tables.removeIf(
        table -> !withOutliers.contains(table.id()) && !overlap(folder, table.location()));
    return tables;
  }

  private boolean overlap(Location folder, String path) {
    Location other = warehouse.resolve(path);
    return folder.contains(other) || other.contains(folder);
  }

  @Override
  public final List<Position> positions(Table table) {
    return all(Keys.positions(table.id()), DataCodec::position);
  }

  @Override
  public final Optional<Position> position(Table table, Source source) {
    return one(Keys.position(table.id(), source), DataCodec::position);
  }

  @Override
  public final Map<String, String> marks(Table table, String namePrefix) {
    Map<String, String> marks = new TreeMap<>();
    records.scan(
        Keys.mark(table.id(), namePrefix),
        (key, value) -> {
          Decoder in = new Decoder(value);
          String markValue = in.text();
          marks.put(in.text(), markValue);
        });
    return marks;
  }

  @Override
  public final Optional<String> mark(Table table, String name) {
    return one(Keys.mark(table.id(), name), Decoder::text);
  }

  /** The moves that no entry has marked as done, oldest first. */
  public final List<Moves> pendingMoves() {
    return all(Keys.PENDING_MOVES, DataCodec::moves);
  }

  public final boolean hasPendingMoves(long version) {
    return records.get(Keys.pendingMoves(version)) != null;
  }

  /** Visits what lies in the trash, entry by entry, with the time since when. */
  public final void forEachInTrash(BiConsumer<Instant, Moves> visitor) {
    records.scan(
        Keys.TRASH,
        (key, value) -> {
          Decoder in = new Decoder(value);
          visitor.accept(in.time(), DataCodec.moves(in));
        });
  }

  /** Since when the first entry's files have lain in the trash. */
  public final Optional<Instant> oldestInTrash() {
    return records.first(Keys.TRASH).map(value -> new Decoder(value).time());
  }

  /** Files whose work began before this version cannot be committed. */
  public final long cutOff() {
    return one(Keys.CUT_OFF, Decoder::number).orElse(0L);
  }

  /** Makes the changes that turn an empty catalog into this one. */
  public final void copyTo(Changes target) {
    all(Keys.DATABASES, TableCodec::database).forEach(target::putDatabase);
    all(Keys.DROPPED, TableCodec::name).forEach(target::noteDropped);
    for (Table table : tables()) {
      target.putTable(table);
      positions(table).forEach(position -> target.putPosition(table.id(), position));
      marks(table, "").forEach((name, value) -> target.putMark(table.id(), name, value));
      forEachNode(
          table,
          PartitionKey.ROOT,
          table.partitionColumns().size(),
          node -> {
            Partition partition = node.partition();
            if (partition != null) {
              target.putPartition(table.id(), partition);
            }
          });
      forEachFile(table, PartitionKey.ROOT, file -> target.putFile(table.id(), file));
    }
    forEachInTrash(
        (since, moves) -> {
          target.putMoves(moves);
          target.finishMoves(moves.version(), since);
        });
    pendingMoves().forEach(target::putMoves);
    target.putCutOff(cutOff());
  }

  /** Applies changes to this view alone. */
  protected final Changes overlay() {
    return new IndexWriter(this);
  }

  final <T> Optional<T> one(byte[] key, Function<Decoder, T> reader) {
    byte[] value = records.get(key);
    return value == null ? Optional.empty() : Optional.of(reader.apply(new Decoder(value)));
  }

  private <T> List<T> all(byte[] prefix, Function<Decoder, T> reader) {
    List<T> values = new ArrayList<>();
    records.scan(prefix, (key, value) -> values.add(reader.apply(new Decoder(value))));
    return values;
  }

  @Override
  public final void close() {
    records.close();
  }
}
