package io.logshelf.writer.stream;

import io.logshelf.catalog.TestWarehouse;
import java.nio.file.Path;

final class LocalExactlyOnceTest extends ExactlyOnceContract {
  @Override
  protected TestWarehouse newWarehouse(Path folder) {
    return new TestWarehouse(folder);
  }
}
