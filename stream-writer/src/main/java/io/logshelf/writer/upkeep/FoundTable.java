package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.partition.PartitionValues;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Parallel;
import io.logshelf.catalog.storage.StoredObject;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.writer.file.DataFiles;
import io.logshelf.writer.file.DataFiles.SelfDescription;
import io.logshelf.writer.stream.StreamMarks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A table as its folders and the footers of its Parquet files describe it. */
final class FoundTable {
  /** The levels are the names of the folders between the table's and the file. */
  private record Found(StoredObject file, List<String> levels, SelfDescription footer) {}

  private final Catalog catalog;
  private final List<Found> files;
  private final Table table;

  private FoundTable(Catalog catalog, String folder, List<Found> files) {
    this.catalog = catalog;
    this.files = files;
    Found model = files.get(0);
    List<Column> partitionColumns = new ArrayList<>();
    for (String level : model.levels()) {
      String name = columnOf(level);
      partitionColumns.add(Column.of(name, model.footer().notes().partitionType(name)));
    }
    table =
        Table.managed(
                TableName.parse(folder.replace(".db/", ".")),
                columns(partitionColumns),
                partitionColumns,
                catalog.clock().instant())
            .withLocation(folder)
            .withProperties(
                model.footer().notes().isOfEvolvingTable()
                    ? Map.of(Table.EVOLVING, "true")
                    : Map.of());
  }

  /** Reads the footers of a folder's files, and tells the losses what it must leave out. */
  static Optional<FoundTable> read(
      Catalog catalog,
      String folder,
      List<StoredObject> listed,
      Consumer<String> progress,
      Consumer<String> losses)
      throws IOException {
    Location root = catalog.location().child(folder);
    Queue<Found> found = new ConcurrentLinkedQueue<>();
    Queue<String> unreadable = new ConcurrentLinkedQueue<>();
    Parallel.forEach(
        listed,
        file -> {
          String path = catalog.location().relativize(file.location());
          List<String> levels = List.of(root.relativize(file.location()).split("/", -1));
          progress.accept(path);
          try {
            found.add(
                new Found(
                    file,
                    levels.subList(0, levels.size() - 1),
                    describe(catalog, file.location(), path)
                        .orElseThrow(() -> new LogshelfException(path + " is not Parquet"))));
          } catch (LogshelfException e) {
            unreadable.add(e.getMessage());
          }
        });
    if (found.isEmpty()) {
      losses.accept(
          "%s has no Parquet file to tell its columns. Repeat its CREATE TABLE, then run MSCK REPAIR TABLE"
              .formatted(folder));
      return Optional.empty();
    }
    unreadable.stream().sorted().forEach(losses);
    try {
      return Optional.of(
          new FoundTable(catalog, folder, found.stream().sorted(modelFirst()).toList()));
    } catch (LogshelfException e) {
      losses.accept("%s is left out: %s".formatted(folder, e.getMessage()));
      return Optional.empty();
    }
  }

  void register(Transaction entry, Consumer<String> losses) {
    if (entry.table(table.name()).isPresent()) {
      losses.accept(
          "%s is left out: another folder is table %s".formatted(table.location(), table.name()));
      return;
    }
    if (entry.database(table.name().database()).isEmpty()) {
      entry.putDatabase(Database.named(table.name().database()));
    }
    entry.createTable(table);
    entry.putMark(table, StreamMarks.POSITIONS_LOST, "true");
    for (Found found : files) {
      StoredObject file = found.file();
      String path = catalog.location().relativize(file.location());
      try {
        requireColumns(found.footer().content());
        PartitionKey key = key(found);
        if (entry.partition(table, key).isEmpty()) {
          entry.addPartition(table, key, file.location().parent());
        }
        entry.adoptFile(
            table,
            new DataFile(
                key,
                path,
                found.footer().content(),
                DataFile.UNREGISTERED,
                entry.time(),
                file.modifiedAt()));
      } catch (LogshelfException e) {
        losses.accept("%s is left out: %s".formatted(path, e.getMessage()));
      }
    }
  }

  /** Our own files before others, and of those the newest with the most columns. */
  private static Comparator<Found> modelFirst() {
    return Comparator.<Found, Boolean>comparing(
            found -> found.footer().content().rewrites() != DataFiles.FOREIGN)
        .thenComparing(found -> found.footer().content().columns().size())
        .thenComparing(found -> found.file().modifiedAt())
        .reversed();
  }

  private static Optional<SelfDescription> describe(Catalog catalog, Location file, String path)
      throws IOException {
    if (file.isLocal()) {
      return DataFiles.describeAlone(file.toPath(), path);
    }
    Path copy =
        Files.createTempFile(
            Files.createDirectories(catalog.context().scratchFolder()), "rebuild", null);
    try {
      catalog.storage().download(file, copy);
      return DataFiles.describeAlone(copy, path);
    } finally {
      Files.deleteIfExists(copy);
    }
  }

  private List<Column> columns(List<Column> partitionColumns) {
    Map<String, ColumnType> types = new LinkedHashMap<>();
    for (Found found : files) {
      for (StoredColumn column : found.footer().content().columns()) {
        types.merge(
            column.name(), column.type(), (first, next) -> widens(first, next) ? next : first);
      }
    }
    partitionColumns.forEach(column -> types.remove(column.name()));
    return types.entrySet().stream()
        .map(type -> Column.of(type.getKey(), type.getValue()))
        .toList();
  }

  private void requireColumns(FileContent content) {
    for (StoredColumn stored : content.columns()) {
      ColumnType type = table.column(stored.name()).map(Column::type).orElse(stored.type());
      if (!type.equals(stored.type()) && !widens(stored.type(), type)) {
        throw new LogshelfException(
            "its column %s is %s, and in other files %s"
                .formatted(stored.name(), stored.type().hiveName(), type.hiveName()));
      }
    }
  }

  private static boolean widens(ColumnType from, ColumnType to) {
    return from == Simple.BIGINT && to == Simple.DOUBLE;
  }

  /** The folders decide, since a person may have moved the file, except where one is hashed. */
  private PartitionKey key(Found found) {
    List<Column> columns = table.partitionColumns();
    if (!found.levels().stream()
        .map(FoundTable::columnOf)
        .toList()
        .equals(columns.stream().map(Column::name).toList())) {
      throw new LogshelfException("its folders are not those of the table's other files");
    }
    List<@Nullable String> values = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      String level = found.levels().get(i);
      String noted = found.footer().notes().partitionValue(column.name());
      String value =
          noted != null && level.equals(PartitionPaths.hashedFolderName(column.name(), noted))
              ? noted
              : PartitionPaths.value(level.substring(level.indexOf('=') + 1));
      values.add(
          value == null || value.isEmpty()
              ? null
              : PartitionValues.canonical(column.type(), value)
                  .orElseThrow(
                      () -> new LogshelfException(level + " is no " + column.type().hiveName())));
    }
    return new PartitionKey(values);
  }

  private static String columnOf(String level) {
    if (level.indexOf('=') < 1) {
      throw new LogshelfException("the folder " + level + " is not named column=value");
    }
    return PartitionPaths.unescape(level.substring(0, level.indexOf('='))).toLowerCase(Locale.ROOT);
  }
}
