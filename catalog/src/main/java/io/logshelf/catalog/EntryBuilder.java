package io.logshelf.catalog;

import io.logshelf.catalog.index.IndexView;
import io.logshelf.catalog.index.Records;
import io.logshelf.catalog.journal.Changes;
import io.logshelf.catalog.journal.Entry;
import io.logshelf.catalog.journal.FileMove.Action;
import io.logshelf.catalog.journal.Moves;
import io.logshelf.catalog.moves.StagedName;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.position.Position;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** Checks each change against the version before the entry, and collects those that pass. */
final class EntryBuilder extends IndexView implements Transaction {
  private final Location warehouse;
  private final PartitionFolders folders;
  private final Instant time;
  private final Changes overlay = overlay();
  private final Draft draft;

  EntryBuilder(Catalog catalog, Records records, PartitionFolders folders) {
    super(records, catalog.location());
    this.warehouse = catalog.location();
    this.folders = folders;
    this.time = catalog.clock().instant();
    this.draft = new Draft(new MoveChecks(catalog.storage(), catalog.layout()));
    folders.reset();
  }

  @Override
  public Instant time() {
    return time;
  }

  @Override
  public void putDatabase(Database database) {
    record(changes -> changes.putDatabase(database));
    draft.makeFolder(database.location());
  }

  @Override
  public void dropDatabase(String name) {
    Database database = existingDatabase(name);
    if (name.equals(TableName.DEFAULT_DATABASE)) {
      throw rejected("The default database cannot be dropped");
    }
    if (tables().stream().anyMatch(table -> table.name().database().equals(name))) {
      throw rejected("Database %s still has tables; drop them first, or add CASCADE", name);
    }
    record(changes -> changes.removeDatabase(name));
    draft.removeFolder(database.location(), database.location());
  }

  private Database existingDatabase(String name) {
    return database(name).orElseThrow(() -> rejected("Database %s does not exist", name));
  }

  @Override
  public void createTable(Table table) {
    existingDatabase(table.name().database());
    if (table(table.name()).isPresent() || table(table.id()).isPresent()) {
      throw rejected("Table %s already exists", table.name());
    }
    record(table, changes -> changes.putTable(table));
    draft.makeFolderOf(table);
  }

  @Override
  public void alterTable(Table table) {
    Table old = current(table);
    if (!old.name().equals(table.name())
        || !old.location().equals(table.location())
        || !typesOf(old.partitionColumns()).equals(typesOf(table.partitionColumns()))) {
      throw new IllegalArgumentException("A table keeps its name, location and partition columns");
    }
    if (!old.equals(table)) {
      record(table, changes -> changes.putTable(table));
    }
  }

  private static List<Column> typesOf(List<Column> columns) {
    return columns.stream().map(column -> column.withComment("")).toList();
  }

  @Override
  public Table current(Table table) {
    return table(table.id()).orElseThrow(() -> rejected("Table %s has been dropped", table.name()));
  }

  @Override
  public void dropTable(Table table) {
    for (Partition partition : partitions(current(table), PartitionKey.ROOT)) {
      dropPartition(table, partition.key());
    }
    if (!current(table).external()) {
      draft.removeFolder(table.location(), table.location());
    }
    record(table, changes -> changes.removeTable(table.id()));
    record(changes -> changes.noteDropped(table.name()));
  }

  @Override
  public Partition ensurePartition(Table table, PartitionKey key) {
    return partition(current(table), key)
        .orElseGet(() -> addPartition(table, key, folders.choose(this, table, key)));
  }

  @Override
  public Partition addPartition(Table table, PartitionKey key, Location folder) {
    Partition partition = adoptPartition(table, key, folder);
    draft.makeFolderOf(table, partition);
    return partition;
  }

  @Override
  public Partition adoptPartition(Table table, PartitionKey key, Location folder) {
    if (partition(current(table), key).isPresent()) {
      throw rejected(
          "Table %s already has partition %s", table.name(), PartitionPaths.name(table, key));
    }
    return register(table, key, folder);
  }

  private Partition register(Table table, PartitionKey key, Location folder) {
    if (key.depth() != table.partitionColumns().size()) {
      throw new IllegalArgumentException(key + " is no whole key of " + table.name());
    }
    Partition partition = new Partition(key, warehouse.relativize(folder), time);
    record(table, changes -> changes.putPartition(table.id(), partition));
    return partition;
  }

  @Override
  public void dropPartition(Table table, PartitionKey key) {
    Partition partition = existingPartition(table, key);
    for (DataFile file : files(table, key)) {
      removeFile(table, file);
    }
    record(table, changes -> changes.removePartition(table.id(), key));
    if (!current(table).external() && !partition.folder().equals(table.location())) {
      draft.removeFolder(partition.folder(), table.location());
    }
  }

  private Partition existingPartition(Table table, PartitionKey key) {
    return partition(current(table), key)
        .orElseThrow(
            () ->
                rejected(
                    "Table %s has no partition %s", table.name(), PartitionPaths.name(table, key)));
  }

