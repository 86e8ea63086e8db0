package io.logshelf.cli.query;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.ReadableFiles;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat;
import io.logshelf.cli.dialect.Scan;
import io.logshelf.writer.file.DataFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * A query's only way to data files: it gives each as a Parquet file on local disk, under a name
 * that upkeep does not move. Closing it deletes the copies that it made.
 */
final class LocalFiles implements AutoCloseable {
  private final Catalog catalog;
  private final List<Path> copies = new ArrayList<>();
  private final List<ReadableFiles> held = new ArrayList<>();
  private final List<Parquet> given = new ArrayList<>();
  private final Runnable checkCancelled;
  private long fetchedBytes;

  /**
   * A file for DuckDB.
   *
   * @param path without symbolic links
   * @param content that of the Parquet file, with its columns known
   * @param place where the table has the file, for people
   */
  record Parquet(Path path, FileContent content, PartitionKey partition, String place) {}

  LocalFiles(Catalog catalog, Runnable checkCancelled) {
    this.catalog = catalog;
    this.checkCancelled = checkCancelled;
  }

  /** Those of the files that would have to be fetched, if the cache has no room for them all. */
  Set<DataFile> reserveOrDefer(List<DataFile> files) {
    List<DataFile> remote = new ArrayList<>();
    long bytes = 0;
    for (DataFile file : files) {
      if (catalog.files().needsCopy(file)) {
        remote.add(file);
        bytes += file.content().sizeBytes();
      }
    }
    if (fetchedBytes + bytes > catalog.context().cacheBytes()) {
      return new LinkedHashSet<>(remote);
    }
    fetchedBytes += bytes;
    return Set.of();
  }

  List<Parquet> asParquet(Scan scan, List<DataFile> files) {
    return asParquet(scan, files, catalog.files().readable(files, checkCancelled));
  }

  /** Hands the files to the reader a cacheful at a time, and deletes each batch after it. */
  void inBatches(Scan scan, List<DataFile> files, Consumer<List<Parquet>> reader) {
    for (List<DataFile> batch : catalog.files().batches(files)) {
      LocalFiles passing = new LocalFiles(catalog, checkCancelled);
      try (passing) {
        reader.accept(
            passing.asParquet(scan, batch, catalog.files().readableOnce(batch, checkCancelled)));
      } catch (LogshelfException e) {
        throw passing.namingFile(e);
      }
    }
  }

  /** DuckDB knows a file by a link or a copy, which would mean nothing to the user. */
  LogshelfException namingFile(LogshelfException failure) {
    String message = String.valueOf(failure.getMessage());
    for (Parquet file : given) {
      if (message.contains(file.path().toString())) {
        return new LogshelfException(
            message.replace(file.path().toString(), file.place())
                + "\n'logshelf catalog verify' names the files that are damaged",
            failure);
      }
    }
    return failure;
  }

  private List<Parquet> asParquet(Scan scan, List<DataFile> files, ReadableFiles readable) {
    held.add(readable);
    List<Path> paths = readable.paths();
    Parquet[] local = new Parquet[files.size()];
    List<Integer> unready = new ArrayList<>();
    boolean parquet = scan.table().format().fileFormat() == TableFormat.FileFormat.PARQUET;
    try {
      for (int i = 0; i < local.length; i++) {
        DataFile file = files.get(i);
        local[i] =
            new Parquet(
                paths.get(i).toRealPath(),
                file.content(),
                file.partition(),
                catalog.location().resolve(file.path()).toString());
        if (!parquet || file.content().columns().isEmpty()) {
          unready.add(i);
        }
      }
      if (!unready.isEmpty()) {
        // The common pool has a thread fewer than there are cores, and this one joins in.
        unready.parallelStream()
            .forEach(
                i ->
                    local[i] =
                        parquet ? described(scan.table(), local[i]) : copied(scan, local[i]));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    given.addAll(List.of(local));
    return List.of(local);
  }

  @Override
  public synchronized void close() {
    held.forEach(ReadableFiles::close);
    for (Path copy : copies) {
      try {
        Files.deleteIfExists(copy);
      } catch (IOException e) {
        LoggerFactory.getLogger(LocalFiles.class).debug("Housekeeping will delete {}", copy, e);
      }
    }
  }

  private Parquet described(Table table, Parquet file) {
    checkCancelled.run();
    return new Parquet(
        file.path(),
        DataFiles.describe(table, file.path(), file.place()),
        file.partition(),
        file.place());
  }

  /** Hive's text rules are written once, in the writer's reader, so text goes through Parquet. */
  private Parquet copied(Scan scan, Parquet file) {
    Table table = scan.table();
    if (table.external()) {
      described(table, file);
    }
    checkCancelled.run();
    DataFiles.Excerpt needed = new DataFiles.Excerpt(scan.dataColumns(), scan.rowsNeeded());
    Path copy = newCopy();
    FileContent content = DataFiles.copyToParquet(table, file.path(), file.place(), needed, copy);
    return new Parquet(copy, content, file.partition(), file.place());
  }

  private synchronized Path newCopy() {
    try {
      Path folder = Files.createDirectories(catalog.context().scratchFolder()).toRealPath();
      Path copy = folder.resolve("query-" + UUID.randomUUID() + ".parquet");
      copies.add(copy);
      return copy;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
