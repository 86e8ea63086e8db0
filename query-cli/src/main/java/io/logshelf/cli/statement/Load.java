package io.logshelf.cli.statement;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.Staging;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.storage.StoredObject;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.syntax.HiveParser.LoadContext;
import io.logshelf.cli.syntax.HiveParser.PartitionContext;
import io.logshelf.cli.terminal.Progress;
import io.logshelf.writer.file.DataFiles;
import io.logshelf.writer.file.Row;
import io.logshelf.writer.file.RowReader;
import io.logshelf.writer.file.UnfitValueException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * LOAD DATA. Files keep their bytes where they can go into one partition whole; otherwise their
 * rows are sorted into partitions and buckets. Without LOCAL, the commit moves the source to the
 * trash.
 */
final class Load {
  private final Session session;
  private final LoadContext statement;
  private final Table table;
  private final Target target;
  private final List<String> warnings = new ArrayList<>();

  Load(Session session, LoadContext statement) {
    this.session = session;
    this.statement = statement;
    this.table = Clauses.table(session, statement.tableName());
    PartitionContext clause = statement.partition();
    PartitionKey fixed = clause == null ? PartitionKey.ROOT : PartitionSpec.key(table, clause);
    this.target = Target.inOrder(new PartitionSpec(table, fixed));
    target.checkAllowed(session.settings());
  }

  void run() {
    List<StoredObject> sources = Clauses.at(statement.text(), this::sources);
    List<StoredObject> moved = statement.LOCAL() == null ? sources : List.of();
    Set<Location> movedPlaces =
        moved.stream()
            .map(source -> Ownership.outsideCatalog(session, source.location()))
            .collect(Collectors.toSet());
    PendingWrite.Mode mode =
        statement.OVERWRITE() == null ? PendingWrite.Mode.APPEND : PendingWrite.Mode.OVERWRITE;
    try (PendingWrite write = new PendingWrite(session, target, mode)) {
      List<StoredObject> filled = sources.stream().filter(file -> file.sizeBytes() > 0).toList();
      if (target.isDynamic() || table.buckets() != null) {
        rewrite(filled, write);
      } else {
        copy(filled, write);
      }
      PendingWrite.commit(
          session,
          "LOAD DATA into " + table.name(),
          List.of(write),
          transaction -> {
            Ownership.checkUnregistered(session, transaction, movedPlaces);
            moved.forEach(source -> transaction.removeFile(table, asFile(source)));
          });
      session.status("Loaded " + target + ": " + write.summary());
    }
    warnings.forEach(warning -> session.terminal().status("Warning: " + warning));
  }

  private List<StoredObject> sources() {
    String path = Clauses.text(statement.text());
    if (path.isBlank()) {
      throw new LogshelfException("the path is empty");
    }
    Location pattern =
        statement.LOCAL() == null
            ? Folders.typed(session.catalog().location(), path)
            : Location.parse(path);
    if (statement.LOCAL() != null && !pattern.isLocal()) {
      throw new LogshelfException(
          "LOCAL takes a path on this machine, which %s is not".formatted(pattern));
    }
    List<StoredObject> files = new ArrayList<>();
    Folders.matching(session, pattern).forEach(match -> collect(match, files));
    if (files.isEmpty()) {
      throw new LogshelfException(
          "no file matches "
              + pattern
              + (statement.LOCAL() == null && !path.contains("/")
                  ? "; for a file in the working folder, write LOAD DATA LOCAL"
                  : ""));
    }
    return files;
  }

  private void collect(StoredObject entry, List<StoredObject> files) {
    if (!entry.isFolder()) {
      files.add(entry);
      return;
    }
    for (StoredObject child : Folders.list(session, entry.location())) {
      if (!child.isHidden()) {
        collect(child, files);
      }
    }
  }

  private void copy(List<StoredObject> sources, PendingWrite write) {
    Staging staging = write.staging();
    List<Staging.File> staged = new ArrayList<>();
    List<NewFile> files = new ArrayList<>();
    try (Progress progress = session.terminal().progress()) {
      for (StoredObject source : sources) {
        progress.update((double) files.size() / sources.size(), source.location().name());
        Staging.File file = fetch(source, staging, staged);
        FileContent content =
            DataFiles.scan(table, file.localPath(), source.location().toString(), warnings::add);
        files.add(new NewFile(file.name(), target.spec().fixed(), content));
      }
      staging.store(staged);
    } catch (RuntimeException failure) {
      staging.abandon(staged);
      throw failure;
    }
    write.add(files);
  }

  private void rewrite(List<StoredObject> sources, PendingWrite write) {
    List<Column> columns = target.given();
    Table flat =
        Table.managed(table.name(), columns, List.of(), table.createdAt())
            .withFormat(table.format())
            .withProperties(table.properties());
    try (RowRouter router = new RowRouter(session, target)) {
      for (StoredObject source : sources) {
        List<Staging.File> fetched = new ArrayList<>();
        try {
          Location place = source.location();
          Path file =
              place.isLocal()
                  ? place.toPath()
                  : fetch(source, write.staging(), fetched).localPath();
          route(flat, file, place, router);
        } finally {
          write.staging().abandon(fetched);
        }
      }
      write.add(router.finish(write.staging()));
    }
  }

  /** Reads a file whose last columns are the dynamic partition columns. */
  private void route(Table flat, Path file, Location source, RowRouter router) {
    List<Column> columns = flat.columns();
    Row row = new Row();
    IntFunction<@Nullable Object> values = column -> row.get(column, columns.get(column).type());
    boolean hasRows = false;
    boolean hasKeys = !target.isDynamic();
    try (RowReader reader = RowReader.open(flat, file, source.toString())) {
      while (reader.next(row)) {
        hasRows = true;
        for (int i = table.columns().size(); !hasKeys && i < columns.size(); i++) {
          hasKeys = values.apply(i) != null;
        }
        try {
          router.add(values);
        } catch (UnfitValueException e) {
          throw new LogshelfException(reader.place() + ": " + e.getMessage(), e);
        }
      }
      reader.warning().ifPresent(warnings::add);
    }
    if (hasRows && !hasKeys) {
      throw Clauses.error(
          statement.tableName(),
          "%s has no values for %s after its other columns; add a PARTITION clause"
              .formatted(source, Columns.names(table.partitionColumns())));
    }
  }

  private Staging.File fetch(StoredObject source, Staging staging, List<Staging.File> fetched) {
    session.checkCancelled();
    Staging.File file = staging.newFile(FileContent.UNKNOWN, extension(source));
    fetched.add(file);
    try {
      session.storage().download(source.location(), file.localPath());
    } catch (IOException e) {
      throw new StorageException("copy " + source.location(), e);
    }
    return file;
  }

  private String extension(StoredObject source) {
    return switch (table.format().fileFormat()) {
      case PARQUET -> "parquet";
      case SEQUENCEFILE -> "seq";
      case TEXTFILE -> {
        try (InputStream in = session.storage().open(source.location())) {
          yield DataFiles.textExtension(in);
        } catch (IOException e) {
          throw new StorageException("read " + source.location(), e);
        }
      }
    };
  }

  private DataFile asFile(StoredObject source) {
    return new DataFile(
        target.spec().fixed(),
        session.catalog().location().relativize(source.location()),
        FileContent.unread(source.sizeBytes()),
        DataFile.UNREGISTERED,
        source.modifiedAt(),
        source.modifiedAt());
  }
}
