package io.logshelf.writer.upkeep;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat.FileFormat;
import io.logshelf.writer.file.DataFiles;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * Chooses which of a partition's files to merge.
 *
 * <p>A file's tier is how often its rows have been rewritten. While a partition fills, eight files
 * of a tier become one of the next. A day of 2,880 commits thus reaches tier 3 and never has more
 * than 7 + 7 + 7 + 5 small files waiting, and its last merge is a row's fourth rewrite.
 */
final class MergePolicy {
  static final int FILES_PER_TIER = 8;

  /** Fewer rows are read as quickly as a Bloom filter would be. */
  private static final int ROWS_WORTH_A_FILTER = 1000;

  /** What files must share to be merged. */
  private record Kind(int bucket, long expiryDay, int tier) {}

  private final Table table;
  private final UpkeepSettings settings;
  private final Map<String, ColumnType> types = new HashMap<>();
  private final Instant now;

  /** Where a partition spans days, merging old rows with new ones would put off their expiry. */
  private final boolean keepsDaysApart;

  MergePolicy(Table table, UpkeepSettings settings, Days days, Instant now) {
    this.table = table;
    this.settings = settings;
    this.now = now;
    table.columns().forEach(column -> types.put(column.name(), column.type()));
    keepsDaysApart = settings.retention() != null && days.depth() == 0;
  }

  /** For a partition that is still filling. */
  List<Merge> tiers(List<DataFile> files) {
    return merges(
        group(files, this::isSmall, file -> file.content().rewrites()),
        group -> group.size() >= FILES_PER_TIER);
  }

  /** Leaves the fewest files of the target size, all as they are meant to stay. */
  List<Merge> whole(List<DataFile> files) {
    return merges(
        group(files, content -> isSmall(content) || isUnfinished(content), file -> 0),
        group -> group.size() > 1 || isUnfinished(group.get(0).content()));
  }

  private Collection<List<DataFile>> group(
      List<DataFile> files, Predicate<FileContent> wanted, ToIntFunction<DataFile> tier) {
    Map<Kind, List<DataFile>> groups = new LinkedHashMap<>();
    for (DataFile file : files) {
      FileContent content = file.content();
      if (wanted.test(content) && losesNothing(content) && !Retention.isPast(settings, file, now)) {
        long day = keepsDaysApart ? TimeUnit.MICROSECONDS.toDays(content.time().max()) : 0;
        groups
            .computeIfAbsent(
                new Kind(content.bucket(), day, tier.applyAsInt(file)), kind -> new ArrayList<>())
            .add(file);
      }
    }
    return groups.values();
  }

  private static List<Merge> merges(
      Collection<List<DataFile>> groups, Predicate<List<DataFile>> worthMerging) {
    // A higher tier holds earlier commits, so this keeps the rows close to their order of arrival.
    Comparator<DataFile> oldestFirst =
        Comparator.<DataFile>comparingInt(file -> -file.content().rewrites())
            .thenComparingLong(DataFile::addedIn)
            .thenComparingLong(file -> file.content().time().min());
    return groups.stream()
        .filter(worthMerging)
        .map(group -> new Merge(group.stream().sorted(oldestFirst).toList()))
        .toList();
  }

  private boolean isSmall(FileContent content) {
    return content.sizeBytes() < settings.targetBytes();
  }

  /** Whether it lacks Bloom filters, or holds a column that the table has widened since. */
  private boolean isUnfinished(FileContent content) {
    return (content.rewrites() == 0
            && content.rows() >= ROWS_WORTH_A_FILTER
            && table.format().fileFormat() == FileFormat.PARQUET)
        || content.columns().stream().anyMatch(this::isWidened);
  }

  /** Whether the table's columns hold all that the file does. */
  private boolean losesNothing(FileContent content) {
    return content.rewrites() != DataFiles.FOREIGN
        && !content.columns().isEmpty()
        && content.columns().stream()
            .allMatch(
                column -> column.type().equals(types.get(column.name())) || isWidened(column));
  }

  private boolean isWidened(StoredColumn column) {
    return column.type() == Simple.BIGINT && types.get(column.name()) == Simple.DOUBLE;
  }
}
