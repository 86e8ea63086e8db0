package io.logshelf.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.FaultyStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class MovesTest extends CatalogFixture {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCrashAtAnyStepOfASwapLosesAndDoublesNothing(boolean copying) {
    assertASwapSurvivesEveryCrash(() -> copying ? faulty().copying() : faulty());
    assertThat(path("_logshelf/trash")).isEmptyDirectory();
    assertThat(wordsIn("_logshelf/links")).containsExactly("new");
  }

  @ParameterizedTest
  @ValueSource(strings = {"move", "copy"})
  void aFinisherThatWakesLateDoesNotBringARemovedFileBack(String operation) {
    AtomicBoolean woken = new AtomicBoolean();
    FaultyStorage storage = operation.equals("copy") ? faulty().copying() : faulty();
    storage.onEachStep(
        step -> {
          if (step.is(operation, "/t/day=1") && !woken.getAndSet(true)) {
            replaceAll(catalog, "new");
          }
        });

    add(warehouse.open(storage), KEY, "old");

    assertThat(woken).isTrue();
    assertThat(wordsIn("t")).containsExactly("new");
    assertThat(wordsIn("_logshelf/trash")).containsExactly("old");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nothingIsPublishedBesideAFileThatCannotBeRemoved(boolean copying) {
    add("old");
    FaultyStorage storage =
        (copying ? faulty().copying() : faulty())
            .onEachStep(
                step -> {
                  if (step.is("move", "trash") || step.is("delete", "/t/")) {
                    throw new IOException("read-only");
                  }
                });

    replaceAll(warehouse.open(storage), "new");

    assertThat(words()).containsExactly("new");
    assertThat(wordsIn("t")).containsExactly("old");
    assertThat(found()).isEmpty();
    add("next");
    assertThat(wordsIn("t")).containsExactlyInAnyOrder("new", "next");
  }

  @Test
  void aFileThatCannotBeDeletedHoldsUpOnlyItsOwnFolder() {
    List<PartitionKey> keys = List.of(KEY, PartitionKey.of("1", "b"));
    keys.forEach(key -> add(catalog, key, "old"));
    List<NewFile> files =
        keys.stream().map(key -> TestWarehouse.stage(catalog, table, key, "new")).toList();
    FaultyStorage storage = faulty().copying().failing("delete", "/t/day=1/host=a/");

    warehouse
        .open(storage)
        .commit(
            "replace",
            entry -> {
              keys.forEach(
                  key -> entry.files(table, key).forEach(old -> entry.removeFile(table, old)));
              files.forEach(file -> entry.addFile(table, file));
            });

    assertThat(wordsIn("t/day=1/host=a")).containsExactly("old");
    assertThat(wordsIn("t/day=1/host=b")).containsExactly("new");
  }

  @Test
  void aQuerysNamesOutliveTheSwapForTheTrashTime() {
    add("old");
    Path name = catalog.files().readable(warehouse.files(table), () -> {}).paths().get(0);

    replaceAll(catalog, "new");
    catalog.housekeeping().run();
    assertThat(name).hasContent("old");

    tidyForDays(1);
    assertThat(name).doesNotExist();
  }

  @Test
  void abandonedFilesAreClearedOnlyOnceTheyCannotBeCommitted() {
    NewFile sleeper = stage("sleeper");
    catalog.housekeeping().run();
    assertThat(wordsIn("_logshelf/staging")).containsExactly("sleeper");

    tidyForDays(1);
    NewFile fresh = stage("fresh");
    tidyForDays(0);

    assertThat(wordsIn("_logshelf/staging")).containsExactly("fresh");
    assertThatThrownBy(() -> catalog.commit("wake", entry -> entry.addFile(table, sleeper)))
        .isInstanceOf(CommitRejectedException.class);
    catalog.commit("add", entry -> entry.addFile(table, fresh));
    assertThat(words()).containsExactly("fresh");
  }

  @Test
  void droppingRemovesFoldersOnlyWhenTheyAreEmpty() throws IOException {
    PartitionKey other = PartitionKey.of("2", "a");
    add("a");
    add(catalog, other, "b");
    Files.writeString(path("t/day=1/_SUCCESS"), "");
    Files.writeString(path("t/day=2/host=a/mine"), "mine");

    catalog.commit(
        "drop", entry -> List.of(KEY, other).forEach(it -> entry.dropPartition(table, it)));

    assertThat(path("t/day=1")).doesNotExist();
    assertThat(wordsIn("t")).containsExactly("mine");
  }

  @Test
  void aFoundFilesNameMayComeAgain() throws IOException {
    catalog.commit("add", entry -> entry.ensurePartition(table, KEY));
    for (String word : List.of("first", "second")) {
      Files.writeString(path("t/day=1/host=a/data.txt"), word);
      DataFile file = found().get(0);
      catalog.commit("adopt", entry -> entry.adoptFile(table, file));
      assertThat(found()).isEmpty();
      assertThat(words()).containsExactly(word);
      catalog.commit("remove", entry -> entry.removeFile(table, entry.files(table, KEY).get(0)));
    }
    Files.writeString(path("t/day=1/host=a/data.txt"), "third");
    assertThat(wordsIn("_logshelf/trash")).containsExactlyInAnyOrder("first", "second");

    tidyForDays(2);

    assertThat(wordsIn("t")).containsExactly("third");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFinisherLeavesAnotherFileThatHasTakenAFoundOnesName(boolean registered) throws IOException {
    Path place = putByHand("old");
    DataFile listed = found().get(0);
    if (registered) {
      catalog.commit("adopt", entry -> entry.adoptFile(table, listed));
    }
    DataFile file = registered ? warehouse.files(table).get(0) : listed;
    FaultyStorage dying =
        faulty()
            .onEachStep(
                step -> {
                  if (step.is("move", "trash")) {
                    throw new FaultyStorage.Crash(step);
                  }
                });
    assertThatThrownBy(
            () -> warehouse.open(dying).commit("remove", entry -> entry.removeFile(table, file)))
        .isInstanceOf(FaultyStorage.Crash.class);

    Files.writeString(place, "never loaded");
    catalog.files().finishMoves();

    assertThat(place).hasContent("never loaded");
  }

  @Test
  void aSourceThatGrowsWhileItIsLoadedStays() throws IOException {
    Path place = putByHand("read");
    DataFile listed = found().get(0);
    Files.writeString(place, "read, and more");

    catalog.commit("load", entry -> entry.removeFile(table, listed));

    assertThat(place).hasContent("read, and more");
  }

  @Test
  void anAdoptedFileIsDroppedThoughItsTimeHasChanged() throws IOException {
    Path place = putByHand("old");
    DataFile listed = found().get(0);
    catalog.commit("adopt", entry -> entry.adoptFile(table, listed));
    Files.setLastModifiedTime(place, FileTime.fromMillis(0));

    replaceAll(warehouse.open(faulty().failing("move", "trash")), "new");
    catalog.files().finishMoves();

    assertThat(wordsIn("t")).containsExactly("new");
  }

  private Path putByHand(String word) throws IOException {
    catalog.commit("add", entry -> entry.ensurePartition(table, KEY));
    return Files.writeString(path("t/day=1/host=a/data.txt"), word);
  }

  private List<DataFile> found() {
    try (CatalogView view = catalog.read()) {
      Partition partition = view.partition(table, KEY).orElseThrow();
      return catalog.files().listFound(view, table, partition);
    }
  }
}
