package io.logshelf.catalog.index;

import io.logshelf.catalog.journal.Changes;
import io.logshelf.catalog.journal.DataCodec;
import io.logshelf.catalog.journal.Encoder;
import io.logshelf.catalog.journal.Head;
import io.logshelf.catalog.journal.Moves;
import io.logshelf.catalog.journal.TableCodec;
import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.position.Position;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.time.Instant;
import java.util.UUID;

/** Turns changes into index records, which its view shows at once and others after saving. */
final class IndexWriter implements Changes {
  private final IndexView view;
  private final Records records;
  private final Encoder out = new Encoder();

  IndexWriter(IndexView view) {
    this.view = view;
    this.records = view.records;
  }

  /** Saves the changes together with the state that they lead to. */
  void save(Head head) {
    view.nodes.flush();
    records.put(Keys.HEAD, out.number(head.version()).id(head.id()).take());
    records.save();
  }

  private Table table(UUID id) {
    return view.table(id).orElseThrow();
  }

  @Override
  public void putDatabase(Database database) {
    records.put(Keys.database(database.name()), TableCodec.write(out, database).take());
  }

  @Override
  public void removeDatabase(String name) {
    records.delete(Keys.database(name));
  }

  @Override
  public void putTable(Table table) {
    records.put(Keys.table(table.name()), TableCodec.write(out, table).take());
    records.put(Keys.tableName(table.id()), TableCodec.write(out, table.name()).take());
    records.delete(Keys.dropped(table.name()));
    view.tablesById.put(table.id(), table);
  }

  @Override
  public void removeTable(UUID table) {
    records.delete(Keys.table(table(table).name()));
    records.delete(Keys.tableName(table));
    records.scan(Keys.positions(table), (key, value) -> records.delete(key));
    records.scan(Keys.mark(table, ""), (key, value) -> records.delete(key));
    view.tablesById.remove(table);
  }

  @Override
  public void noteDropped(TableName name) {
    records.put(Keys.dropped(name), TableCodec.write(out, name).take());
  }

  @Override
  public void putPartition(UUID id, Partition partition) {
    Table table = table(id);
    view.nodes.addPartition(table, partition);
    if (isOutlier(table, partition)) {
      records.put(
          Keys.outlier(partition.folder(), table, partition.key()),
          out.text(partition.folder()).id(id).take());
    }
  }

  @Override
  public void removePartition(UUID id, PartitionKey key) {
    Table table = table(id);
    Partition partition = view.partition(table, key).orElseThrow();
    if (isOutlier(table, partition)) {
      records.delete(Keys.outlier(partition.folder(), table, key));
    }
    view.nodes.add(table, key, Totals.EMPTY_PARTITION.negated(), Bounds.Longs.NOTHING);
  }

  private static boolean isOutlier(Table table, Partition partition) {
    return !(partition.folder() + "/").startsWith(table.location() + "/");
  }

  @Override
  public void putFile(UUID id, DataFile file) {
    Table table = table(id);
    records.put(Keys.file(table, file.partition(), file.name()), DataCodec.write(out, file).take());
    view.nodes.add(table, file.partition(), Totals.of(file.content()), file.content().time());
  }

  @Override
  public void removeFile(UUID id, PartitionKey partition, String name) {
    Table table = table(id);
    DataFile file = view.file(table, partition, name).orElseThrow();
    records.delete(Keys.file(table, partition, name));
    view.nodes.add(table, partition, Totals.of(file.content()).negated(), Bounds.Longs.NOTHING);
  }

  @Override
  public void putPosition(UUID table, Position position) {
    records.put(Keys.position(table, position.source()), DataCodec.write(out, position).take());
  }

  @Override
  public void putMark(UUID table, String name, String value) {
    records.put(Keys.mark(table, name), out.text(value).text(name).take());
  }

  @Override
  public void removeMark(UUID table, String name) {
    records.delete(Keys.mark(table, name));
  }

  @Override
  public void putMoves(Moves moves) {
    records.put(Keys.pendingMoves(moves.version()), DataCodec.write(out, moves).take());
  }

  @Override
  public void finishMoves(long version, Instant time) {
    Moves trash = view.one(Keys.pendingMoves(version), DataCodec::moves).orElseThrow().trash();
    records.delete(Keys.pendingMoves(version));
    if (!trash.isEmpty()) {
      records.put(Keys.trash(version), DataCodec.write(out.time(time), trash).take());
    }
  }

  @Override
  public void emptyTrash(long version) {
    records.delete(Keys.trash(version));
  }

  @Override
  public void putCutOff(long version) {
    records.put(Keys.CUT_OFF, out.number(version).take());
  }
}
