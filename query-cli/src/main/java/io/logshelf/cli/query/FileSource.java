package io.logshelf.cli.query;

import io.logshelf.catalog.TableFiles;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.PartitionNode;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.prune.Filter;
import io.logshelf.catalog.prune.Pruner;
import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.dialect.Scan;
import io.logshelf.writer.file.BucketHash;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scan of the data files that pruning has left. */
final class FileSource implements ScanSource {
  /** Beyond this many combinations of values, nearly every bucket is wanted anyway. */
  private static final int MAX_BUCKET_KEYS = 10_000;

  private final Scan scan;
  private final Totals whole;
  private final List<DataFile> files;
  private List<LocalFiles.Parquet> local = List.of();

  /** Remote files that are too many to hold at once. */
  private Set<DataFile> deferred = Set.of();

  private FileSource(Scan scan, Totals whole, List<DataFile> files) {
    this.scan = scan;
    this.whole = whole;
    this.files = files;
  }

  static FileSource registered(
      Scan scan, Totals whole, Pruner pruner, List<Pruner.Branch> branches) {
    List<DataFile> files = new ArrayList<>();
    for (Pruner.Branch branch : branches) {
      Set<Integer> buckets = bucketsPassing(scan.table(), branch.rest());
      for (DataFile file : pruner.files(branch)) {
        int bucket = file.content().bucket();
        if (bucket == FileContent.UNKNOWN
            || (scan.samplesBucket(bucket) && (buckets == null || buckets.contains(bucket)))) {
          files.add(file);
        }
      }
    }
    return new FileSource(scan, whole, enough(scan, files));
  }

  /** An external table's files are whatever its folders hold now. */
  static FileSource listed(
      Scan scan, Totals whole, TableFiles storage, List<PartitionNode> partitions) {
    List<DataFile> files = new ArrayList<>();
    for (PartitionNode node : partitions) {
      files.addAll(storage.list(scan.table(), Objects.requireNonNull(node.partition())));
    }
    return new FileSource(scan, whole, enough(scan, files));
  }

  @Override
  public Scan scan() {
    return scan;
  }

  @Override
  public List<DataFile> files() {
    return files;
  }

  @Override
  public String summary() {
    Set<List<@Nullable String>> partitions = new HashSet<>();
    long bytes = 0;
    for (DataFile file : files) {
      partitions.add(file.partition().values());
      bytes += file.content().sizeBytes();
    }
    StringJoiner parts = new StringJoiner(", ", "read ", "");
    if (!scan.table().partitionColumns().isEmpty()) {
      parts.add(
          Quantities.count(partitions.size())
              + " of "
              + Quantities.count(whole.partitions(), "partition"));
    }
    if (scan.table().external()) {
      return parts
          .add(Quantities.count(files.size(), "file"))
          .add(Quantities.size(bytes))
          .toString();
    }
    return parts
        .add(Quantities.count(files.size()) + " of " + Quantities.count(whole.files(), "file"))
        .add(Quantities.size(bytes) + " of " + Quantities.size(whole.sizeBytes()))
        .toString();
  }

  @Override
  public List<LocalFiles.Parquet> localize(LocalFiles localFiles) {
    deferred = localFiles.reserveOrDefer(files);
    List<DataFile> now = new ArrayList<>(files);
    if (!deferred.isEmpty()) {
      now.removeAll(deferred);
    }
    local = localFiles.asParquet(scan, now);
    return local;
  }

  @Override
  public void define(DuckSession session, LocalFiles localFiles) {
    ParquetScan reader = new ParquetScan(scan, session);
    String kind = deferred.isEmpty() ? "VIEW " : "TABLE ";
    session.execute("CREATE TEMP " + kind + scan.relation() + " AS " + reader.select(local));
    // What does not fit in memory, DuckDB keeps in its spill folder.
    if (!deferred.isEmpty()) {
      localFiles.inBatches(
          scan,
          List.copyOf(deferred),
          batch -> session.execute("INSERT INTO " + scan.relation() + " " + reader.select(batch)));
    }
  }

  /** Those that rows with the filter's values in the bucket columns go to, or null for all. */
  private static @Nullable Set<Integer> bucketsPassing(Table table, Filter filter) {
    Buckets buckets = table.buckets();
    if (buckets == null) {
      return null;
    }
    List<List<Object>> keys = List.of(List.of());
    for (String column : buckets.columns()) {
      ColumnType type = table.column(column).orElseThrow().type();
      Set<Object> values = filter.values(column);
      // 0.0 equals -0.0, which hashes differently; and a filter has a BOOLEAN as a number.
      if (values == null
          || type.isFloatingPoint()
          || type == Simple.BOOLEAN
          || (long) keys.size() * values.size() > MAX_BUCKET_KEYS) {
        return null;
      }
      List<List<Object>> longer = new ArrayList<>();
      for (List<Object> key : keys) {
        for (Object value : values) {
          longer.add(Stream.concat(key.stream(), Stream.of(value)).toList());
        }
      }
      keys = longer;
    }
    return keys.stream().map(key -> BucketHash.bucket(table, key)).collect(Collectors.toSet());
  }

  /** The first files, until they have the rows of a LIMIT, or TABLESAMPLE's share of the bytes. */
  private static List<DataFile> enough(Scan scan, List<DataFile> files) {
    double wantedBytes = Double.POSITIVE_INFINITY;
    if (scan.sampledPercent() < 100) {
      wantedBytes =
          files.stream().mapToLong(file -> file.content().sizeBytes()).sum()
              * scan.sampledPercent()
              / 100;
    }
    int count = 0;
    for (long bytes = 0, rows = 0;
        count < files.size() && bytes < wantedBytes && rows < scan.rowsNeeded();
        count++) {
      bytes += files.get(count).content().sizeBytes();
      rows += Math.max(0, files.get(count).content().rows());
    }
    return files.subList(0, count);
  }
}
