package io.logshelf.writer.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.storage.FaultyStorage;
import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.TableFormat;
import io.logshelf.writer.event.EventProperties;
import io.logshelf.writer.file.DataFiles;
import io.logshelf.writer.file.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class CompactionTest extends WithLogs {
  @Test
  void mergesEightFilesOfATierWhileADayIsOpen() {
    logs.fill(1, "a");
    logs.fill(7, "a", "b");
    List<Path> namedByARunningQuery = catalog.files().readable(logs.files(), () -> {}).paths();

    logs.pass(upkeep);

    assertThat(logs.files())
        .extracting(file -> file.content().rewrites())
        .containsExactly(1, 0, 0, 0, 0, 0, 0, 0);
    assertThat(logs.ids()).isEqualTo(logs.allIds());
    assertThat(logs.listedIds()).isEqualTo(logs.allIds());
    assertThat(logs.idsIn(namedByARunningQuery)).isEqualTo(logs.allIds());
    assertThat(marker("2026-03-14")).doesNotExist();
  }

  @Test
  void aDayFinishesOnceAllIsStoredThatKafkaHadAfterItsGrace() {
    logs.set(UpkeepSettings.COMPACTION, "success.markers");
    logs.produce(Instant.parse("2030-01-01T00:00:00Z"), "wrong-clock", 1L);
    logs.fill(9, "a");
    clock.advance(Duration.ofHours(15));
    logs.pass(upkeep);
    assertThat(logs.files()).as("within the grace").hasSize(10);

    logs.produce(clock.instant().minus(Duration.ofHours(3)), "a", 1L);
    clock.advance(Duration.ofHours(1));
    logs.pass(upkeep);
    assertThat(marker("2026-03-14")).as("with an event still in Kafka").doesNotExist();

    logs.store(catalog);
    logs.pass(upkeep);
    assertThat(marker("2026-03-14")).isEmptyFile();
    assertThat(marker("2030-01-01")).doesNotExist();
    assertThat(logs.files()).hasSize(2);
    assertThat(logs.listedIds()).isEqualTo(logs.allIds());
  }

  @Test
  void aDayEndsInTheTablesZone() {
    logs.set(EventProperties.TIME_ZONE, "America/Los_Angeles");
    logs.fill(1, "a");
    clock.advance(Duration.ofHours(22));
    logs.pass(upkeep);
    assertThat(marker("2026-03-14")).doesNotExist();

    clock.advance(Duration.ofHours(1));
    logs.pass(upkeep);
    assertThat(marker("2026-03-14")).exists();
  }

  @Test
  void anotherWritersTopicHoldsADayOpenUntilItIsRetired() {
    Source other = new Source("other-id", "audit", 0);
    catalog.commit(
        "Store", entry -> entry.movePosition(logs.table, other, OptionalLong.empty(), 5));
    logs.fill(1, "a");
    clock.advance(Duration.ofDays(2));
    logs.pass(upkeep);
    assertThat(marker("2026-03-14")).doesNotExist();

    clock.advance(Duration.ofDays(6));
    logs.pass(upkeep);
    assertThat(marker("2026-03-14")).exists();
  }

  @Test
  void lateEventsJoinAFinishedDayOnceTheyHaveStopped() {
    Instant day = clock.instant();
    logs.fill(2, "a");
    clock.advance(Duration.ofDays(1));
    logs.pass(upkeep);
    logs.produce(day, "a", 1L);
    logs.store(catalog);

    logs.pass(upkeep);
    assertThat(logs.files()).hasSize(2);
    clock.advance(Duration.ofHours(2));
    logs.pass(upkeep);
    assertThat(logs.files()).hasSize(1);
    assertThat(logs.ids()).isEqualTo(logs.allIds());
  }

  @Test
  void endsWithTheFewestFilesOfTheTargetSizeInTheWidenedType() {
    logs.set(DataFiles.FILE_SIZE, "30kB");
    Random random = new Random(1);
    for (int commit = 0; commit < 12; commit++) {
      for (int i = 0; i < 900; i++) {
        logs.produce(clock.instant(), "a", random.nextLong(1L << 50));
      }
      logs.store(catalog);
    }
    logs.fill(1, "alone");
    logs.produce(clock.instant(), "b", 0.5);
    logs.store(catalog);

    compactFully();

    List<DataFile> files = logs.files();
    assertThat(files)
        .allMatch(file -> file.content().column("value").get().type() == Simple.DOUBLE);
    assertThat(files)
        .filteredOn(file -> file.partition().value(1).equals("a"))
        .hasSizeBetween(2, 4)
        .filteredOn(file -> file.content().sizeBytes() < 30_000)
        .hasSizeLessThanOrEqualTo(1);
    assertThat(logs.ids()).isEqualTo(logs.allIds());
    compactFully();
    assertThat(logs.files()).isEqualTo(files);
  }

  @Test
  void keepsBucketsApartAndSorted() {
    Buckets buckets = new Buckets(List.of("id"), 2, List.of(new Buckets.SortKey("id", false)), 1);
    catalog.commit(
        "Alter",
        entry -> entry.alterTable(logs.table.withBuckets(buckets).withFormat(TableFormat.TEXT)));
    logs.fill(6, "a");

    compactFully();

    assertThat(logs.files())
        .extracting(
            file ->
                DuckDb.query(
                    "SELECT column1 FROM read_csv('%s', delim=chr(1), header=false, hive_partitioning=false)"
                        .formatted(path(file))))
        .containsExactly(List.of("4", "2", "0"), List.of("5", "3", "1"));
  }

  @Test
  void aSecondWriterLeavesClaimedPartitionsAlone() {
    logs.fill(8, "a");
    FaultyStorage second = new FaultyStorage(warehouse.storage());
    Upkeep other = Logs.upkeep(warehouse.open(second));

    logs.pass(Logs.upkeep(interruptedWhileStaging(() -> logs.pass(other))));

    assertThat(second.steps()).noneMatch(step -> step.is("put", "staging"));
    assertThat(logs.files()).hasSize(1);
  }

  @Test
  void aPartitionDroppedMeanwhileStaysDropped() {
    logs.fill(2, "a", "b");
    PartitionKey a = logs.topic.get(0).partition();

    Catalog slow =
        interruptedWhileStaging(
            () -> catalog.commit("Drop", entry -> entry.dropPartition(logs.table, a)));
    Logs.upkeep(slow).compactFully(logs.table, done -> {});

    assertThat(logs.listedIds()).containsExactly(1L, 3L);
    assertThat(logs.files()).hasSize(1);
    assertThat(warehouse.walk("_logshelf/staging")).isEmpty();
  }

  @Test
  void reportsADamagedFileAndCompactsTheOtherPartitions() throws IOException {
    logs.fill(2, "a", "b");
    DataFile damaged = logs.files().get(0);
    byte[] bytes = Files.readAllBytes(path(damaged));
    bytes[40] ^= 1;
    Files.write(path(damaged), bytes);
    List<LogshelfException> failures = new ArrayList<>();

    new Upkeep(catalog, 1 << 20, failures::add).compactFully(logs.table, done -> {});

    assertThat(failures)
        .singleElement()
        .matches(failure -> failure.getMessage().contains(damaged.path() + " has changed"));
    assertThat(logs.files()).hasSize(3).contains(damaged);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCrashAtAnyStepLosesAndDoublesNothing(boolean movesByCopying) {
    for (int step = 0; ; step++) {
      try (TestWarehouse fresh = new TestWarehouse(folder.resolve("step" + step))) {
        fresh.catalog().keepIndexOpen();
        Logs events = new Logs(fresh);
        events.fill(2, "a");
        FaultyStorage storage = new FaultyStorage(fresh.storage()).crashAtWrite(step);
        try (Catalog dying = fresh.open(movesByCopying ? storage.copying() : storage)) {
          dying.keepIndexOpen();
          Logs.upkeep(dying).compactFully(events.table, done -> {});
          assertThat(step).isGreaterThan(10);
          return;
        } catch (FaultyStorage.Crash crash) {
          assertThat(events.ids()).as("%s", crash).isEqualTo(events.allIds());
          assertThat(events.listedIds()).as("%s", crash).doesNotHaveDuplicates();
          assertThat(verify(fresh.catalog())).as("%s", crash).isEmpty();
          Logs.upkeep(fresh.catalog()).compactFully(events.table, done -> {});
          fresh.catalog().files().finishMoves();
          assertThat(events.files()).hasSize(1);
          assertThat(events.listedIds()).as("%s", crash).isEqualTo(events.allIds());
        }
      }
    }
  }

  /** A catalog that lets something else happen just before it stores its first merged file. */
  private Catalog interruptedWhileStaging(Runnable meanwhile) {
    AtomicBoolean first = new AtomicBoolean(true);
    return warehouse.open(
        new FaultyStorage(warehouse.storage())
            .onEachStep(
                step -> {
                  if (step.is("put", "staging") && first.getAndSet(false)) {
                    meanwhile.run();
                  }
                }));
  }

  private Path marker(String day) {
    return warehouse.location().child("logs/dt=" + day + "/_SUCCESS").toPath();
  }
}
