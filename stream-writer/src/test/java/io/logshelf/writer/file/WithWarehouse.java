package io.logshelf.writer.file;

import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.table.Table;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder with a warehouse in it. */
abstract class WithWarehouse {
  @TempDir Path folder;
  TestWarehouse warehouse;

  @BeforeEach
  void openWarehouse() {
    warehouse = new TestWarehouse(folder);
  }

  @AfterEach
  void closeWarehouse() {
    warehouse.close();
  }

  Path path(NewFile file) {
    return Tables.path(warehouse, file);
  }

  Path writeOne(Table table, List<List<Object>> rows) {
    return path(Tables.write(warehouse, table, rows).get(0));
  }
}
