package io.logshelf.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StoredObject;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** A real warehouse and cache in a test's folder, on a clock that the test moves. */
public final class TestWarehouse implements AutoCloseable {
  private final TestClock clock = new TestClock();
  private final List<Catalog> opened = new CopyOnWriteArrayList<>();
  private final Location location;
  private final CatalogContext context;
  private final Catalog catalog;

  public TestWarehouse(Path folder) {
    this(folder, Location.of(folder.resolve("warehouse")), Map.of());
  }

  /** A warehouse on the storage that the variables lead to; the folder holds the cache. */
  public TestWarehouse(Path folder, Location location, Map<String, String> variables) {
    Map<String, String> environment = new HashMap<>(variables);
    environment.put("XDG_CACHE_HOME", folder.resolve("cache").toString());
    this.location = location;
    this.context = CatalogContext.of(environment, clock);
    this.catalog = open();
  }

  public Catalog catalog() {
    return catalog;
  }

  public TestClock clock() {
    return clock;
  }

  public Location location() {
    return location;
  }

  public Storage storage() {
    return context.storage();
  }

  /** Another catalog on this warehouse, as a second process would have. Closed with this. */
  public Catalog open() {
    return open(storage());
  }

  public Catalog open(Storage storage) {
    return open(storage, context.cacheFolder());
  }

  /** The same with an empty cache. */
  public Catalog openOnNewMachine(Storage storage) {
    return open(storage, context.cacheFolder().resolveSibling("machine-" + opened.size()));
  }

  private Catalog open(Storage storage, Path cacheFolder) {
    Catalog another =
        Catalog.open(
            location, new CatalogContext(storage, cacheFolder, context.cacheBytes(), clock));
    opened.add(another);
    return another;
  }

  public Table create(Table table) {
    catalog.commit("Create " + table.name(), entry -> entry.createTable(table));
    return table;
  }

  public <T> T read(Function<CatalogView, T> question) {
    try (CatalogView view = catalog.read()) {
      return question.apply(view);
    }
  }

  public Table table(String name) {
    return read(view -> view.table(TableName.parse(name)).orElseThrow());
  }

  public List<DataFile> files(Table table) {
    return read(view -> view.files(table, PartitionKey.ROOT));
  }

  /** Stages a file that holds one row, of that text. */
  public static NewFile stage(Catalog catalog, Table table, PartitionKey key, String text) {
    Staging staging;
    try (CatalogView view = catalog.read()) {
      staging = catalog.staging(table, view.version());
    }
    Staging.File file = staging.newFile(FileContent.UNKNOWN, "txt");
    byte[] bytes = text.getBytes(UTF_8);
    try {
      Files.write(file.localPath(), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    staging.store(List.of(file));
    return new NewFile(file.name(), key, new FileContent(bytes.length, 1, -1, -1, 0, List.of()));
  }

  /** Every file under a folder of the warehouse, as another engine's listing would find them. */
  public List<Location> walk(String folder) {
    List<Location> files = new ArrayList<>();
    try {
      for (StoredObject found : storage().list(location.resolve(folder))) {
        if (found.isFolder()) {
          files.addAll(walk(found.location().toString()));
        } else {
          files.add(found.location());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }

  @Override
  public void close() {
    opened.forEach(Catalog::close);
    storage().close();
  }
}
