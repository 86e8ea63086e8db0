package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.CommitRejectedException;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.ReadableFiles;
import io.logshelf.catalog.Staging;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.file.DataFiles;
import io.logshelf.writer.file.FileMerger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/**
 * Carries out merges: claims their partitions, stages the merged files, and swaps them for the old
 * ones in a commit that holds only while those are live. A crash at any step leaves at most staged
 * files, which housekeeping clears.
 */
final class Compactor {
  /**
   * A commit's removals precede its additions, and engines that list folders miss rows meanwhile.
   */
  private static final int FILES_PER_SWAP = 64;

  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofHours(1);

  private record Rewritten(Merge merge, List<NewFile> files) {}

  private final Catalog catalog;
  private final long memoryBytes;
  private final UpkeepListener listener;
  private final Claims claims = new Claims();

  /** Until when a merge that failed is left alone, by the path of its first file. */
  private final Map<String, Instant> paused = new HashMap<>();

  Compactor(Catalog catalog, long memoryBytes, UpkeepListener listener) {
    this.catalog = catalog;
    this.memoryBytes = memoryBytes;
    this.listener = listener;
  }

  /** Carries out those of the merges that no other process has claimed, and returns the others. */
  List<Merge> runUnclaimed(Table table, List<Merge> merges) {
    Instant now = catalog.clock().instant();
    paused.values().removeIf(until -> until.isBefore(now));
    List<Merge> due =
        merges.stream().filter(merge -> !paused.containsKey(merge.files().get(0).path())).toList();
    if (due.isEmpty()) {
      return due;
    }
    List<Merge> own = new ArrayList<>();
    long version =
        catalog.commit(
            "",
            entry -> {
              own.clear();
              own.addAll(claims.unclaimed(entry, table, due, entry.time()));
              own.removeIf(merge -> !isLive(entry, table, merge));
              if (!own.isEmpty()) {
                claims.claim(entry, table, own);
              }
            });
    run(table, own, version);
    return due.stream().filter(merge -> !own.contains(merge)).toList();
  }

  /** Carries out the merges whose files are still live, whoever has claimed them. */
  void runRegardless(Table table, List<Merge> merges) {
    List<Merge> live;
    long version;
    try (CatalogView view = catalog.read()) {
      live = merges.stream().filter(merge -> isLive(view, table, merge)).toList();
      version = view.version();
    }
    run(table, live, version);
  }

  private void run(Table table, List<Merge> merges, long version) {
    if (merges.isEmpty()) {
      return;
    }
    Staging staging = catalog.staging(table, version);
    List<Rewritten> staged = new ArrayList<>();
    try (FileMerger merger =
        new FileMerger(table, catalog.context().scratchFolder(), memoryBytes)) {
      int files = 0;
      for (Merge merge : merges) {
        if (files >= FILES_PER_SWAP) {
          swap(table, staged, staging, entry -> {});
          files = 0;
        }
        try {
          staged.add(new Rewritten(merge, rewrite(merge, merger, staging)));
          files += merge.files().size();
        } catch (LogshelfException e) {
          pause(table, merge, e);
        }
      }
      swap(table, staged, staging, entry -> claims.release(entry, table));
    } finally {
      staged.forEach(unused -> staging.abandonStored(unused.files()));
    }
  }

  private List<NewFile> rewrite(Merge merge, FileMerger merger, Staging staging) {
    List<NewFile> files;
    try (ReadableFiles readable = catalog.files().readableOnce(merge.files(), () -> {})) {
      List<Path> paths = readable.paths();
      for (int i = 0; i < paths.size(); i++) {
        requireIntact(merge.files().get(i), paths.get(i));
      }
      files = merger.merge(merge.partition(), merge.bucket(), paths, staging);
    }
    long rows = files.stream().mapToLong(file -> file.content().rows()).sum();
    if (rows != merge.rows()) {
      staging.abandonStored(files);
      throw new LogshelfException(
          "its files were stored with %d rows, and now read as %d".formatted(merge.rows(), rows));
    }
    return files.stream()
        .map(
            file ->
                new NewFile(
                    file.name(), file.partition(), file.content().withRewrites(merge.rewrites())))
        .toList();
  }

  /** Rewriting a damaged file would give its wrong values a fresh checksum. */
  private static void requireIntact(DataFile file, Path path) {
    long expected = file.content().crc32c();
    try {
      if (expected != FileContent.UNKNOWN
          && expected != DataFiles.crc32c(Files.newInputStream(path))) {
        throw new LogshelfException(
            file.path() + " has changed since it was stored; see 'logshelf catalog verify'");
      }
    } catch (IOException e) {
      // Not a StorageException: one unreadable file must not hold up the other partitions.
      throw new LogshelfException(StorageException.reason(e), e);
    }
  }

  private void pause(Table table, Merge merge, LogshelfException cause) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    try (CatalogView view = catalog.read()) {
      if (!isLive(view, table, merge)) {
        return;
      }
    }
    if (cause instanceof StorageException) {
      throw cause;
    }
    paused.put(merge.files().get(0).path(), catalog.clock().instant().plus(PAUSE_AFTER_FAILURE));
    listener.failed(
        new LogshelfException(
            "Cannot compact %s/%s: %s"
                .formatted(
                    table.name(),
                    PartitionPaths.name(table, merge.partition()),
                    cause.getMessage()),
            cause));
  }

  /** Takes all out of the list. Where the commit's outcome is not known, their files must stay. */
  private void swap(
      Table table, List<Rewritten> staged, Staging staging, Consumer<Transaction> also) {
    List<Rewritten> offered = List.copyOf(staged);
    List<Rewritten> taken = new ArrayList<>();
    staged.clear();
    try {
      catalog.commit(
          offered.isEmpty() ? "" : "Compact " + table.name(),
          entry -> {
            taken.clear();
            for (Rewritten each : offered) {
              if (isLive(entry, table, each.merge())) {
                each.merge().files().forEach(file -> entry.removeFile(table, file));
                each.files().forEach(file -> entry.addFile(table, file));
                taken.add(each);
              }
            }
            also.accept(entry);
          });
    } catch (CommitRejectedException overtaken) {
      taken.clear();
    }
    for (Rewritten each : offered) {
      if (taken.contains(each)) {
        long bytes = each.files().stream().mapToLong(file -> file.content().sizeBytes()).sum();
        listener.merged(
            each.merge().files().size(), each.merge().sizeBytes(), each.files().size(), bytes);
      } else {
        staging.abandonStored(each.files());
      }
    }
  }

  private static boolean isLive(CatalogView view, Table table, Merge merge) {
    return view.table(table.id()).filter(now -> !now.external()).isPresent()
        && merge.files().stream().allMatch(file -> view.isLive(table, file));
  }
}
