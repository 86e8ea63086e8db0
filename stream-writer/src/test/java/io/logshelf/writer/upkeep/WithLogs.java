package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.TestClock;
import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.partition.DataFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a warehouse with an empty table of events, at 09:26 on 14 March 2026. */
abstract class WithLogs {
  @TempDir Path folder;
  TestWarehouse warehouse;
  Catalog catalog;
  TestClock clock;
  Logs logs;
  Upkeep upkeep;

  @BeforeEach
  void createTable() {
    warehouse = new TestWarehouse(folder);
    catalog = warehouse.catalog();
    catalog.keepIndexOpen();
    clock = warehouse.clock();
    logs = new Logs(warehouse);
    upkeep = Logs.upkeep(catalog);
  }

  @AfterEach
  void closeWarehouse() {
    warehouse.close();
  }

  void compactFully() {
    upkeep.compactFully(logs.current(), done -> {});
  }

  Path path(DataFile file) {
    return catalog.layout().published(file).toPath();
  }

  static List<Verification.Finding> verify(Catalog catalog) {
    return new Verification(catalog, Verification.Depth.CHECKSUMS).run(done -> {}).findings();
  }
}
