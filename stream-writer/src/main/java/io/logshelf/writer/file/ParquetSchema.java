package io.logshelf.writer.file;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns as Parquet has them: the schema, in the types that Hive, Impala, Trino and
 * Spark all read, and a buffer for each of its leaves.
 */
final class ParquetSchema {
  private final List<SchemaElement> elements = new ArrayList<>();
  private final List<ParquetColumn> leaves = new ArrayList<>();
  private final List<Field> fields = new ArrayList<>();

  /** Where each column's elements start, and where the last one's end. */
  private final int[] starts;

  ParquetSchema(List<Column> columns) {
    starts = new int[columns.size() + 1];
    for (Column column : columns) {
      fields.add(optional(List.of(column.name()), column.type(), 0, 0));
      starts[fields.size()] = elements.size();
    }
  }

  /** The schema of a file that has all but those columns. */
  List<SchemaElement> elements(BitSet omitted) {
    List<SchemaElement> kept = new ArrayList<>();
    kept.add(new SchemaElement("schema").setNum_children(fields.size() - omitted.cardinality()));
    for (int i = omitted.nextClearBit(0); i < fields.size(); i = omitted.nextClearBit(i + 1)) {
      kept.addAll(elements.subList(starts[i], starts[i + 1]));
    }
    return kept;
  }

  List<ParquetColumn> leaves() {
    return leaves;
  }

  /** One for each of the table's columns. */
  List<Field> fields() {
    return fields;
  }

  /**
   * A column, or a part of a nested one.
   *
   * @param defined the definition level that says it is not NULL
   * @param depth how many arrays and maps lie around it
   */
  record Field(
      ColumnType type, int defined, int depth, List<Field> children, List<ParquetColumn> leaves) {

    /** Spreads a value over the leaves, with Parquet's repetition and definition levels. */
    void add(@Nullable Object value, int repetition) {
      if (value == null) {
        addNothing(repetition, defined - 1);
      } else if (type instanceof ColumnType.Struct) {
        for (int i = 0; i < children.size(); i++) {
          children.get(i).add(((List<?>) value).get(i), repetition);
        }
      } else if (value instanceof List<?> list && !list.isEmpty()) {
        for (Object element : list) {
          children.get(0).add(element, repetition);
          repetition = depth + 1;
        }
      } else if (value instanceof Map<?, ?> map && !map.isEmpty()) {
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          children.get(0).add(entry.getKey(), repetition);
          children.get(1).add(entry.getValue(), repetition);
          repetition = depth + 1;
        }
      } else if (type.isNested()) {
        addNothing(repetition, defined);
      } else {
        leaves.get(0).addValue(value, repetition);
      }
    }

    private void addNothing(int repetition, int definition) {
      for (ParquetColumn leaf : leaves) {
        leaf.addLevels(repetition, definition);
      }
    }
  }

  private Field optional(List<String> path, ColumnType type, int parentDefined, int depth) {
    return field(element(path, FieldRepetitionType.OPTIONAL), path, type, parentDefined + 1, depth);
  }

  private Field field(
      SchemaElement element, List<String> path, ColumnType type, int defined, int depth) {
    int firstLeaf = leaves.size();
    List<Field> children = new ArrayList<>();
    if (type instanceof ColumnType.Struct struct) {
      element.setNum_children(struct.fields().size());
      for (Column field : struct.fields()) {
        children.add(optional(child(path, field.name()), field.type(), defined, depth));
      }
    } else if (type instanceof ColumnType.ArrayOf array) {
      annotate(element, ConvertedType.LIST, LogicalType.LIST(new ListType())).setNum_children(1);
      List<String> list = child(path, "list");
      element(list, FieldRepetitionType.REPEATED).setNum_children(1);
      children.add(optional(child(list, "element"), array.element(), defined + 1, depth + 1));
    } else if (type instanceof ColumnType.MapOf map) {
      annotate(element, ConvertedType.MAP, LogicalType.MAP(new MapType())).setNum_children(1);
      List<String> entry = child(path, "key_value");
      element(entry, FieldRepetitionType.REPEATED).setNum_children(2);
      List<String> key = child(entry, "key");
      children.add(
          field(
              element(key, FieldRepetitionType.REQUIRED), key, map.key(), defined + 1, depth + 1));
      children.add(optional(child(entry, "value"), map.value(), defined + 1, depth + 1));
    } else {
      describePrimitive(element, type);
      leaves.add(new ParquetColumn(path, type, element, defined, depth));
    }
    return new Field(
        type, defined, depth, children, List.copyOf(leaves.subList(firstLeaf, leaves.size())));
  }

  private SchemaElement element(List<String> path, FieldRepetitionType repetition) {
    SchemaElement element = new SchemaElement(path.get(path.size() - 1));
    elements.add(element.setRepetition_type(repetition));
    return element;
  }

  private static List<String> child(List<String> path, String name) {
    List<String> longer = new ArrayList<>(path);
    longer.add(name);
    return longer;
  }

  private static void describePrimitive(SchemaElement element, ColumnType type) {
    if (type instanceof ColumnType.Decimal decimal) {
      LogicalType logical =
          LogicalType.DECIMAL(new DecimalType(decimal.scale(), decimal.precision()));
      annotate(element, ConvertedType.DECIMAL, logical)
          .setType(Type.FIXED_LEN_BYTE_ARRAY)
          .setType_length(BigInteger.TEN.pow(decimal.precision()).bitLength() / 8 + 1)
          .setPrecision(decimal.precision())
          .setScale(decimal.scale());
      return;
    }
    Simple simple = type.isText() ? Simple.STRING : (Simple) type;
    element.setType(
        switch (simple) {
          case BOOLEAN -> Type.BOOLEAN;
          case TINYINT, SMALLINT, INT, DATE -> Type.INT32;
          case BIGINT, TIMESTAMP -> Type.INT64;
          case FLOAT -> Type.FLOAT;
          case DOUBLE -> Type.DOUBLE;
          case STRING, BINARY -> Type.BYTE_ARRAY;
        });
    switch (simple) {
      case TINYINT -> annotate(element, ConvertedType.INT_8, signed(8));
      case SMALLINT -> annotate(element, ConvertedType.INT_16, signed(16));
      case DATE -> annotate(element, ConvertedType.DATE, LogicalType.DATE(new DateType()));
      case STRING -> annotate(element, ConvertedType.UTF8, LogicalType.STRING(new StringType()));
      // Not "adjusted to UTC": Hive and Spark would shift such a time to their own zone.
      case TIMESTAMP ->
          annotate(
              element,
              ConvertedType.TIMESTAMP_MICROS,
              LogicalType.TIMESTAMP(new TimestampType(false, TimeUnit.MICROS(new MicroSeconds()))));
      default -> {}
    }
  }

  private static LogicalType signed(int bits) {
    return LogicalType.INTEGER(new IntType((byte) bits, true));
  }

  private static SchemaElement annotate(
      SchemaElement element, ConvertedType forOldReaders, LogicalType type) {
    return element.setConverted_type(forOldReaders).setLogicalType(type);
  }
}
