package io.logshelf.catalog.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.table.Table;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Partition names as Hive writes them. A name always starts with {@code column=} and holds no
 * slash, so no value can leave its table's folder.
 */
public final class PartitionPaths {
  public static final String DEFAULT_MARKER = "__HIVE_DEFAULT_PARTITION__";

  /** The longest name that common file systems and HDFS take. */
  private static final int MAX_NAME_BYTES = 255;

  private static final int HASHED_PREFIX_BYTES = 100;
  private static final String ESCAPED = "\"#%'*/:=?[\\]^{";

  private PartitionPaths() {}

  /** The name of a partition or a prefix, as SHOW PARTITIONS prints it: {@code a=1/b=x%3Ay}. */
  public static String name(Table table, PartitionKey key) {
    StringJoiner name = new StringJoiner("/");
    for (int i = 0; i < key.depth(); i++) {
      name.add(segment(table.partitionColumns().get(i).name(), key.value(i)));
    }
    return name.toString();
  }

  /** One level of a partition's name. */
  public static String segment(String column, @Nullable String value) {
    return escape(column) + "=" + (value == null ? DEFAULT_MARKER : escape(value));
  }

  /** One level of a folder: the plain name where it can be stored and read back, else hashed. */
  public static String folderName(String column, @Nullable String value) {
    String plain = segment(column, value);
    boolean usable =
        !DEFAULT_MARKER.equals(value) && plain.getBytes(UTF_8).length <= MAX_NAME_BYTES;
    return usable ? plain : hashedFolderName(column, value);
  }

  /** A prefix of the value and a hash of all of it. The catalog keeps the true value. */
  public static String hashedFolderName(String column, @Nullable String value) {
    String whole = value == null ? "" : value;
    StringBuilder name = new StringBuilder(escape(column)).append('=');
    int bytes = 0;
    for (int i = 0; i < whole.length(); i = whole.offsetByCodePoints(i, 1)) {
      String piece = escape(Character.toString(whole.codePointAt(i)));
      bytes += piece.getBytes(UTF_8).length;
      if (bytes > HASHED_PREFIX_BYTES) {
        break;
      }
      name.append(piece);
    }
    String hash = UUID.nameUUIDFromBytes(whole.getBytes(UTF_8)).toString().replace("-", "");
    return name.append('~').append(hash).toString();
  }

  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < 0x20 || c == 0x7F || ESCAPED.indexOf(c) >= 0) {
        escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  /** Undoes {@link #escape}. As in Hive, a malformed {@code %} is left alone. */
  public static String unescape(String text) {
    StringBuilder plain = new StringBuilder(text.length());
    int i = 0;
    while (i < text.length()) {
      if (text.charAt(i) == '%'
          && i + 2 < text.length()
          && HexFormat.isHexDigit(text.charAt(i + 1))
          && HexFormat.isHexDigit(text.charAt(i + 2))) {
        plain.append((char) HexFormat.fromHexDigits(text, i + 1, i + 3));
        i += 3;
      } else {
        plain.append(text.charAt(i++));
      }
    }
    return plain.toString();
  }

  /** The value that the text after {@code =} in a folder's name stands for. */
  public static @Nullable String value(String escaped) {
    return escaped.equals(DEFAULT_MARKER) ? null : unescape(escaped);
  }
}
