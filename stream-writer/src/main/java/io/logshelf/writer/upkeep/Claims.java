package io.logshelf.writer.upkeep;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Marks that say which partitions a process is compacting, so that others take different ones. They
 * only save work: a swap is safe without one, and a claim that outlives its process runs out.
 */
final class Claims {
  private static final String MARK = "upkeep.claim.";
  private static final Duration SHORTEST = Duration.ofMinutes(2);

  /** Far slower than any merge. */
  private static final long BYTES_PER_SECOND = 2_000_000;

  private final String ownMark = MARK + UUID.randomUUID();

  /** Those of the merges whose partitions no other process has claimed. */
  List<Merge> unclaimed(CatalogView view, Table table, List<Merge> merges, Instant now) {
    Set<String> taken = new HashSet<>();
    view.marks(table, MARK)
        .forEach(
            (name, value) -> {
              if (!name.equals(ownMark) && holds(value, now)) {
                taken.addAll(List.of(value.split(" ", -1)));
              }
            });
    return merges.stream().filter(merge -> !taken.contains(tag(merge))).toList();
  }

  /** Claims the merges' partitions in place of this process's earlier ones. */
  void claim(Transaction entry, Table table, List<Merge> merges) {
    for (Map.Entry<String, String> mark : entry.marks(table, MARK).entrySet()) {
      if (!holds(mark.getValue(), entry.time())) {
        entry.removeMark(table, mark.getKey());
      }
    }
    long bytes = merges.stream().mapToLong(Merge::sizeBytes).sum();
    Instant until = entry.time().plus(SHORTEST).plusSeconds(bytes / BYTES_PER_SECOND);
    entry.putMark(
        table,
        ownMark,
        until + " " + merges.stream().map(Claims::tag).collect(Collectors.joining(" ")));
  }

  void release(Transaction entry, Table table) {
    entry.removeMark(table, ownMark);
  }

  private static boolean holds(String claim, Instant now) {
    return Instant.parse(claim.substring(0, claim.indexOf(' '))).isAfter(now);
  }

  private static String tag(Merge merge) {
    return Integer.toHexString(merge.partition().values().hashCode());
  }
}