  @Override
  public void addFile(Table table, NewFile file) {
    if (StagedName.parse(file.name()).orElseThrow().version() < cutOff()) {
      throw rejected("%s was begun over a day ago, and may have been cleared away", file.name());
    }
    PartitionKey key = file.partition();
    Partition partition =
        partition(current(table), key)
            .orElseGet(() -> register(table, key, folders.choose(this, table, key)));
    String path = warehouse.relativize(warehouse.resolve(partition.folder()).child(file.name()));
    DataFile stored = new DataFile(key, path, file.content(), version() + 1, time, null);
    if (file(table, key, file.name()).isPresent()) {
      throw rejected("%s is already registered", path);
    }
    put(table, stored, current(table).external() ? Action.HAND_OVER : Action.PUBLISH);
  }

  @Override
  public void adoptFile(Table table, DataFile found) {
    PartitionKey key = existingPartition(table, found.partition()).key();
    if (!found.wasFound() || current(table).external() || StagedName.isOf(table, found.name())) {
      throw new IllegalArgumentException(found.path() + " is not for adoption");
    }
    file(table, key, found.name()).ifPresent(old -> forgetFile(table, old));
    put(
        table,
        new DataFile(
            key, found.path(), found.content(), version() + 1, time, found.foundModifiedAt()),
        Action.LINK);
  }

  private void put(Table table, DataFile file, Action action) {
    Table now = current(table);
    if (now.isEvolving()) {
      List<Column> columns = ColumnEvolution.merge(now, file.content());
      if (!columns.equals(now.columns())) {
        alterTable(now.withColumns(columns));
      }
    }
    if (action != Action.HAND_OVER) {
      FileContent kept = file.content().withKeptBounds();
      record(table, changes -> changes.putFile(table.id(), file.withContent(kept)));
    }
    draft.countAdded(file);
    draft.move(action, table, file);
  }

  @Override
  public void removeFile(Table table, DataFile file) {
    if (file.wasFound() && file.addedIn() == DataFile.UNREGISTERED) {
      // The version gives it a place of its own in the trash.
      DataFile listed =
          new DataFile(
              file.partition(),
              file.path(),
              file.content(),
              version() + 1,
              time,
              file.foundModifiedAt());
      draft.move(Action.DISCARD, current(table), listed);
      return;
    }
    unregister(table, file);
    boolean unpublished =
        !file.wasFound() && (file.addedIn() > version() || hasPendingMoves(file.addedIn()));
    draft.move(unpublished ? Action.DISCARD_UNPUBLISHED : Action.DISCARD, table, file);
  }

  @Override
  public void describeFile(Table table, DataFile file) {
    unregister(table, file);
    record(table, changes -> changes.putFile(table.id(), file));
    draft.countAdded(file);
  }

  @Override
  public void forgetFile(Table table, DataFile file) {
    unregister(table, file);
    draft.move(Action.UNLINK, table, file);
  }

  private void unregister(Table table, DataFile file) {
    if (!isLive(current(table), file)) {
      throw rejected("Another commit has removed %s from table %s", file.path(), table.name());
    }
    record(table, changes -> changes.removeFile(table.id(), file.partition(), file.name()));
    draft.countRemoved(file);
  }

  @Override
  public void movePosition(Table table, Source source, OptionalLong from, long nextOffset) {
    Optional<Long> stored = position(current(table), source).map(Position::nextOffset);
    if (!stored.map(OptionalLong::of).orElse(OptionalLong.empty()).equals(from)) {
      throw rejected(
          "Another writer has moved the position of %s in table %s, to %s",
          source, table.name(), stored.map(String::valueOf).orElse("none"));
    }
    if (!stored.equals(Optional.of(nextOffset))) {
      record(
          table,
          changes -> changes.putPosition(table.id(), new Position(source, nextOffset, time)));
    }
  }

  @Override
  public void putMark(Table table, String name, String value) {
    if (!mark(current(table), name).equals(Optional.of(value))) {
      record(table, changes -> changes.putMark(table.id(), name, value));
    }
  }

  @Override
  public void removeMark(Table table, String name) {
    if (mark(current(table), name).isPresent()) {
      record(table, changes -> changes.removeMark(table.id(), name));
    }
  }

  void finishMoves(long version) {
    if (hasPendingMoves(version)) {
      record(changes -> changes.finishMoves(version, time));
    }
  }

  private void record(Table table, Consumer<Changes> change) {
    draft.noteChanged(table);
    record(change);
  }

  void record(Consumer<Changes> change) {
    change.accept(overlay);
    draft.record(change);
  }

  boolean isEmpty() {
    return draft.isEmpty();
  }

  Moves settleMoves() {
    return draft.settleMoves(version() + 1);
  }

  Entry build(String description) {
    return draft.entryAfter(head(), time, description);
  }

  @SuppressWarnings("AnnotateFormatMethod") // Its annotation is not on the class path.
  private static CommitRejectedException rejected(String message, Object... values) {
    return new CommitRejectedException(message.formatted(values));
  }
}
