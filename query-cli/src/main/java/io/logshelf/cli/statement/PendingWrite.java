package io.logshelf.cli.statement;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.CommitRejectedException;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.Staging;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.query.QueryRows;
import io.logshelf.cli.script.Setting;
import io.logshelf.cli.syntax.SqlText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The files that a statement has staged for one target. No reader sees them before {@link #commit},
 * and closing deletes them unless that was, or may have been, applied.
 */
final class PendingWrite implements AutoCloseable {
  enum Mode {
    APPEND,
    OVERWRITE,
    /** Overwrites with rows that come from the same table, so later additions must survive. */
    REWRITE
  }

  private final Session session;
  private final Target target;
  private final Table table;
  private final Mode mode;
  private final long startVersion;
  private final Staging staging;
  private final List<NewFile> files = new ArrayList<>();
  private final List<DataFile> filesRead = new ArrayList<>();
  private boolean owned = true;

  PendingWrite(Session session, Target target, Mode mode) {
    this.session = session;
    this.target = target;
    this.table = target.table();
    this.mode = mode;
    this.startVersion = session.read(CatalogView::version);
    this.staging = session.catalog().staging(table, startVersion);
  }

  /** Commits the writes of one statement as one entry, after a change that goes with them. */
  static void commit(
      Session session, String what, List<PendingWrite> writes, Consumer<Transaction> first) {
    List<Removal> removals = writes.stream().map(PendingWrite::removal).toList();
    session.checkCancelled();
    // From here on, the files are deleted only if the change itself is refused.
    writes.forEach(write -> write.owned = false);
    session.change(
        what,
        transaction -> {
          try {
            first.accept(transaction);
            removals.forEach(removal -> removal.removeUnregistered(transaction));
            writes.forEach(write -> write.removeOld(transaction));
            writes.forEach(write -> write.addNew(transaction));
          } catch (RuntimeException refused) {
            writes.forEach(write -> write.owned = true);
            throw refused;
          }
        });
  }

  Staging staging() {
    return staging;
  }

  void add(List<NewFile> stored) {
    files.addAll(stored);
  }

  void addQuery(SqlText query) {

    try (RowRouter router = new RowRouter(session, target)) {
      try (QueryRows rows =
          session.engine().rowsFor(query, session.querySettings(), target.given())) {
        IntFunction<@Nullable Object> values = rows::value;
        while (rows.next()) {
          router.add(values);
        }
        filesRead.addAll(rows.filesRead(table));
      }
      add(router.finish(staging));
    }
    if (files.isEmpty()
        && target.isDynamic()
        && session.settings().isOn(Setting.ERROR_ON_EMPTY_PARTITION)) {
      throw new LogshelfException(
          "The query gave no rows, and %s is true"
              .formatted(Setting.ERROR_ON_EMPTY_PARTITION.key()));
    }
  }

  /** Such as {@code 12 rows in 2 files of 2 partitions}. */
  String summary() {
    long rows = files.stream().mapToLong(file -> file.content().rows()).sum();
    return Quantities.count(rows, "row")
        + " in "
        + Quantities.count(files.size(), "file")
        + (target.isDynamic() ? " of " + Quantities.count(keys().size(), "partition") : "");
  }

  @Override
  public void close() {
    if (owned && !files.isEmpty()) {
      staging.abandonStored(files);
    }
  }

  /** A static partition is written even if it gets no rows; a dynamic one only if it does. */
  private Set<PartitionKey> keys() {
    return target.isDynamic()
        ? files.stream().map(NewFile::partition).collect(Collectors.toSet())
        : Set.of(target.spec().fixed());
  }

  private Removal removal() {
    Set<PartitionKey> keys = mode == Mode.APPEND ? Set.of() : keys();
    List<Partition> partitions =
        session.read(
            view ->
                keys.stream()
                    .map(
                        key ->
                            view.partition(table, key)
                                .orElseGet(() -> Folders.usualPartition(session, table, key)))
                    .toList());
    return Removal.emptying(session, table, partitions);
  }

  private void removeOld(Transaction transaction) {
    Table current = transaction.current(table);
    if (!current.format().equals(table.format())
        || !Objects.equals(current.buckets(), table.buckets())
        || current.external() != table.external()) {
      throw changedMeanwhile("its definition");
    }
    if (mode == Mode.APPEND) {
      return;
    }
    Set<PartitionKey> keys = keys();
    Set<String> read =
        filesRead.stream()
            .filter(file -> keys.contains(file.partition()) && !table.external())
            .map(DataFile::path)
            .collect(Collectors.toCollection(HashSet::new));
    for (PartitionKey key : keys) {
      for (DataFile file : transaction.files(table, key)) {
        if (read.remove(file.path()) || mode == Mode.OVERWRITE || file.addedIn() <= startVersion) {
          transaction.removeFile(table, file);
        } else if (file.content().rewrites() > 0) {
          throw changedMeanwhile("the files of " + PartitionPaths.name(table, key));
        }
      }
    }
    if (!read.isEmpty()) {
      throw changedMeanwhile("the files that were read");
    }
  }

  private void addNew(Transaction transaction) {
    keys().forEach(key -> transaction.ensurePartition(table, key));
    files.forEach(file -> transaction.addFile(table, file));
  }

  private CommitRejectedException changedMeanwhile(String what) {
    return new CommitRejectedException(
        "Table %s: another process changed %s meanwhile. Nothing was written; run the statement again"
            .formatted(table.name(), what));
  }
}
