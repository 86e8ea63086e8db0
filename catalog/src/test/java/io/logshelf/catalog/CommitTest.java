package io.logshelf.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.storage.FaultyStorage;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class CommitTest extends CatalogFixture {
  private static final Source SOURCE = new Source("id", "topic", 0);
  private static final int PROCESSES = 3;
  private static final int COMMITS = 25;

  /** Another process, which adds files and counts them in a position. */
  public static void main(String[] arguments) {
    try (Catalog catalog = Catalog.open(Location.parse(arguments[0]))) {
      Table table;
      try (CatalogView view = catalog.read()) {
        table = view.table(TableName.parse("t")).orElseThrow();
      }
      for (int i = 0; i < COMMITS; i++) {
        NewFile file = TestWarehouse.stage(catalog, table, KEY, arguments[1] + "-" + i);
        catalog.commit(
            "add",
            entry -> {
              long at = entry.position(table, SOURCE).orElseThrow().nextOffset();
              entry.movePosition(table, SOURCE, OptionalLong.of(at), at + 1);
              entry.addFile(table, file);
            });
      }
    }
  }

  @Test
  void severalProcessesCommitAtOnceAndLoseNothing() throws Exception {
    catalog.commit("start", entry -> entry.movePosition(table, SOURCE, OptionalLong.empty(), 0));
    List<Process> processes = new ArrayList<>();
    for (int i = 0; i < PROCESSES; i++) {
      ProcessBuilder builder =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  System.getProperty("java.class.path"),
                  CommitTest.class.getName(),
                  warehouse.location().toString(),
                  "p" + i)
              .redirectError(ProcessBuilder.Redirect.INHERIT);
      builder.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
      processes.add(builder.start());
    }
    for (Process process : processes) {
      assertThat(process.waitFor()).isZero();
    }

    assertThat(words()).hasSize(PROCESSES * COMMITS).doesNotHaveDuplicates();
    assertThat(wordsIn("t")).containsExactlyInAnyOrderElementsOf(words());
    assertThat(warehouse.read(view -> view.positions(table)).get(0).nextOffset())
        .isEqualTo(PROCESSES * COMMITS);
  }

  @Test
  void theLoserOfARaceChecksItsAssumptionsAgain() {
    Catalog rival = warehouse.open();
    NewFile file = stage("zombie");

    assertThatThrownBy(
            () ->
                catalog.commit(
                    "late",
                    entry -> {
                      entry.movePosition(table, SOURCE, OptionalLong.empty(), 5);
                      entry.addFile(table, file);
                      rival.commit(
                          "first", it -> it.movePosition(table, SOURCE, OptionalLong.empty(), 9));
                    }))
        .isInstanceOf(CommitRejectedException.class)
        .hasMessageContaining("position of topic-0 in table t, to 9");
    assertThat(wordsIn("t")).isEmpty();
  }

  @Test
  void rejectsWorkOnARemovedFileOrAReplacedTable() {
    add("a");
    DataFile file = warehouse.files(table).get(0);
    replaceAll(catalog, "b");
    assertThatThrownBy(() -> catalog.commit("again", entry -> entry.removeFile(table, file)))
        .isInstanceOf(CommitRejectedException.class);

    NewFile late = stage("late");
    catalog.commit("drop", entry -> entry.dropTable(table));
    assertThat(warehouse.<Boolean>read(view -> view.wasDropped(table.name()))).isTrue();
    assertThat(path("t")).doesNotExist();
    warehouse.create(newTable("t"));

    assertThatThrownBy(() -> catalog.commit("late", entry -> entry.addFile(table, late)))
        .hasMessage("Table t has been dropped");
    assertThat(warehouse.<Boolean>read(view -> view.wasDropped(table.name()))).isFalse();
    assertThat(wordsIn("_logshelf/trash")).containsExactlyInAnyOrder("a", "b");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWriteThatFailsBeforeOrAfterItTakesEffectIsAppliedOnce(boolean after) {
    AtomicBoolean failed = new AtomicBoolean();
    FaultyStorage storage =
        faulty()
            .onEachStep(
                step -> {
                  if (step.is("createIfAbsent", "journal")
                      && step.done() == after
                      && !failed.getAndSet(true)) {
                    throw new IOException("timed out");
                  }
                });

    add(warehouse.open(storage), KEY, "a");

    assertThat(wordsIn("t")).containsExactly("a");
    assertThat(catalog.history(10))
        .extracting(HistoryEntry::description)
        .containsExactly("add a", "Create t");
  }

  @Test
  void anUnknownOutcomeDeletesNothing() {
    AtomicBoolean away = new AtomicBoolean();
    FaultyStorage storage =
        faulty()
            .onEachStep(
                step -> {
                  if (away.get() || (step.is("createIfAbsent", "journal") && step.done())) {
                    away.set(true);
                    throw new IOException("connection reset");
                  }
                });

    assertThatThrownBy(() -> add(warehouse.open(storage), KEY, "a"))
        .isInstanceOf(CommitUnknownException.class)
        .hasMessageContaining("connection reset");

    assertThat(words()).containsExactly("a");
    assertThat(wordsIn("t")).isEmpty();
    catalog.files().finishMoves();
    assertThat(wordsIn("t")).containsExactly("a");
  }

  @Test
  void aViewKeepsItsVersionAndATransactionSeesItsOwnChanges() {
    add("a");
    NewFile file = stage("bb");
    try (CatalogView before = catalog.read()) {
      catalog.commit(
          "add",
          entry -> {
            entry.addFile(table, file);
            entry.ensurePartition(table, PartitionKey.of("2", null));
            assertThat(entry.totals(table)).isEqualTo(new Totals(2, 2, 2, 3, 0));
            assertThat(entry.children(table, PartitionKey.ROOT)).hasSize(2);
          });
      assertThat(before.totals(table)).isEqualTo(new Totals(1, 1, 1, 1, 0));
    }
    assertThat(path("t/day=2/host=__HIVE_DEFAULT_PARTITION__")).isEmptyDirectory();
  }

  @Test
  void workThatChangesNothingCreatesNothing() {
    Path absent = folder.resolve("absent");
    try (Catalog empty = Catalog.open(Location.of(absent), catalog.context())) {
      assertThat(empty.commit("nothing", entry -> {})).isZero();
      assertThat(empty.housekeeping().run().trashFiles()).isZero();
    }
    assertThat(absent).doesNotExist();
  }
}
