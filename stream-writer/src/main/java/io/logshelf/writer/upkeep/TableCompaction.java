package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionNode;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.upkeep.UpkeepSettings.Compacting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Passes over a table a day's folder at a time: compacts what needs it, and marks finished days. A
 * table without such folders counts as one day that never ends.
 */
final class TableCompaction {
  /** One claim covers this much, so that several writers share the work. */
  private static final int MERGES_PER_BATCH = 64;

  private static final long BYTES_PER_BATCH = 64_000_000;

  /** Late events are merged into a finished day's large files once none has come for this long. */
  private static final Duration QUIET = Duration.ofHours(1);

  /** How soon a day is looked at again where work is waiting, claimed by another, or failing. */
  private static final Duration RETRY = Duration.ofMinutes(1);

  /** A day as it was last seen. Until it changes or its time comes, it costs one comparison. */
  private record Visit(Totals totals, boolean finished, Instant next) {}

  private final Catalog catalog;
  private final UpkeepListener listener;
  private final Compactor compactor;
  private final Table table;
  private final UpkeepSettings settings;
  private final Days days;
  private final SuccessMarkers markers;
  private final Map<PartitionKey, Visit> visits = new HashMap<>();

  /** For one definition of the table. */
  TableCompaction(Catalog catalog, Table table, Compactor compactor, UpkeepListener listener) {
    this.catalog = catalog;
    this.table = table;
    this.compactor = compactor;
    this.listener = listener;
    settings = UpkeepSettings.of(table);
    markers = new SuccessMarkers(catalog, table);
    days = new Days(table, settings.dayGrace());
  }

  Table table() {
    return table;
  }

  Days days() {
    return days;
  }

  /** A writer's pass: tiers in open days, and the last merge in finished ones. */
  void routine(Instant storedThrough) {
    List<PartitionNode> all = dayNodes();
    visits.keySet().retainAll(all.stream().map(PartitionNode::key).collect(Collectors.toSet()));
    for (PartitionNode day : all) {
      boolean finished = isFinished(day, storedThrough);
      Visit last = visits.get(day.key());
      Instant now = catalog.clock().instant();
      if (last == null
          || last.finished() != finished
          || !last.totals().equals(day.totals())
          || now.isAfter(last.next())) {
        boolean idle = finished ? tendFinished(day) : tendOpen(day);
        visits.put(
            day.key(), new Visit(day.totals(), finished, idle ? Instant.MAX : now.plus(RETRY)));
      }
    }
  }

  /** Merges every partition fully, whatever the table's properties say of when. */
  void everything(Instant storedThrough, DoubleConsumer progress) {
    List<PartitionNode> all = dayNodes();
    double partitions = all.stream().mapToLong(day -> day.totals().partitions()).sum();
    AtomicLong visited = new AtomicLong();
    for (PartitionNode day : all) {
      MergePolicy policy = policy();
      List<Merge> claimed = new ArrayList<>();
      forEachBatch(
          day,
          1,
          files -> {
            visited.incrementAndGet();
            return policy.whole(files);
          },
          batch -> {
            claimed.addAll(compactor.runUnclaimed(table, batch));
            progress.accept(visited.get() / partitions);
          });
      // Their claimant may be dead. If it is alive, it has had time to finish them.
      compactor.runRegardless(table, claimed);
      if (isFinished(day, storedThrough) && isWhole(day)) {
        markFinished(day);
      }
    }
  }

  /** Returns whether there was nothing to do. */
  private boolean tendOpen(PartitionNode day) {
    return settings.compacting() != Compacting.ON
        || !forEachBatch(day, MergePolicy.FILES_PER_TIER, policy()::tiers, this::runUnclaimed);
  }

  private boolean tendFinished(PartitionNode day) {
    if (settings.compacting() == Compacting.OFF || isWhole(day)) {
      markFinished(day);
      return true;
    }
    MergePolicy policy = policy();
    boolean marked = markers.exists(day.key());
    Instant quietSince = catalog.clock().instant().minus(QUIET);
    forEachBatch(
        day,
        1,
        files ->
            marked && files.stream().anyMatch(file -> file.addedAt().isAfter(quietSince))
                ? policy.tiers(files)
                : policy.whole(files),
        this::runUnclaimed);
    if (!marked && isWhole(day)) {
      markFinished(day);
    }
    return false;
  }

  private void runUnclaimed(List<Merge> batch) {
    compactor.runUnclaimed(table, batch);
    listener.endedBatch();
  }

  private boolean isWhole(PartitionNode day) {
    return !forEachBatch(day, 1, policy()::whole, batch -> {});
  }

  /**
   * Plans for the day's partitions of at least that many files, a batch at a time, and hands each
   * batch on while no view is open. Returns whether there was any.
   */
  private boolean forEachBatch(
      PartitionNode day,
      int minFiles,
      Function<List<DataFile>, List<Merge>> plan,
      Consumer<List<Merge>> action) {
    Queue<PartitionKey> waiting = new ArrayDeque<>();
    try (CatalogView view = catalog.readRecent()) {
      view.forEachNode(
          table,
          day.key(),
          table.partitionColumns().size(),
          node -> {
            if (node.totals().files() >= minFiles) {
              waiting.add(node.key());
            }
          });
    }
    boolean any = false;
    while (!waiting.isEmpty()) {
      List<Merge> batch = nextBatch(waiting, plan);
      if (!batch.isEmpty()) {
        any = true;
        action.accept(batch);
      }
    }
    return any;
  }

  private List<Merge> nextBatch(
      Queue<PartitionKey> waiting, Function<List<DataFile>, List<Merge>> plan) {
    List<Merge> batch = new ArrayList<>();
    long bytes = 0;
    try (CatalogView view = catalog.readRecent()) {
      while (!waiting.isEmpty() && batch.size() < MERGES_PER_BATCH && bytes < BYTES_PER_BATCH) {
        for (Merge merge : plan.apply(view.files(table, waiting.remove()))) {
          batch.add(merge);
          bytes += merge.sizeBytes();
        }
      }
    }
    return batch;
  }

  private MergePolicy policy() {
    return new MergePolicy(table, settings, days, catalog.clock().instant());
  }

  private List<PartitionNode> dayNodes() {
    List<PartitionNode> nodes = new ArrayList<>();
    try (CatalogView view = catalog.readRecent()) {
      view.forEachNode(table, PartitionKey.ROOT, days.depth(), nodes::add);
    }
    return nodes;
  }

  private boolean isFinished(PartitionNode day, Instant storedThrough) {
    return storedThrough.isAfter(Instant.EPOCH)
        && days.day(day.key())
            .filter(date -> date.isBefore(days.firstOpenDay(storedThrough)))
            .isPresent();
  }

  private void markFinished(PartitionNode day) {
    if (markers.put(day.key())) {
      listener.finishedDay();
    }
  }
}
