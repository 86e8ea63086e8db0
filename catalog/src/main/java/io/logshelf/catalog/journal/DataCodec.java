package io.logshelf.catalog.journal;

import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.position.Position;
import io.logshelf.catalog.position.Source;
import java.util.List;

/** The stored form of partitions, files, moves and positions, in the journal and the index. */
public final class DataCodec {
  private static final int LONG_BOUNDS = 1;
  private static final int DOUBLE_BOUNDS = 2;
  private static final int TEXT_BOUNDS = 3;

  private DataCodec() {}

  /** The default partition is stored as the empty string, which no other value is. */
  public static Encoder write(Encoder out, PartitionKey key) {
    return out.list(key.values(), (each, value) -> each.text(value == null ? "" : value));
  }

  public static PartitionKey key(Decoder in) {
    return new PartitionKey(in.list(Decoder::text));
  }

  static Encoder write(Encoder out, Partition partition) {
    return write(out, partition.key()).text(partition.folder()).time(partition.createdAt());
  }

  static Partition partition(Decoder in) {
    return new Partition(key(in), in.text(), in.time());
  }

  public static Encoder write(Encoder out, DataFile file) {
    FileContent content = file.content();
    return write(out, file.partition())
        .text(file.path())
        .number(content.sizeBytes())
        .number(content.rows())
        .number(content.crc32c())
        .number(content.bucket())
        .number(content.rewrites())
        .list(content.columns(), DataCodec::writeColumn)
        .number(file.addedIn())
        .time(file.addedAt())
        .optional(file.foundModifiedAt(), Encoder::time);
  }

  public static DataFile file(Decoder in) {
    return new DataFile(
        key(in), in.text(), content(in), in.number(), in.time(), in.optional(Decoder::time));
  }

  private static FileContent content(Decoder in) {
    return new FileContent(
        in.number(),
        in.number(),
        in.number(),
        in.smallNumber(),
        in.smallNumber(),
        in.list(DataCodec::column));
  }

  private static void writeColumn(Encoder out, StoredColumn column) {
    TableCodec.writeType(out.text(column.name()), column.type())
        .number(column.nulls())
        .optional(column.bounds(), DataCodec::writeBounds);
  }

  private static StoredColumn column(Decoder in) {
    return new StoredColumn(
        in.text(), TableCodec.type(in), in.number(), in.optional(DataCodec::bounds));
  }

  private static void writeBounds(Encoder out, Bounds bounds) {
    if (bounds instanceof Bounds.Longs longs) {
      out.number(LONG_BOUNDS).number(longs.min()).number(longs.max());
    } else if (bounds instanceof Bounds.Doubles doubles) {
      out.number(DOUBLE_BOUNDS)
          .number(Double.doubleToLongBits(doubles.min()))
          .number(Double.doubleToLongBits(doubles.max()));
    } else {
      Bounds.Text text = (Bounds.Text) bounds;
      out.number(TEXT_BOUNDS).text(text.min()).text(text.max());
    }
  }

  private static Bounds bounds(Decoder in) {
    return switch (in.smallNumber()) {
      case LONG_BOUNDS -> new Bounds.Longs(in.number(), in.number());
      case DOUBLE_BOUNDS ->
          new Bounds.Doubles(
              Double.longBitsToDouble(in.number()), Double.longBitsToDouble(in.number()));
      default -> new Bounds.Text(in.text(), in.text());
    };
  }

  public static Encoder write(Encoder out, Position position) {
    Source source = position.source();
    return out.text(source.topicId())
        .text(source.topic())
        .number(source.partition())
        .number(position.nextOffset())
        .time(position.movedAt());
  }

  public static Position position(Decoder in) {
    return new Position(new Source(in.text(), in.text(), in.smallNumber()), in.number(), in.time());
  }

  public static Encoder write(Encoder out, Moves moves) {
    return out.number(moves.version())
        .list(
            moves.files(),
            (each, move) -> write(each.text(move.action().name()).id(move.table()), move.file()))
        .list(
            moves.removedFolders(), (each, folder) -> each.text(folder.path()).text(folder.upTo()))
        .list(moves.madeFolders(), Encoder::text);
  }

  public static Moves moves(Decoder in) {
    long version = in.number();
    List<FileMove> files =
        in.list(each -> new FileMove(FileMove.Action.valueOf(each.text()), each.id(), file(each)));
    return new Moves(
        version,
        files,
        in.list(each -> new Moves.RemovedFolder(each.text(), each.text())),
        in.list(Decoder::text));
  }
}
