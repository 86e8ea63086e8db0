package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Chooses buckets exactly as Hive does, quirks included, so that other engines can rely on them.
 */
public final class BucketHash {
  private static final int MURMUR_SEED = 104_729;

  private BucketHash() {}

  /**
   * The bucket, from 0, of a row of a bucketed table.
   *
   * @param values those of the CLUSTERED BY columns, in that order, as {@link Values} lists them
   */
  public static int bucket(Table table, List<? extends @Nullable Object> values) {
    Buckets buckets = Objects.requireNonNull(table.buckets());
    int hash = 0;
    for (int i = 0; i < values.size(); i++) {
      ColumnType type = table.column(buckets.columns().get(i)).orElseThrow().type();
      hash = 31 * hash + hash(buckets.version(), type, values.get(i));
    }
    return bucket(hash, buckets.count());
  }

  static int bucket(int hash, int count) {
    return (hash & Integer.MAX_VALUE) % count;
  }

  /** The hash of one value, in {@code bucketing_version} 1 or 2. */
  public static int hash(int version, ColumnType type, @Nullable Object value) {
    if (value == null) {
      return 0;
    }
    int hash = 0;
    if (type instanceof ColumnType.ArrayOf array) {
      for (Object element : (List<?>) value) {
        hash = 31 * hash + hash(version, array.element(), element);
      }
    } else if (type instanceof ColumnType.Struct struct) {
      for (int i = 0; i < struct.fields().size(); i++) {
        hash = 31 * hash + hash(version, struct.fields().get(i).type(), ((List<?>) value).get(i));
      }
    } else if (type instanceof ColumnType.MapOf map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        // A map's values take version 1 in either case.
        hash += hash(version, map.key(), entry.getKey()) ^ hash(1, map.value(), entry.getValue());
      }
    } else {
      hash = version == 1 ? version1(type, value) : version2(type, value);
    }
    return hash;
  }

  private static int version1(ColumnType type, Object value) {
    if (type instanceof ColumnType.Decimal decimal) {
      return trimmed(decimal, value).hashCode();
    }
    if (!(type instanceof Simple simple)) {
      return Arrays.hashCode(textBytes(type, value));
    }
    return switch (simple) {
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      case TINYINT, SMALLINT, INT, DATE -> ((Long) value).intValue();
      case BIGINT -> value.hashCode();
      case FLOAT -> Float.hashCode(((Double) value).floatValue());
      case DOUBLE -> value.hashCode();
      case BINARY -> Arrays.hashCode((byte[]) value);
      case TIMESTAMP -> {
        long seconds = Math.floorDiv((Long) value, TimeText.MICROS_PER_SECOND);
        yield Long.hashCode(seconds << 30 | TimeText.nanosOfSecond((Long) value));
      }
      case STRING -> {
        int hash = 0;
        for (byte b : textBytes(type, value)) {
          hash = 31 * hash + b;
        }
        yield hash;
      }
    };
  }

  private static int version2(ColumnType type, Object value) {
    if (type instanceof ColumnType.Decimal decimal) {
      return murmur(trimmed(decimal, value).unscaledValue().toByteArray());
    }
    if (!(type instanceof Simple simple)) {
      return murmur(textBytes(type, value));
    }
    // Hive converts a floating-point value's bits, as an integer, to floating point once more.
    return switch (simple) {
      case BOOLEAN, TINYINT -> version1(type, value);
      case SMALLINT -> murmur(ByteBuffer.allocate(2).putShort(((Long) value).shortValue()).array());
      case TIMESTAMP -> murmur(timestampBytes((Long) value));
      case INT, DATE -> murmur(ByteBuffer.allocate(4).putInt(version1(type, value)).array());
      case BIGINT -> murmur(ByteBuffer.allocate(8).putLong((Long) value).array());
      case FLOAT -> murmur(ByteBuffer.allocate(4).putFloat((float) version1(type, value)).array());
      case DOUBLE ->
          murmur(
              ByteBuffer.allocate(8)
                  .putDouble((double) Double.doubleToLongBits((Double) value))
                  .array());
      case STRING -> murmur(textBytes(type, value));
      case BINARY -> murmur((byte[]) value);
    };
  }

  /**
   * A time as Hive serializes it: 31 bits of seconds, the fraction backwards, and any more bits.
   */
  private static byte[] timestampBytes(long micros) {
    long seconds = Math.floorDiv(micros, TimeText.MICROS_PER_SECOND);
    boolean wide = seconds < 0 || seconds > Integer.MAX_VALUE;
    int reversedNanos = 0;
    for (int digit = 0, nanos = TimeText.nanosOfSecond(micros); digit < 9; digit++, nanos /= 10) {
      reversedNanos = reversedNanos * 10 + nanos % 10;
    }
    ByteBuffer bytes = ByteBuffer.allocate(16);
    if (wide || reversedNanos != 0) {
      putVariable(
          bytes.putInt((int) seconds | Integer.MIN_VALUE), wide ? ~reversedNanos : reversedNanos);
    } else {
      bytes.putInt((int) seconds);
    }
    if (wide) {
      putVariable(bytes, seconds >> 31);
    }
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  /** Hadoop's variable-length integer. */
  private static void putVariable(ByteBuffer bytes, long value) {
    if (value >= -112 && value <= Byte.MAX_VALUE) {
      bytes.put((byte) value);
      return;
    }
    long magnitude = value < 0 ? ~value : value;
    int length = Long.BYTES - Long.numberOfLeadingZeros(magnitude) / Byte.SIZE;
    bytes.put((byte) ((value < 0 ? -120 : -112) - length));
    while (length-- > 0) {
      bytes.put((byte) (magnitude >> (Byte.SIZE * length)));
    }
  }

  private static BigDecimal trimmed(ColumnType.Decimal type, Object value) {
    BigDecimal trimmed = Values.scaled(type, (BigDecimal) value).stripTrailingZeros();
    return trimmed.scale() < 0 ? trimmed.setScale(0) : trimmed;
  }

  private static byte[] textBytes(ColumnType type, Object value) {
    String text = (String) value;
    return (type instanceof ColumnType.Char ? Values.withoutPadding(text) : text).getBytes(UTF_8);
  }

  /** Hive's Murmur3, which differs from the standard one: it sign-extends the last few bytes. */
  private static int murmur(byte[] bytes) {
    int hash = MURMUR_SEED;
    int whole = bytes.length & ~3;
    for (int i = 0; i < whole; i += 4) {
      hash = Integer.rotateLeft(hash ^ mix(Bytes.intAt(bytes, i)), 13) * 5 + 0xe6546b64;
    }
    int tail = 0;
    for (int i = whole; i < bytes.length; i++) {
      tail ^= bytes[i] << (8 * (i - whole));
    }
    hash ^= mix(tail) ^ bytes.length;
    hash = (hash ^ hash >>> 16) * 0x85ebca6b;
    hash = (hash ^ hash >>> 13) * 0xc2b2ae35;
    return hash ^ hash >>> 16;
  }

  private static int mix(int block) {
    return Integer.rotateLeft(block * 0xcc9e2d51, 15) * 0x1b873593;
  }
}
