package io.logshelf.writer.stream;

import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.storage.TestS3;
import java.nio.file.Path;

final class S3ExactlyOnceTest extends ExactlyOnceContract {
  @Override
  protected TestWarehouse newWarehouse(Path folder) {
    TestS3 server = TestS3.shared();
    return new TestWarehouse(folder, server.newFolder(), server.environment());
  }
}
