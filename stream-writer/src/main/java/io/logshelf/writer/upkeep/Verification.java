package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Parallel;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.storage.StoredObject;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.writer.file.DataFiles;
import io.logshelf.writer.upkeep.Inventory.Item;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;

/**
 * Compares the catalog with the files. Writers and compaction may run meanwhile: whatever looks
 * wrong is looked at again in a later version before it counts.
 */
public final class Verification {
  /** What is wrong with a file. */
  public enum Fault {
    MISSING,
    CUT,
    CHANGED,
    UNKNOWN,
    DAMAGED
  }

  /** The path is relative to the warehouse, or absolute. */
  public record Finding(Fault fault, String path, String detail) {}

  public record Report(long files, long sizeBytes, List<Finding> findings) {}

  /** How closely files are looked at. */
  public enum Depth {
    SIZES,
    CHECKSUMS
  }

  private final Catalog catalog;
  private final Depth depth;

  public Verification(Catalog catalog, Depth depth) {
    this.catalog = catalog;
    this.depth = depth;
  }

  /** The progress, from 0 to 1, may come from any thread. */
  public Report run(DoubleConsumer progress) {
    List<Item> items;
    try (CatalogView view = catalog.read()) {
      items = Inventory.of(view);
    }
    try {
      List<Finding> findings = new ArrayList<>(checkRegistered(items, progress));
      findings.addAll(findUnknown(items));
      for (Location file : catalog.journalFiles().findDamaged()) {
        findings.add(finding(Fault.DAMAGED, file, "part of the journal"));
      }
      findings.sort(Comparator.comparing(Finding::path));
      long bytes = items.stream().mapToLong(item -> item.file().content().sizeBytes()).sum();
      return new Report(items.size(), bytes, findings);
    } catch (IOException e) {
      throw new StorageException("verify " + catalog.location(), e);
    }
  }

  private List<Finding> checkRegistered(List<Item> items, DoubleConsumer progress)
      throws IOException {
    Map<Item, Finding> suspects = new ConcurrentHashMap<>();
    AtomicInteger done = new AtomicInteger();
    Parallel.forEach(
        items,
        item -> {
          check(item.file()).ifPresent(finding -> suspects.put(item, finding));
          progress.accept(done.incrementAndGet() / (double) items.size());
        });
    try (CatalogView view = catalog.read()) {
      suspects.keySet().removeIf(item -> !view.isLive(item.table(), item.file()));
    }
    return List.copyOf(suspects.values());
  }

  private Optional<Finding> check(DataFile file) throws IOException {
    StoredObject found = catalog.files().find(file).orElse(null);
    FileContent content = file.content();
    if (found == null || found.location().equals(catalog.layout().trashed(file))) {
      String rows =
          content.hasRowCount() ? "held " + Quantities.count(content.rows(), "row") : "is gone";
      return Optional.of(new Finding(Fault.MISSING, file.path(), rows));
    }
    if (found.sizeBytes() != content.sizeBytes()) {
      return Optional.of(
          new Finding(
              found.sizeBytes() < content.sizeBytes() ? Fault.CUT : Fault.CHANGED,
              file.path(),
              "has %d bytes, and had %d".formatted(found.sizeBytes(), content.sizeBytes())));
    }
    if (content.crc32c() == FileContent.UNKNOWN) {
      return file.wasFound() && !found.modifiedAt().equals(file.foundModifiedAt())
          ? Optional.of(
              new Finding(Fault.CHANGED, file.path(), "was modified after it was adopted"))
          : Optional.empty();
    }
    return depth == Depth.CHECKSUMS
            && content.crc32c() != DataFiles.crc32c(Inventory.open(catalog, file))
        ? Optional.of(new Finding(Fault.CHANGED, file.path(), "fails its checksum"))
        : Optional.empty();
  }

  private List<Finding> findUnknown(List<Item> items) throws IOException {
    Set<Location> strangers = new HashSet<>();
    Set<Location> external = new HashSet<>();
    Set<Location> managed = new HashSet<>();
    try (CatalogView view = catalog.read()) {
      view.tables()
          .forEach(table -> (table.external() ? external : managed).addAll(folders(view, table)));
    }
    for (Location folder : managed) {
      Folders.visibleFiles(catalog.storage(), folder)
          .forEach(file -> strangers.add(file.location()));
    }
    strangers.removeIf(file -> external.stream().anyMatch(folder -> folder.contains(file)));
    items.forEach(item -> strangers.remove(catalog.layout().published(item.file())));
    if (strangers.isEmpty()) {
      return List.of();
    }
    // Each may have been registered since, or be on its way to the trash.
    try (CatalogView view = catalog.read()) {
      Inventory.of(view).forEach(item -> strangers.remove(catalog.layout().published(item.file())));
    }
    strangers.removeAll(catalog.files().leaving());
    List<Finding> findings = new ArrayList<>();
    for (Location file : strangers) {
      if (catalog.storage().hasFile(file)) {
        findings.add(finding(Fault.UNKNOWN, file, "is not in the catalog"));
      }
    }
    return findings;
  }

  /** The table's own folder, and those of its partitions that lie elsewhere. */
  private List<Location> folders(CatalogView view, Table table) {
    Location root = catalog.location().resolve(table.location());
    List<Location> folders = new ArrayList<>(List.of(root));
    for (Partition partition : view.partitions(table, PartitionKey.ROOT)) {
      Location folder = catalog.location().resolve(partition.folder());
      if (!root.contains(folder)) {
        folders.add(folder);
      }
    }
    return folders;
  }

  private Finding finding(Fault fault, Location file, String detail) {
    return new Finding(fault, catalog.location().relativize(file), detail);
  }
}
