package io.logshelf.writer.file;

import com.github.luben.zstd.ZstdDecompressCtx;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file. Columns are matched by name, whatever its case. */
final class ParquetRows implements RowReader.Source {
  /** The columns that compaction mostly meets go into the row without an object in between. */
  private enum Route {
    LONG,
    DOUBLE,
    TEXT,
    CONVERTED
  }

  /** A column that both the file and the table have. */
  record Match(StoredField field, Column column, int index, Route route) {}

  private static final PrimitiveConverter NO_CONVERTER = new PrimitiveConverter() {};

  private final List<Match> matches;
  private final Iterator<RowGroup> rowGroups;
  private final FileChannel file;
  private final ZstdDecompressCtx zstd;

  /** The matches that have a value in this row group. */
  private final List<Match> present = new ArrayList<>();

  private ColumnReader[] leaves = {};
  private long leftInGroup;
  private long rowNumber;

  ParquetRows(Table table, ParquetFooter footer, Path path) throws IOException {
    matches = match(table, footer);
    rowGroups = footer.metadata().getRow_groups().iterator();
    file = FileChannel.open(path);
    zstd = new ZstdDecompressCtx();
  }

  /** Throws if a column of the file cannot be read as the table's column of that name. */
  static List<Match> match(Table table, ParquetFooter footer) {
    Map<String, StoredField> fields = new HashMap<>();
    for (StoredField field : footer.fields()) {
      fields.putIfAbsent(field.name(), field);
    }
    List<Match> matches = new ArrayList<>();
    for (int i = 0; i < table.columns().size(); i++) {
      Column column = table.columns().get(i);
      StoredField field = fields.get(column.name());
      if (field == null) {
        continue;
      }
      if (!StoredTypes.converts(field.type(), column.type())) {
        throw new LogshelfException(
            "its column %s is %s, and in table %s that is %s. Load it into a table of the file's types, and INSERT from there"
                .formatted(
                    column.name(),
                    field.type().hiveName(),
                    table.name(),
                    column.type().hiveName()));
      }
      matches.add(new Match(field, column, i, route(field, column.type())));
    }
    return matches;
  }

  @Override
  public boolean next(Row row) {
    while (leftInGroup == 0) {
      if (!rowGroups.hasNext()) {
        return false;
      }
      open(rowGroups.next());
    }
    leftInGroup--;
    rowNumber++;
    for (int i = 0; i < present.size(); i++) {
      Match match = present.get(i);
      if (match.route() == Route.CONVERTED) {
        row.set(match.index(), converted(match));
      } else {
        copy(match, row);
      }
    }
    return true;
  }

  @Override
  public String place() {
    return "row " + rowNumber;
  }

  @Override
  public void close() throws IOException {
    zstd.close();
    file.close();
  }

  private static Route route(StoredField field, ColumnType wanted) {
    if (field.type() != wanted || !(wanted instanceof Simple simple)) {
      return Route.CONVERTED;
    }
    return switch (simple) {
      case BIGINT, TIMESTAMP ->
          field.element().getType() == Type.INT64 ? Route.LONG : Route.CONVERTED;
      case DOUBLE -> Route.DOUBLE;
      case STRING -> Route.TEXT;
      default -> Route.CONVERTED;
    };
  }

  private void open(RowGroup group) {
    leftInGroup = group.getNum_rows();
    leaves = new ColumnReader[group.getColumnsSize()];
    present.clear();
    for (Match match : matches) {
      ColumnMetaData first = group.getColumns().get(match.field().firstLeaf()).getMeta_data();
      boolean allNull =
          !match.field().type().isNested()
              && first.isSetStatistics()
              && first.getStatistics().getNull_count() == leftInGroup;
      if (leftInGroup > 0 && !allNull) {
        present.add(match);
        openLeaves(match.field(), group);
      }
    }
  }

  private void openLeaves(StoredField field, RowGroup group) {
    for (StoredField child : field.children()) {
      openLeaves(child, group);
    }
    if (!field.type().isNested()) {
      SchemaElement element = field.element();
      PrimitiveTypeName physical =
          element.getType() == Type.BYTE_ARRAY
              ? PrimitiveTypeName.BINARY
              : PrimitiveTypeName.valueOf(element.getType().name());
      PrimitiveType type =
          new PrimitiveType(Repetition.OPTIONAL, physical, element.getType_length(), field.name());
      ColumnMetaData chunk = group.getColumns().get(field.firstLeaf()).getMeta_data();
      leaves[field.firstLeaf()] =
          new ColumnReaderImpl(
              new ColumnDescriptor(
                  new String[] {field.name()}, type, field.depth(), field.defined()),
              new ParquetPages(file, chunk, zstd),
              NO_CONVERTER,
              null);
    }
  }

  private void copy(Match match, Row row) {
    ColumnReader leaf = leaves[match.field().firstLeaf()];
    if (leaf.getCurrentDefinitionLevel() == match.field().defined()) {
      if (match.route() == Route.TEXT) {
        ByteBuffer text = leaf.getBinary().toByteBuffer();
        row.setUtf8(
            match.index(), text.array(), text.arrayOffset() + text.position(), text.remaining());
      } else if (match.route() == Route.LONG) {
        row.setLong(match.index(), StoredTypes.longValue(match.field().element(), leaf.getLong()));
      } else {
        row.setDouble(match.index(), leaf.getDouble());
      }
    }
    leaf.consume();
  }

  private @Nullable Object converted(Match match) {
    ColumnType wanted = match.column().type();
    Object value = StoredTypes.convert(assemble(match.field()), match.field().type(), wanted);
    try {
      Values.check(wanted, value);
    } catch (UnfitValueException e) {
      throw e.at("column " + match.column().name());
    }
    return value;
  }

  /** Puts a value together from its leaves' repetition and definition levels. */
  private @Nullable Object assemble(StoredField field) {
    ColumnReader first = leaves[field.firstLeaf()];
    int definition = first.getCurrentDefinitionLevel();
    if (definition < field.defined()) {
      skip(field);
      return null;
    }
    if (!field.type().isNested()) {
      Object value = StoredTypes.read(field, first);
      first.consume();
      return value;
    }
    List<@Nullable Object> parts = new ArrayList<>();
    boolean repeats = !(field.type() instanceof ColumnType.Struct);
    if (repeats && definition == field.defined()) {
      skip(field);
    } else {
      do {
        for (StoredField child : field.children()) {
          parts.add(assemble(child));
        }
      } while (repeats && first.getCurrentRepetitionLevel() > field.depth());
    }
    return field.type() instanceof ColumnType.MapOf ? pairs(parts) : parts;
  }

  private void skip(StoredField field) {
    for (int leaf = field.firstLeaf(); leaf < field.endLeaf(); leaf++) {
      leaves[leaf].consume();
    }
  }

  private static Map<@Nullable Object, @Nullable Object> pairs(List<@Nullable Object> parts) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < parts.size(); i += 2) {
      map.put(parts.get(i), parts.get(i + 1));
    }
    return map;
  }
}
