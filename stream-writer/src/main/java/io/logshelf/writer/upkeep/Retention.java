package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionNode;
import io.logshelf.catalog.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Moves the files whose rows are all past a table's age limit to the trash. */
final class Retention {
  /** Old events that have only just arrived can still be looked at, and a wrong limit put right. */
  private static final Duration KEPT_AT_LEAST = Duration.ofDays(1);

  private static final int PARTITIONS_PER_COMMIT = 500;

  private Retention() {}

  static void apply(Catalog catalog, Table table, UpkeepListener listener) {
    Duration limit = UpkeepSettings.of(table).retention();
    if (limit == null) {
      return;
    }
    List<PartitionKey> candidates = new ArrayList<>();
    try (CatalogView view = catalog.read()) {
      long cutOff = cutOffMicros(limit, catalog.clock().instant());
      view.node(table, PartitionKey.ROOT)
          .ifPresent(root -> collect(view, table, root, cutOff, candidates));
    }
    for (int from = 0; from < candidates.size(); from += PARTITIONS_PER_COMMIT) {
      List<PartitionKey> keys =
          candidates.subList(from, Math.min(candidates.size(), from + PARTITIONS_PER_COMMIT));
      List<DataFile> expired = new ArrayList<>();
      catalog.commit(
          "Expire files of " + table.name(),
          entry -> {
            expired.clear();
            // As it is now: this process may have slept through a change of the limit.
            entry
                .table(table.id())
                .ifPresent(now -> keys.forEach(key -> expire(entry, now, key, expired)));
          });
      if (!expired.isEmpty()) {
        listener.expired(
            expired.size(), expired.stream().mapToLong(file -> file.content().rows()).sum());
      }
    }
  }

  /** Whether the file's newest {@code ts} is known, and past the limit. */
  static boolean isPast(UpkeepSettings settings, DataFile file, Instant now) {
    Duration limit = settings.retention();
    Bounds.Longs time = file.content().time();
    return limit != null && time.min() <= time.max() && time.max() < cutOffMicros(limit, now);
  }

  private static void collect(
      CatalogView view, Table table, PartitionNode node, long cutOff, List<PartitionKey> found) {
    if (node.time().min() >= cutOff) {
      return;
    }
    if (node.partition() != null) {
      found.add(node.key());
    } else {
      view.children(table, node.key()).forEach(child -> collect(view, table, child, cutOff, found));
    }
  }

  private static void expire(
      Transaction entry, Table table, PartitionKey key, List<DataFile> expired) {
    UpkeepSettings settings = UpkeepSettings.of(table);
    List<DataFile> files = entry.files(table, key);
    List<DataFile> old =
        files.stream()
            .filter(file -> isPast(settings, file, entry.time()))
            .filter(file -> file.addedAt().plus(KEPT_AT_LEAST).isBefore(entry.time()))
            .toList();
    if (!old.isEmpty() && old.size() == files.size() && key.depth() > 0) {
      entry.dropPartition(table, key);
    } else {
      old.forEach(file -> entry.removeFile(table, file));
    }
    expired.addAll(old);
  }

  private static long cutOffMicros(Duration limit, Instant now) {
    return TimeUnit.SECONDS.toMicros(now.getEpochSecond() - limit.toSeconds());
  }
}
