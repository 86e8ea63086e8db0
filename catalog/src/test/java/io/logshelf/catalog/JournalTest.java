package io.logshelf.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.journal.DamagedJournalException;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.storage.FaultyStorage;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class JournalTest extends CatalogFixture {
  @Test
  void aDeletedIndexIsRebuiltWithTheSameAnswers() throws IOException {
    fill();
    List<Object> before = everything(catalog);

    deleteTree(catalog.cacheFolder());

    assertThat(everything(catalog)).isEqualTo(before);
  }

  @Test
  void aDamagedIndexIsRebuilt() throws IOException {
    fill();
    List<Object> before = everything(catalog);
    catalog.close();
    try (Stream<Path> files = Files.walk(catalog.cacheFolder())) {
      for (Path file : files.filter(it -> it.toString().endsWith(".sst")).toList()) {
        Files.writeString(file, "noise");
      }
    }

    assertThat(everything(warehouse.open())).isEqualTo(before);
  }

  @Test
  void aNewMachineStartsFromASnapshot() throws IOException {
    fill();
    tidyForDays(5);
    FaultyStorage storage = faulty();

    assertThat(everything(warehouse.openOnNewMachine(storage))).isEqualTo(everything(catalog));

    assertThat(path("_logshelf/journal/00000000000000000001.entry")).doesNotExist();
    assertThat(warehouse.walk("_logshelf/snapshots")).hasSize(2);
    assertThat(storage.steps()).noneMatch(step -> !step.location().path().contains("_logshelf"));
    Files.writeString(warehouse.walk("_logshelf/snapshots").get(1).toPath(), "damaged");
    assertThat(everything(warehouse.openOnNewMachine(faulty()))).isEqualTo(everything(catalog));
  }

  @Test
  void aProcessThatSleptThroughATrimReloads() {
    Catalog sleeper = warehouse.openOnNewMachine(faulty());
    sleeper.keepIndexOpen();
    everything(sleeper);
    fill();
    tidyForDays(5);

    assertThat(everything(sleeper)).isEqualTo(everything(catalog));
  }

  @Test
  void anEntryCreatedBelowTheFloorIsUnknownAndMovesNoFile() {
    NewFile file = stage("zombie");
    AtomicBoolean slept = new AtomicBoolean();
    Catalog zombie =
        warehouse.openOnNewMachine(
            faulty()
                .onEachStep(
                    step -> {
                      if (step.is("createIfAbsent", "journal") && !slept.getAndSet(true)) {
                        add("live");
                        tidyForDays(5);
                      }
                    }));

    assertThatThrownBy(() -> zombie.commit("late", entry -> entry.addFile(table, file)))
        .isInstanceOf(CommitUnknownException.class);

    assertThat(wordsIn("t")).containsExactly("live");
    assertThat(everything(zombie)).isEqualTo(everything(catalog));
  }

  @Test
  void pendingMovesSurviveInASnapshot() {
    FaultyStorage stuck = faulty().failing("move", "");
    catalog = warehouse.open(stuck);
    add("waiting");
    tidyForDays(5);
    assertThat(warehouse.walk("_logshelf/floors")).hasSize(1);

    warehouse.openOnNewMachine(faulty()).files().finishMoves();

    assertThat(wordsIn("t")).containsExactly("waiting");
  }

  @Test
  void anIndexOfAnotherHistoryIsNotTrusted() throws IOException {
    add("lost");
    catalog.keepIndexOpen();
    assertThat(words()).containsExactly("lost");
    deleteTree(path(""));

    Catalog other = warehouse.openOnNewMachine(faulty());
    other.commit("create", entry -> entry.createTable(table));
    add(other, KEY, "new");

    assertThat(words()).containsExactly("new");
  }

  @Test
  void anyChangedByteStopsTheReader() throws IOException {
    Path entry = catalog.journal().locate(1).toPath();
    byte[] whole = Files.readAllBytes(entry);
    for (int at = 0; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] ^= (byte) 0xFF;
      Files.write(entry, changed);
      assertThatThrownBy(() -> catalog.journal().read(1))
          .as("byte %d", at)
          .isInstanceOf(LogshelfException.class)
          .hasMessageContaining(entry.toString());
    }
  }

  @Test
  void aMissingEntryIsNeverWrittenAgain() throws IOException {
    fill();
    Files.delete(catalog.journal().locate(3).toPath());
    Files.delete(catalog.journal().locate(4).toPath());

    assertThatThrownBy(() -> add(warehouse.openOnNewMachine(faulty()), KEY, "fork"))
        .isInstanceOf(DamagedJournalException.class)
        .hasMessageContaining("03.entry is missing");
  }

  @Test
  void refusesANewerFormat() throws IOException {
    byte[] entry = Files.readAllBytes(catalog.journal().locate(1).toPath());
    entry[11] = 2;
    Files.write(catalog.journal().locate(warehouse.read(CatalogView::version) + 1).toPath(), entry);

    assertThatThrownBy(catalog::read)
        .hasMessageContainingAll("format version 2", "Upgrade logshelf");
  }

  @Test
  void tableFoldersWithoutAJournalAreNoNewWarehouse() throws IOException {
    add("a");
    deleteTree(path("_logshelf"));

    assertThatThrownBy(() -> warehouse.create(newTable("t")))
        .hasMessageContainingAll("t/day=1/host=a/part-", "logshelf catalog rebuild");
    assertThat(path("_logshelf")).doesNotExist();
  }

  @Test
  void aFrozenHolderOfTheIndexBlocksNobody() {
    try (CatalogView frozen = catalog.read();
        CatalogView alsoFrozen = warehouse.open().read()) {
      add(warehouse.open(), KEY, "a");
      assertThat(List.of(frozen, alsoFrozen)).allMatch(view -> view.totals(table).files() == 0);
    }
    assertThat(words()).containsExactly("a");
  }

  private void fill() {
    add("a");
    replaceAll(catalog, "b");
    add(catalog, PartitionKey.of("2", null), "c");
    Table gone = warehouse.create(newTable("gone"));
    catalog.commit(
        "more",
        entry -> {
          entry.dropTable(gone);
          entry.putDatabase(Database.named("ops"));
          entry.addPartition(
              table, PartitionKey.of("3", "x"), Location.of(folder.resolve("outside")));
          entry.putMark(table, "name", "value");
          entry.movePosition(table, new Source("id", "topic", 1), OptionalLong.empty(), 7);
        });
  }

  private List<Object> everything(Catalog reader) {
    try (CatalogView view = reader.read()) {
      List<Object> answers =
          new ArrayList<>(
              List.of(view.version(), view.databases(), view.tables(), view.totals(table)));
      answers.add(view.wasDropped(newTable("gone").name()));
      answers.add(view.partitions(table, PartitionKey.ROOT));
      answers.add(view.files(table, PartitionKey.ROOT));
      answers.add(view.positions(table));
      answers.add(view.marks(table, ""));
      answers.add(view.tablesOverlapping(Location.of(folder.resolve("outside/below"))));
      return answers;
    }
  }
}
