package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a row lies in memory: one cell for each value that is not NULL, in any order. A cell is a
 * 4-byte header with its column and kind, then either 8 bytes or a 4-byte length and that many
 * bytes. Numbers and text are thus already in Parquet's plain encoding.
 */
final class Cells {
  static final int HEADER_BYTES = Integer.BYTES;

  static final int LONG = 0;
  static final int DOUBLE = 1;
  static final int BYTES = 2;

  /** A decimal or a nested value, as {@link #writeObject} writes it. */
  static final int OBJECT = 3;

  private enum Tag {
    NULL,
    BOOLEAN,
    LONG,
    DOUBLE,
    STRING,
    BINARY,
    DECIMAL,
    LIST,
    MAP
  }

  private static final Tag[] TAGS = Tag.values();

  private Cells() {}

  static int header(int column, int kind) {
    return column << 2 | kind;
  }

  static int column(byte[] row, int cell) {
    return Bytes.intAt(row, cell) >>> 2;
  }

  static int kind(byte[] row, int cell) {
    return row[cell] & 3;
  }

  static int next(byte[] row, int cell) {
    return kind(row, cell) < BYTES
        ? cell + HEADER_BYTES + Long.BYTES
        : start(cell) + length(row, cell);
  }

  static long longValue(byte[] row, int cell) {
    return Bytes.longAt(row, cell + HEADER_BYTES);
  }

  /** A LONG cell counts too: its column may have been widened since it was set. */
  static double doubleValue(byte[] row, int cell) {
    long bits = longValue(row, cell);
    return kind(row, cell) == LONG ? (double) bits : Double.longBitsToDouble(bits);
  }

  /** Where the bytes of a BYTES or OBJECT cell start. */
  static int start(int cell) {
    return cell + HEADER_BYTES + Integer.BYTES;
  }

  static int length(byte[] row, int cell) {
    return Bytes.intAt(row, cell + HEADER_BYTES);
  }

  /** The cell's value, as the Java type that {@link Values} lists for the column's type. */
  static @Nullable Object value(byte[] row, int cell, ColumnType type) {
    int kind = kind(row, cell);
    if (kind == OBJECT) {
      return readObject(
          ByteBuffer.wrap(row, start(cell), length(row, cell)).order(ByteOrder.LITTLE_ENDIAN));
    }
    if (kind == BYTES) {
      return type == Simple.BINARY
          ? Arrays.copyOfRange(row, start(cell), next(row, cell))
          : new String(row, start(cell), length(row, cell), UTF_8);
    }
    if (kind == DOUBLE || type.isFloatingPoint()) {
      return doubleValue(row, cell);
    }
    if (type == Simple.BOOLEAN) {
      return longValue(row, cell) != 0;
    }
    return longValue(row, cell);
  }

  static void writeObject(@Nullable Object value, Bytes out) {
    if (value == null) {
      write(Tag.NULL, out);
    } else if (value instanceof Boolean flag) {
      write(Tag.BOOLEAN, out).write(flag ? 1 : 0);
    } else if (value instanceof Long number) {
      write(Tag.LONG, out).writeLong(number);
    } else if (value instanceof Double number) {
      write(Tag.DOUBLE, out).writeLong(Double.doubleToLongBits(number));
    } else if (value instanceof String text) {
      write(Tag.STRING, out).writeSized(text.getBytes(UTF_8));
    } else if (value instanceof byte[] bytes) {
      write(Tag.BINARY, out).writeSized(bytes);
    } else if (value instanceof BigDecimal decimal) {
      write(Tag.DECIMAL, out).writeSized(decimal.unscaledValue().toByteArray());
      out.writeInt(decimal.scale());
    } else if (value instanceof List<?> list) {
      write(Tag.LIST, out).writeInt(list.size());
      for (Object element : list) {
        writeObject(element, out);
      }
    } else if (value instanceof Map<?, ?> map) {
      write(Tag.MAP, out).writeInt(map.size());
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        writeObject(entry.getKey(), out);
        writeObject(entry.getValue(), out);
      }
    } else {
      throw new IllegalArgumentException("A row cannot hold a " + value.getClass().getName());
    }
  }

  @SuppressWarnings("EnumOrdinal") // These bytes never outlive the process.
  private static Bytes write(Tag tag, Bytes out) {
    out.write(tag.ordinal());
    return out;
  }

  private static @Nullable Object readObject(ByteBuffer in) {
    return switch (TAGS[in.get()]) {
      case NULL -> null;
      case BOOLEAN -> in.get() != 0;
      case LONG -> in.getLong();
      case DOUBLE -> in.getDouble();
      case STRING -> new String(readSized(in), UTF_8);
      case BINARY -> readSized(in);
      case DECIMAL -> new BigDecimal(new BigInteger(readSized(in)), in.getInt());
      case LIST -> {
        List<@Nullable Object> list = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
          list.add(readObject(in));
        }
        yield list;
      }
      case MAP -> {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int left = in.getInt(); left > 0; left--) {
          map.put(readObject(in), readObject(in));
        }
        yield map;
      }
    };
  }

  private static byte[] readSized(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }
}
