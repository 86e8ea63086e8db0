package io.logshelf.catalog.journal;

import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat;
import io.logshelf.catalog.table.TableName;

/** The stored form of databases, tables and types, in the journal and the index alike. */
public final class TableCodec {
  private TableCodec() {}

  public static Encoder write(Encoder out, Database database) {
    return out.text(database.name())
        .text(database.location())
        .text(database.comment())
        .properties(database.properties());
  }

  public static Database database(Decoder in) {
    return new Database(in.text(), in.text(), in.text(), in.properties());
  }

  public static Encoder write(Encoder out, TableName name) {
    return out.text(name.database()).text(name.table());
  }

  public static TableName name(Decoder in) {
    return new TableName(in.text(), in.text());
  }

  public static Encoder write(Encoder out, Table table) {
    return write(out.id(table.id()), table.name())
        .list(table.columns(), TableCodec::writeColumn)
        .list(table.partitionColumns(), TableCodec::writeColumn)
        .text(table.format().fileFormat().name())
        .properties(table.format().serdeProperties())
        .optional(table.buckets(), TableCodec::writeBuckets)
        .text(table.location())
        .flag(table.external())
        .properties(table.properties())
        .time(table.createdAt());
  }

  public static Table table(Decoder in) {
    return new Table(
        in.id(),
        name(in),
        in.list(TableCodec::column),
        in.list(TableCodec::column),
        new TableFormat(TableFormat.FileFormat.valueOf(in.text()), in.properties()),
        in.optional(TableCodec::buckets),
        in.text(),
        in.flag(),
        in.properties(),
        in.time());
  }

  private static void writeBuckets(Encoder out, Buckets buckets) {
    out.list(buckets.columns(), Encoder::text)
        .number(buckets.count())
        .list(buckets.sortedBy(), (each, key) -> each.text(key.column()).flag(key.ascending()))
        .number(buckets.version());
  }

  private static Buckets buckets(Decoder in) {
    return new Buckets(
        in.list(Decoder::text),
        in.smallNumber(),
        in.list(each -> new Buckets.SortKey(each.text(), each.flag())),
        in.smallNumber());
  }

  private static void writeColumn(Encoder out, Column column) {
    writeType(out.text(column.name()), column.type())
        .text(column.comment())
        .flag(column.holdsLargeIntegers());
  }

  private static Column column(Decoder in) {
    return new Column(in.text(), type(in), in.text(), in.flag());
  }

  static Encoder writeType(Encoder out, ColumnType type) {
    if (type instanceof ColumnType.Simple simple) {
      return out.text(simple.name());
    } else if (type instanceof ColumnType.Decimal decimal) {
      return out.text("DECIMAL").number(decimal.precision()).number(decimal.scale());
    } else if (type instanceof ColumnType.Varchar varchar) {
      return out.text("VARCHAR").number(varchar.length());
    } else if (type instanceof ColumnType.Char fixed) {
      return out.text("CHAR").number(fixed.length());
    } else if (type instanceof ColumnType.ArrayOf array) {
      return writeType(out.text("ARRAY"), array.element());
    } else if (type instanceof ColumnType.MapOf map) {
      return writeType(writeType(out.text("MAP"), map.key()), map.value());
    }
    return out.text("STRUCT").list(((ColumnType.Struct) type).fields(), TableCodec::writeColumn);
  }

  static ColumnType type(Decoder in) {
    String name = in.text();
    return switch (name) {
      case "DECIMAL" -> new ColumnType.Decimal(in.smallNumber(), in.smallNumber());
      case "VARCHAR" -> new ColumnType.Varchar(in.smallNumber());
      case "CHAR" -> new ColumnType.Char(in.smallNumber());
      case "ARRAY" -> new ColumnType.ArrayOf(type(in));
      case "MAP" -> new ColumnType.MapOf(type(in), type(in));
      case "STRUCT" -> new ColumnType.Struct(in.list(TableCodec::column));
      default -> ColumnType.Simple.valueOf(name);
    };
  }
}
