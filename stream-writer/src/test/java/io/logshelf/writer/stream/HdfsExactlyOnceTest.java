package io.logshelf.writer.stream;

import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.storage.TestHdfs;
import java.nio.file.Path;

final class HdfsExactlyOnceTest extends ExactlyOnceContract {
  @Override
  protected TestWarehouse newWarehouse(Path folder) {
    TestHdfs server = TestHdfs.shared();
    return new TestWarehouse(folder, server.newFolder(), server.environment());
  }
}
