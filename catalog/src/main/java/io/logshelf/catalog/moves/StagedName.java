package io.logshelf.catalog.moves;

import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.table.Table;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the name of a file that we made says: {@code part-<table>-<version>-<random>.parquet}. A
 * bucket's file starts as Hive's do, such as {@code 000003_0.<table>-<version>-<random>}.
 *
 * @param tableTag the start of its table's id
 * @param version the journal's when the work on it began
 */
public record StagedName(String tableTag, long version) {
  private static final Pattern NAME =
      Pattern.compile("(?:part-|\\d{6}_0\\.)([0-9a-f]{8})-(\\d{1,18})-[0-9a-f]{16}(?:\\..*)?");

  /** A name that is never made again. The extension may be empty, and has no dot before it. */
  public static String create(Table table, long version, int bucket, String extension) {
    UUID random = UUID.randomUUID();
    return (bucket == FileContent.UNKNOWN
            ? "part-"
            : Integer.toString(1_000_000 + bucket).substring(1) + "_0.")
        + tagOf(table)
        + "-"
        + version
        + "-"
        + HexFormat.of()
            .toHexDigits(random.getMostSignificantBits() ^ random.getLeastSignificantBits())
        + (extension.isEmpty() ? "" : "." + extension);
  }

  public static Optional<StagedName> parse(String name) {
    Matcher parts = NAME.matcher(name);
    return parts.matches()
        ? Optional.of(new StagedName(parts.group(1), Long.parseLong(parts.group(2))))
        : Optional.empty();
  }

  /** Whether we made that name for that table. */
  public static boolean isOf(Table table, String name) {
    Optional<StagedName> parsed = parse(name);
    return parsed.isPresent() && parsed.get().tableTag.equals(tagOf(table));
  }

  private static String tagOf(Table table) {
    return table.id().toString().substring(0, 8);
  }
}
