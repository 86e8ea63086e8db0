package io.logshelf.writer.upkeep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.storage.FaultyStorage;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.stream.StreamMarks;
import io.logshelf.writer.upkeep.Verification.Fault;
import io.logshelf.writer.upkeep.Verification.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Verification, rebuilding and backups. */
final class RecoveryTest extends WithLogs {
  @Test
  void verifyNamesEachFileThatIsNotAsItWasStored() throws IOException {
    logs.fill(1, "a", "b", "c", "d");
    assertThat(verify(catalog)).isEmpty();
    List<DataFile> files = logs.files();
    byte[] bytes = Files.readAllBytes(path(files.get(2)));
    bytes[9] ^= 1;
    Files.delete(path(files.get(0)));
    Files.write(path(files.get(1)), Arrays.copyOf(bytes, 10));
    Files.write(path(files.get(2)), bytes);
    Files.writeString(folder.resolve("warehouse/logs/stray.parquet"), "?");
    Files.writeString(folder.resolve("warehouse/logs/_notes"), "?");

    assertThat(verify(catalog))
        .extracting(Finding::fault, Finding::path)
        .containsExactly(
            tuple(Fault.MISSING, files.get(0).path()),
            tuple(Fault.CUT, files.get(1).path()),
            tuple(Fault.CHANGED, files.get(2).path()),
            tuple(Fault.UNKNOWN, "logs/stray.parquet"));
  }

  @Test
  void verifyIsNotMisledByAWriterAndCompaction() {
    logs.fill(2, "a");

    assertThat(verify(busyAtFirst("stat", ".parquet"))).isEmpty();
    assertThat(verify(busyAtFirst("list", "/logs"))).isEmpty();
  }

  @Test
  void rebuildKeepsEverythingWhileTheJournalIsWhole() {
    logs.fill(2, "a");
    List<DataFile> files = logs.files();

    assertThat(rebuild()).isEqualTo(new Rebuild.Result(Rebuild.Origin.JOURNAL, List.of()));
    assertThat(logs.files()).isEqualTo(files);
  }

  @Test
  void rebuildMendsADamagedJournalFromTheIndex() throws IOException {
    logs.fill(4, "a");
    Location entry = warehouse.walk("_logshelf/journal").get(1);
    Files.writeString(entry.toPath(), "damaged");
    assertThat(verify(catalog)).extracting(Finding::fault).containsExactly(Fault.DAMAGED);

    assertThat(rebuild().origin()).isEqualTo(Rebuild.Origin.INDEX);

    assertThat(verify(catalog)).isEmpty();
    assertThat(logs.position(catalog)).hasValue(4);
    assertThat(logs.ids()).isEqualTo(logs.allIds());
  }

  @Test
  void rebuildRecoversTablesFromTheirDirectories() throws IOException {
    logs.fill(2, "a/b", "", "long".repeat(100));
    compactFully();
    logs.produce(clock.instant(), "wide", 0.5);
    logs.store(catalog);
    Table before = logs.current();
    List<DataFile> files = logs.files();
    Files.writeString(path(files.get(0)).resolveSibling("cut.parquet"), "PAR1\u0015");
    Files.writeString(
        Files.createDirectories(folder.resolve("warehouse/ops.db/text")).resolve("a"), "1");
    warehouse.storage().deleteAll(warehouse.walk("_logshelf/journal"));

    Rebuild.Result result = rebuild();

    Table after = logs.current();
    assertThat(after.columns()).isEqualTo(before.columns());
    assertThat(after.partitionColumns()).isEqualTo(before.partitionColumns());
    assertThat(after.isEvolving()).isTrue();
    assertThat(warehouse.files(after))
        .extracting(DataFile::partition, DataFile::path, file -> file.content().columns())
        .isEqualTo(
            files.stream()
                .map(f -> tuple(f.partition(), f.path(), f.content().columns()))
                .toList());
    assertThat(logs.ids()).isEqualTo(logs.allIds());
    assertThat(String.join("\n", result.losses()))
        .contains("cut.parquet", "ops.db/text has no Parquet file", "Kafka positions are lost");
    Optional<String> lost = warehouse.read(view -> view.mark(after, StreamMarks.POSITIONS_LOST));
    assertThat(lost).isPresent();
  }

