package io.logshelf.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.FaultyStorage;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.TestS3;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A table on one machine's disk, in a warehouse that other machines commit to as well. */
final class LocalTableOnS3Test extends CatalogFixture {
  private Path home;

  @Override
  TestWarehouse newWarehouse() {
    return new TestWarehouse(folder, TestS3.shared().newFolder(), TestS3.shared().environment());
  }

  @BeforeEach
  void createTable() {
    home = folder.resolve("one-machine");
    table = newTable("local").withLocation(Location.of(home).toString());
    warehouse.create(table);
  }

  @Test
  void aNewFileWaitsForAMachineThatHasTheFolder() throws IOException {
    add(warehouse.open(faulty().failing("move", "one-machine")), KEY, "word");

    onAnotherMachine(warehouse.open().files()::finishMoves);

    assertThat(words()).containsExactly("word");
    catalog.files().finishMoves();
    assertThat(wordsIn(table.location())).containsExactly("word");
  }

  @Test
  void soDoesADroppedFile() throws IOException {
    add("word");
    warehouse
        .open(faulty().failing("move", "trash"))
        .commit("drop", entry -> entry.dropTable(table));

    onAnotherMachine(warehouse.open().files()::finishMoves);

    catalog.files().finishMoves();
    assertThat(wordsIn(table.location())).isEmpty();
    assertThat(wordsIn("_logshelf/trash")).containsExactly("word");
  }

  @Test
  void anotherMachineChangesNoFile() throws IOException {
    add("old");

    onAnotherMachine(
        () -> {
          assertThat(catalog.files().areOnAnotherMachine(table)).isTrue();
          assertThatThrownBy(() -> replaceAll(catalog, "new"))
              .isInstanceOf(CommitRejectedException.class)
              .hasMessageContaining(home + ", which this machine lacks");
          assertThatThrownBy(
                  () ->
                      catalog.commit(
                          "add", entry -> entry.ensurePartition(table, PartitionKey.of("2", "b"))))
              .isInstanceOf(CommitRejectedException.class);
        });

    assertThat(words()).containsExactly("old");
  }

  @Test
  void theFolderIsThereThoughItsCreatorDiesRightAfterTheEntry() {
    Path other = folder.resolve("other");
    FaultyStorage dying =
        faulty()
            .onEachStep(
                step -> {
                  if (step.is("createIfAbsent", ".entry") && step.done()) {
                    throw new FaultyStorage.Crash(step);
                  }
                });
    Table created = newTable("other").withLocation(Location.of(other).toString());

    assertThatThrownBy(
            () -> warehouse.open(dying).commit("create", entry -> entry.createTable(created)))
        .isInstanceOf(FaultyStorage.Crash.class);

    assertThat(other).isDirectory();
  }

  /** The work sees no such folder, and must make none. */
  private void onAnotherMachine(Runnable work) throws IOException {
    Path hidden = Files.move(home, folder.resolve("hidden"));
    work.run();
    assertThat(home).doesNotExist();
    Files.move(hidden, home);
  }
}
