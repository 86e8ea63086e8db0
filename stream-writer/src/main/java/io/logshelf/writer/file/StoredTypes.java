package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Parquet's primitive types as Hive's, and the way from a file's type to its table's. */
final class StoredTypes {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private StoredTypes() {}

  static ColumnType of(SchemaElement element) {
    ConvertedType annotation = element.getConverted_type();
    if (annotation != null) {
      ColumnType annotated =
          switch (annotation) {
            case UTF8, ENUM, JSON -> Simple.STRING;
            case DECIMAL -> new ColumnType.Decimal(element.getPrecision(), element.getScale());
            case DATE -> Simple.DATE;
            case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> Simple.TIMESTAMP;
            case INT_8 -> Simple.TINYINT;
            case INT_16, UINT_8 -> Simple.SMALLINT;
            case UINT_32 -> Simple.BIGINT;
            case UINT_64 -> new ColumnType.Decimal(20, 0);
            default -> null;
          };
      if (annotated != null) {
        return annotated;
      }
    }
    return switch (element.getType()) {
      case BOOLEAN -> Simple.BOOLEAN;
      case INT32 -> Simple.INT;
      case INT64 -> isTimestamp(element) ? Simple.TIMESTAMP : Simple.BIGINT;
      case INT96 -> Simple.TIMESTAMP;
      case FLOAT -> Simple.FLOAT;
      case DOUBLE -> Simple.DOUBLE;
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Simple.BINARY;
    };
  }

  static boolean isNanos(SchemaElement element) {
    return isTimestamp(element) && element.getLogicalType().getTIMESTAMP().getUnit().isSetNANOS();
  }

  /** The value that a stored INT32 or INT64 stands for. */
  static long longValue(SchemaElement element, long stored) {
    if (element.getConverted_type() == ConvertedType.UINT_32) {
      return stored & 0xFFFF_FFFFL;
    }
    if (element.getConverted_type() == ConvertedType.TIMESTAMP_MILLIS
        || (isTimestamp(element)
            && element.getLogicalType().getTIMESTAMP().getUnit().isSetMILLIS())) {
      return TimeUnit.MILLISECONDS.toMicros(stored);
    }
    return isNanos(element) ? Math.floorDiv(stored, 1000) : stored;
  }

  /** The reader's current value, as the leaf's type has it. */
  static Object read(StoredField leaf, ColumnReader reader) {
    SchemaElement element = leaf.element();
    return switch (element.getType()) {
      case BOOLEAN -> reader.getBoolean();
      case FLOAT -> (double) reader.getFloat();
      case DOUBLE -> reader.getDouble();
      case INT32, INT64 -> {
        long stored = element.getType() == Type.INT32 ? reader.getInteger() : reader.getLong();
        if (element.getConverted_type() == ConvertedType.UINT_64) {
          yield new BigDecimal(Long.toUnsignedString(stored));
        }
        yield leaf.type() instanceof ColumnType.Decimal decimal
            ? BigDecimal.valueOf(stored, decimal.scale())
            : Long.valueOf(longValue(element, stored));
      }
      case INT96 -> {
        byte[] nanosAndDay = reader.getBinary().getBytes();
        yield TimeUnit.DAYS.toMicros(Bytes.intAt(nanosAndDay, 8) - JULIAN_DAY_OF_1970)
            + Bytes.longAt(nanosAndDay, 0) / 1000;
      }
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
        byte[] bytes = reader.getBinary().getBytes();
        if (leaf.type() instanceof ColumnType.Decimal decimal) {
          yield new BigDecimal(new BigInteger(bytes), decimal.scale());
        }
        yield leaf.type() == Simple.STRING ? new String(bytes, UTF_8) : bytes;
      }
    };
  }

  /** Whether a table's column can be read from a file's. A value may still be too large for it. */
  static boolean converts(ColumnType stored, ColumnType wanted) {
    if (stored instanceof ColumnType.ArrayOf from && wanted instanceof ColumnType.ArrayOf to) {
      return converts(from.element(), to.element());
    }
    if (stored instanceof ColumnType.MapOf from && wanted instanceof ColumnType.MapOf to) {
      return converts(from.key(), to.key()) && converts(from.value(), to.value());
    }
    if (stored instanceof ColumnType.Struct from && wanted instanceof ColumnType.Struct to) {
      for (Column field : to.fields()) {
        int index = indexOf(from, field.name());
        if (index >= 0 && !converts(from.fields().get(index).type(), field.type())) {
          return false;
        }
      }
      return true;
    }
    boolean exact = stored.isInteger() || stored instanceof ColumnType.Decimal;
    return stored.equals(wanted)
        || (isBytes(stored) && isBytes(wanted))
        || (stored.isInteger() && wanted.isInteger())
        || (exact && wanted instanceof ColumnType.Decimal)
        || ((exact || stored.isFloatingPoint()) && wanted.isFloatingPoint());
  }

  /** A value of one type as one of another that it {@link #converts} to. */
  static @Nullable Object convert(@Nullable Object value, ColumnType stored, ColumnType wanted) {
    if (value == null || stored.equals(wanted)) {
      return value;
    }
    if (wanted.isNested()) {
      return convertNested(value, stored, wanted);
    }
    if (wanted.isFloatingPoint()) {
      return ((Number) value).doubleValue();
    }
    if (wanted instanceof ColumnType.Decimal && value instanceof Long number) {
      return BigDecimal.valueOf(number);
    }
    if (wanted.isText() && value instanceof byte[] bytes) {
      return new String(bytes, UTF_8);
    }
    return wanted == Simple.BINARY ? ((String) value).getBytes(UTF_8) : value;
  }

  private static Object convertNested(Object value, ColumnType stored, ColumnType wanted) {
    if (stored instanceof ColumnType.MapOf from && wanted instanceof ColumnType.MapOf to) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        entries.put(
            convert(entry.getKey(), from.key(), to.key()),
            convert(entry.getValue(), from.value(), to.value()));
      }
      return entries;
    }
    List<?> items = (List<?>) value;
    List<@Nullable Object> converted = new ArrayList<>();
    if (stored instanceof ColumnType.Struct from && wanted instanceof ColumnType.Struct to) {
      for (Column field : to.fields()) {
        int index = indexOf(from, field.name());
        converted.add(
            index < 0
                ? null
                : convert(items.get(index), from.fields().get(index).type(), field.type()));
      }
    } else if (stored instanceof ColumnType.ArrayOf from
        && wanted instanceof ColumnType.ArrayOf to) {
      for (Object item : items) {
        converted.add(convert(item, from.element(), to.element()));
      }
    }
    return converted;
  }

  private static int indexOf(ColumnType.Struct struct, String name) {
    for (int i = 0; i < struct.fields().size(); i++) {
      if (struct.fields().get(i).name().equals(name)) {
        return i;
      }
    }
    return -1;
  }

  private static boolean isTimestamp(SchemaElement element) {
    return element.isSetLogicalType() && element.getLogicalType().isSetTIMESTAMP();
  }

  private static boolean isBytes(ColumnType type) {
    return type.isText() || type == Simple.BINARY;
  }
}