  @Test
  void aBackupCopiesOnlyWhatIsNewAndDropsWhatIsGone() {
    logs.fill(2, "a");
    logs.fill(1, "b");
    assertThat(backUp(catalog).copiedFiles()).isEqualTo(3);
    assertThat(backUp(catalog).copiedFiles()).isZero();
    compactFully();

    Backup.Result result = backUp(catalog);

    assertThat(result.copiedFiles()).isEqualTo(1);
    assertThat(result.deletedFiles()).isEqualTo(2);
    try (Catalog copy = openBackup()) {
      assertThat(verify(copy)).isEmpty();
      assertThat(logs.ids(copy)).isEqualTo(logs.allIds());
    }
  }

  @Test
  void aBackupHoldsOneVersionWhateverHappensMeanwhile() {
    logs.fill(2, "a");

    backUp(busyAtFirst("open", ".parquet"));

    try (Catalog copy = openBackup()) {
      assertThat(logs.ids(copy)).containsExactly(0L, 1L);
      logs.store(copy);
      assertThat(logs.ids(copy)).isEqualTo(logs.allIds());
    }
    assertThatThrownBy(() -> backUp(catalog)).hasMessageContaining("has been written to");
  }

  @Test
  void aBackupThatCrashesAtAnyStepIsCompletedByTheNext() {
    logs.fill(1, "a");
    backUp(catalog);
    for (int step = 0; ; step++) {
      logs.fill(1, "a");
      compactFully();
      try (Catalog dying =
          warehouse.open(new FaultyStorage(warehouse.storage()).crashAtWrite(step))) {
        backUp(dying);
        assertThat(step).isGreaterThan(10);
        return;
      } catch (FaultyStorage.Crash crash) {
        backUp(catalog);
      }
      try (Catalog copy = openBackup()) {
        assertThat(verify(copy)).isEmpty();
        assertThat(logs.ids(copy)).isEqualTo(logs.allIds());
      }
    }
  }

  @Test
  void aBackupSparesFoldersThatAreNotItsOwn() throws IOException {
    logs.fill(1, "a");
    Path notes =
        Files.writeString(Files.createDirectory(folder.resolve("backup")).resolve("notes"), "!");

    assertThatThrownBy(() -> backUp(catalog)).hasMessageContaining("not an earlier backup");
    assertThatThrownBy(() -> new Backup(catalog, catalog.location().child("copy")).run(done -> {}))
        .hasMessageContaining("overlaps the warehouse");
    assertThat(notes).hasContent("!");
  }

  @Test
  void aDamagedFileDoesNotReplaceAGoodBackup() throws IOException {
    logs.fill(2, "a");
    backUp(catalog);
    compactFully();
    Files.writeString(path(logs.files().get(0)), "damaged");

    assertThatThrownBy(() -> backUp(catalog))
        .hasMessageContaining("has changed since it was stored");
    try (Catalog copy = openBackup()) {
      assertThat(logs.ids(copy)).isEqualTo(logs.allIds());
    }
  }

  /** A catalog beside which a commit and a compaction happen, at its first such step. */
  private Catalog busyAtFirst(String operation, String pathPart) {
    AtomicBoolean first = new AtomicBoolean(true);
    return warehouse.open(
        new FaultyStorage(warehouse.storage())
            .onEachStep(
                step -> {
                  if (step.is(operation, pathPart) && first.getAndSet(false)) {
                    logs.fill(1, "a");
                    compactFully();
                  }
                }));
  }

  private Rebuild.Result rebuild() {
    return new Rebuild(catalog).run(file -> {});
  }

  private Backup.Result backUp(Catalog source) {
    return new Backup(source, Location.of(folder.resolve("backup"))).run(done -> {});
  }

  private Catalog openBackup() {
    return Catalog.open(Location.of(folder.resolve("backup")), catalog.context());
  }
}
