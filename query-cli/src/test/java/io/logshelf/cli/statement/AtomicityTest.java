package io.logshelf.cli.statement;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.FaultyStorage;
import io.logshelf.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A statement changes everything or nothing, whatever dies or commits beside it. */
final class AtomicityTest {
  private static final String SET_UP =
      "CREATE TABLE t (a INT) PARTITIONED BY (p INT); INSERT INTO t VALUES (1, 1), (2, 2)";
  private static final String ROWS = "SELECT a FROM t ORDER BY a";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "LOAD DATA INPATH '${dir}/source' OVERWRITE INTO TABLE t PARTITION (p=1) | 2 9",
        "ALTER TABLE t DROP PARTITION (p > 0)                                    | \"\""
      })
  void aCrashAtAnyWriteLeavesTheOldRowsOrTheNew(String statement, String after) throws IOException {
    Set<String> outcomes = new HashSet<>();
    boolean crashed = true;
    for (int step = 0; crashed; step++) {
      Path run = Files.createDirectory(folder.resolve("run" + step));
      Path source = Files.writeString(run.resolve("source"), "9\n");
      Files.writeString(run.resolve("first"), "1\0011\n2\0012\n");
      try (TestSession session = new TestSession(run)) {
        session
            .run(
                "CREATE TABLE t (a INT) PARTITIONED BY (p INT);"
                    + "LOAD DATA LOCAL INPATH '${dir}/first' INTO TABLE t")
            .lines();
      }
      int fatal = step;
      try (TestSession dying =
          new TestSession(run, real -> new FaultyStorage(real).crashAtWrite(fatal))) {
        dying.run(statement).lines();
        crashed = false;
      } catch (FaultyStorage.Crash expected) {
        assertThat(step).isLessThan(200);
      }
      try (TestSession survivor = new TestSession(run)) {
        String rows = registeredRows(survivor);
        assertThat(rows).as("after step %d", step).isIn("1 2", after);
        assertThat(Files.exists(source) || rows.contains("9")).as("the source's row").isTrue();
        outcomes.add(rows);
      }
    }
    assertThat(outcomes).containsExactlyInAnyOrder("1 2", after);
  }

  @Test
  void anOverwriteReplacesWhatArrivesMeanwhile() {
    assertThat(
            race("INSERT OVERWRITE TABLE t VALUES (5, 1)", "INSERT INTO t VALUES (7, 1)").lines())
        .containsExactly("2", "5");
  }

  @Test
  void anOverwriteThatReadsItsTargetKeepsWhatArrivesMeanwhile() {
    assertThat(
            race("INSERT OVERWRITE TABLE t SELECT a * 10, p FROM t", "INSERT INTO t VALUES (7, 1)")
                .lines())
        .containsExactly("7", "10", "20");
  }

  @Test
  void anOverwriteDoesNotBringBackRowsThatWereRemovedMeanwhile() {
    Cli.Result result =
        race("INSERT OVERWRITE TABLE t SELECT a * 10, p FROM t", "TRUNCATE t PARTITION (p=1)");
    assertThat(result.err()).contains("another process changed the files that were read");
    assertThat(result.out()).isEqualTo("2\n");
    assertThat(folder.resolve("warehouse/_logshelf/staging")).isEmptyDirectory();
  }

  @Test
  void rowsForADroppedTableDoNotLandInItsSuccessor() {
    Cli.Result result =
        race(
            "INSERT INTO t VALUES (5, 1)",
            "DROP TABLE t; CREATE TABLE t (a INT) PARTITIONED BY (p INT)");
    assertThat(result.err()).contains("Table t has been dropped");
    assertThat(result.out()).isEmpty();
  }

  @Test
  void aCancelledStatementChangesNothingAndTheSessionGoesOn() {
    List<Session> running = new ArrayList<>();
    try (TestSession session = onceStaged(() -> running.get(0).cancel())) {
      running.add(session.session());
      assertThat(session.run("CREATE TABLE u AS SELECT 1 AS a").err()).contains("Cancelled");
      assertThat(session.run("SHOW TABLES").lines()).isEmpty();
      assertThat(folder.resolve("warehouse/_logshelf/staging")).isEmptyDirectory();
    }
  }

  /** Lets a rival commit between a statement's writing and its commit, then shows the table. */
  private Cli.Result race(String statement, String rival) {
    try (TestSession other = new TestSession(folder);
        TestSession session = onceStaged(() -> other.run(rival).lines())) {
      other.run(SET_UP).lines();
      Cli.Result result = session.run(statement);
      return new Cli.Result(result.exitCode(), other.run(ROWS).out(), result.err());
    }
  }

  private TestSession onceStaged(Runnable action) {
    AtomicBoolean due = new AtomicBoolean(true);
    return new TestSession(
        folder,
        real ->
            new FaultyStorage(real)
                .onEachStep(
                    step -> {
                      if (step.is("put", "staging") && due.getAndSet(false)) {
                        action.run();
                      }
                    }));
  }

  /** Read without the query engine, which would take most of the test's time to start. */
  private static String registeredRows(TestSession session) throws IOException {
    Catalog catalog = session.session().catalog();
    List<String> rows = new ArrayList<>();
    try (CatalogView view = catalog.read()) {
      for (DataFile file : view.files(view.tables().get(0), PartitionKey.ROOT)) {
        rows.addAll(Files.readAllLines(catalog.files().locate(file).toPath()));
      }
    }
    return String.join(" ", rows.stream().sorted().toList());
  }
}
