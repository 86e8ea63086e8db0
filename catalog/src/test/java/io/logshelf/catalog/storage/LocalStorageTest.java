package io.logshelf.catalog.storage;

final class LocalStorageTest extends StorageContract {
  @Override
  protected Storage storage() {
    return new LocalStorage();
  }

  @Override
  protected Location newRoot() {
    return Location.of(local.resolve("root"));
  }
}
