package io.logshelf.catalog.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The index's keys. Each starts with a letter for its kind, and sorts as its parts do. Values
 * repeat what readers need of the key, so no key is ever decoded.
 */
final class Keys {
  static final byte[] HEAD = {'h'};
  static final byte[] CUT_OFF = {'c'};
  static final byte[] DATABASES = {'d'};
  static final byte[] TABLES = {'t'};
  static final byte[] DROPPED = {'x'};
  static final byte[] PENDING_MOVES = {'m'};
  static final byte[] TRASH = {'r'};
  static final byte[] OUTLIERS = {'o'};

  private byte[] bytes = new byte[96];
  private int size;

  private Keys(int kind) {
    add(kind);
  }

  static byte[] database(String name) {
    return new Keys(DATABASES[0]).text(name).key();
  }

  static byte[] table(TableName name) {
    return new Keys(TABLES[0]).text(name.database()).text(name.table()).key();
  }

  static byte[] tableName(UUID table) {
    return new Keys('i').id(table).key();
  }

  static byte[] dropped(TableName name) {
    return new Keys(DROPPED[0]).text(name.database()).text(name.table()).key();
  }

  /** The nodes of one depth under a prefix; at the prefix's own depth, its node. */
  static byte[] nodes(Table table, PartitionKey prefix, int depth) {
    return new Keys('n').id(table.id()).add(depth >> 8).add(depth).values(table, prefix).key();
  }

  static byte[] files(Table table, PartitionKey prefix) {
    return file(table, prefix, "");
  }

  static byte[] file(Table table, PartitionKey partition, String name) {
    return new Keys('f').id(table.id()).values(table, partition).textPrefix(name).key();
  }

  static byte[] positions(UUID table) {
    return new Keys('p').id(table).key();
  }

  static byte[] position(UUID table, Source source) {
    return new Keys('p').id(table).text(source.topicId()).number(source.partition()).key();
  }

  /** A mark, and the prefix of those whose names start so. */
  static byte[] mark(UUID table, String name) {
    return new Keys('k').id(table).textPrefix(name).key();
  }

  static byte[] pendingMoves(long version) {
    return new Keys(PENDING_MOVES[0]).number(version).key();
  }

  static byte[] trash(long version) {
    return new Keys(TRASH[0]).number(version).key();
  }

  /** An outlier is a partition whose folder lies outside its table's. */
  static byte[] outlier(String folder, Table table, PartitionKey key) {
    return new Keys(OUTLIERS[0]).text(folder).id(table.id()).values(table, key).key();
  }

  static byte[] outliersAt(String folder) {
    return new Keys(OUTLIERS[0]).text(folder).key();
  }

  static byte[] outliersBelow(String folder) {
    return new Keys(OUTLIERS[0]).textPrefix(folder + "/").key();
  }

  /** The first key after all that start with the prefix. */
  static byte[] after(byte[] prefix) {
    int length = prefix.length;
    while (prefix[length - 1] == (byte) 0xFF) {
      length--;
    }
    byte[] next = Arrays.copyOf(prefix, length);
    next[length - 1]++;
    return next;
  }

  private Keys values(Table table, PartitionKey key) {
    for (int i = 0; i < key.depth(); i++) {
      value(table.partitionColumns().get(i).type(), key.value(i));
    }
    return this;
  }

  /** The default partition comes last. Dates, times and booleans sort as their text does. */
  private void value(ColumnType type, @Nullable String value) {
    add(value == null ? 2 : 1);
    if (value == null) {
      return;
    }
    if (type.isInteger()) {
      number(Long.parseLong(value));
    } else if (type.isFloatingPoint()) {
      long bits = Double.doubleToLongBits(Double.parseDouble(value));
      number(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
    } else if (type instanceof ColumnType.Decimal decimal) {
      BigInteger digits = new BigDecimal(value).movePointRight(decimal.scale()).toBigInteger();
      number(digits.shiftRight(Long.SIZE).longValue()).number(digits.longValue() ^ Long.MIN_VALUE);
    } else {
      text(value);
    }
  }

  private Keys id(UUID id) {
    return number(id.getMostSignificantBits()).number(id.getLeastSignificantBits());
  }

  private Keys number(long value) {
    long unsigned = value ^ Long.MIN_VALUE;
    for (int shift = Long.SIZE - 8; shift >= 0; shift -= 8) {
      add((int) (unsigned >>> shift));
    }
    return this;
  }

  private Keys text(String text) {
    return textPrefix(text).add(0);
  }

  /** UTF-8 has no byte 0xFF, so adding one to each keeps the order and frees 0 to end a text. */
  private Keys textPrefix(String text) {
    for (byte each : text.getBytes(UTF_8)) {
      add(each + 1);
    }
    return this;
  }

  private Keys add(int value) {
    if (size == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * size);
    }
    bytes[size++] = (byte) value;
    return this;
  }

  private byte[] key() {
    return Arrays.copyOf(bytes, size);
  }
}
