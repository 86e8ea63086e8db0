package io.logshelf.writer.event;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Bounds how many values of the partition fields a writer takes for one day, so that a host field
 * full of random values cannot make a folder for each event. Thread-safe.
 *
 * <p>Where a table's folders start with the day, the values that it has stored count too. Those of
 * the day and of the day before are taken past the limit, so that a flood crowds out no known host.
 * Values are kept as hashes, since one may be long; a collision only lets one more in.
 */
final class PartitionQuota {
  private static final int REMEMBERED_DAYS = 64;

  /** The hash of the default partition, which takes no place. */
  private static final int NO_VALUES = 0;

  private final Catalog catalog;
  private final Table table;

  /** The partition columns that name a day's folder; none if the table has no such folders. */
  private final List<Column> dayColumns;

  private final Map<LocalDate, Day> days = new LinkedHashMap<>(16, 0.75f, true);

  private static final class Day {
    final Set<Integer> admitted = new HashSet<>();

    /** Sorted. */
    int[] ofDayBefore = {};

    /** Stored partitions are only counted until the day seems full, as few days ever do. */
    long unlisted;

    boolean listed;
  }

  PartitionQuota(Catalog catalog, Table table) {
    this.catalog = catalog;
    this.table = table;
    this.dayColumns = dayColumns(table.partitionColumns());
  }

  /** The key's columns that come from the time are not looked at. */
  synchronized boolean admits(LocalDate date, PartitionKey key, int limit) {
    Day day = days.computeIfAbsent(date, this::count);
    if (days.size() > REMEMBERED_DAYS) {
      days.remove(days.keySet().iterator().next());
    }
    if (!day.listed && day.unlisted + day.admitted.size() >= limit) {
      list(day, date);
    }
    int hash = hash(key);
    int allowed = Arrays.binarySearch(day.ofDayBefore, hash) >= 0 ? 2 * limit : limit;
    return day.admitted.contains(hash) || (day.admitted.size() < allowed && day.admitted.add(hash));
  }

  private Day count(LocalDate date) {
    Day day = new Day();
    if (!dayColumns.isEmpty()) {
      try (CatalogView view = catalog.readRecent()) {
        view.node(table, folder(date)).ifPresent(node -> day.unlisted = node.totals().partitions());
      }
    }
    return day;
  }

  private void list(Day day, LocalDate date) {
    Set<Integer> known = stored(date.minusDays(1));
    known.addAll(days.getOrDefault(date.minusDays(1), new Day()).admitted);
    day.ofDayBefore = known.stream().mapToInt(Integer::intValue).sorted().toArray();
    day.admitted.addAll(stored(date));
    day.listed = true;
  }

  private Set<Integer> stored(LocalDate date) {
    Set<Integer> hashes = new HashSet<>();
    if (!dayColumns.isEmpty()) {
      try (CatalogView view = catalog.read()) {
        int depth = table.partitionColumns().size();
        view.forEachNode(table, folder(date), depth, node -> hashes.add(hash(node.key())));
      }
    }
    hashes.remove(NO_VALUES);
    return hashes;
  }

  private int hash(PartitionKey key) {
    int hash = NO_VALUES;
    for (int i = 0; i < key.depth(); i++) {
      String value = key.value(i);
      if (value != null && TimePart.of(table.partitionColumns().get(i)).isEmpty()) {
        hash = 1_000_003 * hash + value.hashCode() + i;
      }
    }
    return hash;
  }

  private PartitionKey folder(LocalDate date) {
    return TimePart.key(dayColumns, date.atStartOfDay());
  }

  private static List<Column> dayColumns(List<Column> columns) {
    List<Column> leading = new ArrayList<>();
    Set<TimePart> parts = EnumSet.noneOf(TimePart.class);
    for (Column column : columns) {
      TimePart part = TimePart.of(column).orElse(null);
      if (part == null || part == TimePart.HOUR) {
        break;
      }
      leading.add(column);
      parts.add(part);
    }
    boolean namesDay =
        parts.contains(TimePart.DT)
            || parts.containsAll(List.of(TimePart.YEAR, TimePart.MONTH, TimePart.DAY));
    return namesDay ? leading : List.of();
  }
}
