package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.table.ColumnType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * One leaf of the schema in the row group being built: its values in plain encoding, and its levels
 * at a byte each. A BOOLEAN takes a byte here too.
 */
final class ParquetColumn {
  /** The width of a value that starts with its length. */
  private static final int VARIABLE = 0;

  final List<String> path;
  final ColumnType type;
  final Type physical;
  final int maxDefinition;
  final int maxRepetition;
  final Bytes values = new Bytes();
  final Bytes definitions = new Bytes();
  final Bytes repetitions = new Bytes();

  private final int width;
  private int valueCount;

  ParquetColumn(
      List<String> path,
      ColumnType type,
      SchemaElement element,
      int maxDefinition,
      int maxRepetition) {
    this.path = path;
    this.type = type;
    this.maxDefinition = maxDefinition;
    this.maxRepetition = maxRepetition;
    physical = element.getType();
    width =
        switch (physical) {
          case BOOLEAN -> 1;
          case INT32, FLOAT -> Integer.BYTES;
          case INT64, DOUBLE -> Long.BYTES;
          case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
          default -> VARIABLE;
        };
  }

  /** How many values the chunk has that are not NULL. */
  int valueCount() {
    return valueCount;
  }

  /** Where the value at that offset ends, in these values or in a dictionary of them. */
  int end(byte[] plain, int offset) {
    return offset + (width == VARIABLE ? Integer.BYTES + Bytes.intAt(plain, offset) : width);
  }

  /** Makes the rows before that one NULL, unless they have a value. For top-level columns. */
  void skipTo(int row) {
    if (definitions.size() < row) {
      definitions.repeat(0, row - definitions.size());
    }
  }

  /** Adds a top-level number or text, and returns where the next cell starts. */
  int addCell(byte[] row, int cell) {
    definitions.write(1);
    valueCount++;
    if (width == VARIABLE) {
      int length = Integer.BYTES + Cells.length(row, cell);
      values.write(row, cell + Cells.HEADER_BYTES, length);
      return cell + Cells.HEADER_BYTES + length;
    }
    if (physical == Type.DOUBLE || physical == Type.FLOAT) {
      writeDouble(Cells.doubleValue(row, cell), values);
    } else {
      writeLong(Cells.longValue(row, cell), values);
    }
    return cell + Cells.HEADER_BYTES + Long.BYTES;
  }

  void addLevels(int repetition, int definition) {
    repetitions.write(repetition);
    definitions.write(definition);
  }

  void addValue(Object value, int repetition) {
    addLevels(repetition, maxDefinition);
    valueCount++;
    if (type instanceof ColumnType.Decimal decimal) {
      byte[] digits = Values.scaled(decimal, (BigDecimal) value).unscaledValue().toByteArray();
      values.repeat(digits[0] >> 7, width - digits.length);
      values.write(digits);
    } else if (width == VARIABLE) {
      values.writeSized(value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value);
    } else if (value instanceof Double number) {
      writeDouble(number, values);
    } else {
      writeLong(value instanceof Boolean flag ? (flag ? 1 : 0) : (Long) value, values);
    }
  }

  /** The range of the chunk, given its values or their dictionary. */
  ValueRange measure(Bytes plain) {
    ValueRange chunkRange = new ValueRange(type);
    byte[] array = plain.array();
    for (int at = 0; at < plain.size(); at = end(array, at)) {
      switch (physical) {
        case BOOLEAN -> chunkRange.addLong(array[at]);
        case INT32 -> chunkRange.addLong(Bytes.intAt(array, at));
        case INT64 -> chunkRange.addLong(Bytes.longAt(array, at));
        case FLOAT -> chunkRange.addDouble(Float.intBitsToFloat(Bytes.intAt(array, at)));
        case DOUBLE -> chunkRange.addDouble(Double.longBitsToDouble(Bytes.longAt(array, at)));
        case BYTE_ARRAY -> chunkRange.addText(array, at + Integer.BYTES, Bytes.intAt(array, at));
        default -> {}
      }
    }
    return chunkRange;
  }

  void beginChunk(int keptCapacity) {
    values.clearKeeping(keptCapacity);
    definitions.clear();
    repetitions.clear();
    valueCount = 0;
  }

  /** A number as the footer's statistics have it. */
  byte[] plain(Number value) {
    Bytes bytes = new Bytes();
    if (value instanceof Double number) {
      writeDouble(number, bytes);
    } else {
      writeLong(value.longValue(), bytes);
    }
    return Arrays.copyOf(bytes.array(), bytes.size());
  }

  private void writeLong(long value, Bytes out) {
    if (width == Long.BYTES) {
      out.writeLong(value);
    } else if (width == Integer.BYTES) {
      out.writeInt((int) value);
    } else {
      out.write(value == 0 ? 0 : 1);
    }
  }

  private void writeDouble(double value, Bytes out) {
    if (width == Long.BYTES) {
      out.writeLong(Double.doubleToLongBits(value));
    } else {
      out.writeInt(Float.floatToIntBits((float) value));
    }
  }
}
