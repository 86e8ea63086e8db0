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
import java.util.function.Consumer;

/** Writes changes into frames, each of whole changes, and replays such frames. */
public final class ChangeCodec implements Changes {
  private static final int FRAME_BYTES = 1 << 20;

  private final Encoder out = new Encoder();
  private final Consumer<byte[]> frames;

  public ChangeCodec(Consumer<byte[]> frames) {
    this.frames = frames;
  }

  public static void replay(byte[] frame, Changes target) {
    Decoder in = new Decoder(frame);
    while (in.hasMore()) {
      String kind = in.text();
      switch (kind) {
        case "database" -> target.putDatabase(TableCodec.database(in));
        case "-database" -> target.removeDatabase(in.text());
        case "table" -> target.putTable(TableCodec.table(in));
        case "-table" -> target.removeTable(in.id());
        case "dropped" -> target.noteDropped(TableCodec.name(in));
        case "partition" -> target.putPartition(in.id(), DataCodec.partition(in));
        case "-partition" -> target.removePartition(in.id(), DataCodec.key(in));
        case "file" -> target.putFile(in.id(), DataCodec.file(in));
        case "-file" -> target.removeFile(in.id(), DataCodec.key(in), in.text());
        case "position" -> target.putPosition(in.id(), DataCodec.position(in));
        case "mark" -> target.putMark(in.id(), in.text(), in.text());
        case "-mark" -> target.removeMark(in.id(), in.text());
        case "moves" -> target.putMoves(DataCodec.moves(in));
        case "-moves" -> target.finishMoves(in.number(), in.time());
        case "-trash" -> target.emptyTrash(in.number());
        case "cut-off" -> target.putCutOff(in.number());
        default -> throw new IllegalStateException("Unknown kind of change: " + kind);
      }
    }
  }

  /** Hands over the last frame. */
  public void flush() {
    if (out.size() > 0) {
      frames.accept(out.take());
    }
  }

  private Encoder start(String kind) {
    if (out.size() >= FRAME_BYTES) {
      flush();
    }
    return out.text(kind);
  }

  @Override
  public void putDatabase(Database database) {
    TableCodec.write(start("database"), database);
  }

  @Override
  public void removeDatabase(String name) {
    start("-database").text(name);
  }

  @Override
  public void putTable(Table table) {
    TableCodec.write(start("table"), table);
  }

  @Override
  public void removeTable(UUID table) {
    start("-table").id(table);
  }

  @Override
  public void noteDropped(TableName name) {
    TableCodec.write(start("dropped"), name);
  }

  @Override
  public void putPartition(UUID table, Partition partition) {
    DataCodec.write(start("partition").id(table), partition);
  }

  @Override
  public void removePartition(UUID table, PartitionKey key) {
    DataCodec.write(start("-partition").id(table), key);
  }

  @Override
  public void putFile(UUID table, DataFile file) {
    DataCodec.write(start("file").id(table), file);
  }

  @Override
  public void removeFile(UUID table, PartitionKey partition, String name) {
    DataCodec.write(start("-file").id(table), partition).text(name);
  }

  @Override
  public void putPosition(UUID table, Position position) {
    DataCodec.write(start("position").id(table), position);
  }

  @Override
  public void putMark(UUID table, String name, String value) {
    start("mark").id(table).text(name).text(value);
  }

  @Override
  public void removeMark(UUID table, String name) {
    start("-mark").id(table).text(name);
  }

  @Override
  public void putMoves(Moves moves) {
    DataCodec.write(start("moves"), moves);
  }

  @Override
  public void finishMoves(long version, Instant time) {
    start("-moves").number(version).time(time);
  }

  @Override
  public void emptyTrash(long version) {
    start("-trash").number(version);
  }

  @Override
  public void putCutOff(long version) {
    start("cut-off").number(version);
  }
}
