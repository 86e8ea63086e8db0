package io.logshelf.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.storage.FaultyStorage;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.TestS3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a warehouse asks of S3, and how its files reach local disk. */
final class S3WarehouseTest extends CatalogFixture {
  private static final int KILOBYTE = 1 << 10;

  @Override
  TestWarehouse newWarehouse() {
    Map<String, String> environment = TestS3.shared().environment();
    environment.put("LOGSHELF_CACHE_SIZE", "1m");
    return new TestWarehouse(folder, TestS3.shared().newFolder(), environment);
  }

  @Test
  void aFileCostsTwoRequestsAndASecondWriterRepeatsNone() {
    catalog.keepIndexOpen();
    Catalog second = warehouse.open();
    List<NewFile> files = new ArrayList<>();
    List<String> staging =
        requestsOf(() -> IntStream.range(0, 20).forEach(i -> files.add(stage("a"))));
    List<String> writing =
        requestsOf(
            () ->
                catalog.commit("add", entry -> files.forEach(file -> entry.addFile(table, file))));

    assertThat(Collections.frequency(staging, "PutObject")).isEqualTo(20);
    assertThat(Collections.frequency(writing, "CopyObject")).isEqualTo(20);
    assertThat(writing).containsOnlyOnce("DeleteObjects");
    assertThat(writing).as("and the journal's ten").hasSize(20 + 1 + 10);
    assertThat(wordsIn("_logshelf/staging")).isEmpty();
    assertThat(requestsOf(second.files()::finishMoves)).doesNotContain("CopyObject");
  }

  @Test
  void anInterruptedThreadStillDeletesWhatItAbandons() {
    NewFile file = stage("unwanted");

    Thread.currentThread().interrupt();
    catalog.staging(table, 0).abandonStored(List.of(file));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(wordsIn("_logshelf/staging")).isEmpty();
  }

  @Test
  void pollingAsksTheJournalTwiceAMinute() {
    catalog.keepIndexOpen();
    add("own");
    add(warehouse.open(), KEY, "another's");

    assertThat(requestsOf(() -> assertThat(recentFiles()).isEqualTo(1))).isEmpty();
    warehouse.clock().advance(Duration.ofSeconds(30));
    assertThat(recentFiles()).isEqualTo(2);
  }

  @Test
  void aNewMachineStartsFromASnapshotAndListsNoTable() {
    add("a");
    tidyForDays(2);
    FaultyStorage storage = faulty();

    warehouse.openOnNewMachine(storage).read().close();

    assertThat(storage.steps()).anyMatch(step -> step.is("open", "/snapshots/"));
    assertThat(storage.steps()).allMatch(step -> step.location().path().contains("/_logshelf/"));
  }

  @Test
  void aSwapThatCrashesAtAnyStepIsFinishedByAnother() {
    assertASwapSurvivesEveryCrash(() -> faulty().copying());
    assertThat(wordsIn("_logshelf/trash")).isEmpty();
  }

  @Test
  void fetchesAFileOnceAndFollowsItToTheTrash() throws IOException {
    add("old");
    List<DataFile> old = warehouse.files(table);
    replaceAll(catalog, "new");

    assertThat(text(old)).isEqualTo("old");
    assertThat(requestsOf(() -> readable(old).close())).isEmpty();
  }

  @Test
  void evictsTheLeastRecentlyUsedButNotFromUnderAReader() {
    List.of("a", "b", "c").forEach(letter -> add(letter.repeat(400 * KILOBYTE)));
    List<List<DataFile>> files = warehouse.files(table).stream().map(List::of).toList();

    try (ReadableFiles held = readable(files.get(0))) {
      for (List<DataFile> other : files.subList(1, 3)) {
        warehouse.clock().advance(Duration.ofSeconds(1));
        readable(other).close();
      }
      assertThat(held.paths().get(0)).hasSize(400 * KILOBYTE);
    }

    assertThat(cached("copies")).hasSize(2);
    assertThat(cached("in-use")).isEmpty();
    assertThat(requestsOf(() -> readable(files.get(2)).close())).isEmpty();
    assertThat(requestsOf(() -> readable(files.get(0)).close())).containsExactly("GetObject");
  }

  @Test
  void keepsNoCopyOfADamagedFileAndNamesALostOne() throws IOException {
    add("whole");
    List<DataFile> files = warehouse.files(table);
    Location place = catalog.layout().published(files.get(0));

    put("cut", place);
    assertThat(text(files)).isEqualTo("cut");
    warehouse.storage().delete(place);
    assertThatThrownBy(() -> readable(files))
        .hasMessageContaining(place + " is in the catalog, but not on storage");
    put("whole", place);
    assertThat(text(files)).isEqualTo("whole");
    assertThat(cached("in-use")).isEmpty();
  }

  @Test
  void seesAFoundFileThatIsReplacedWithinItsSecond() throws IOException {
    catalog.commit("add", entry -> entry.ensurePartition(table, KEY));
    Partition partition = warehouse.read(view -> view.partition(table, KEY).orElseThrow());
    Location place = warehouse.location().child("t/day=1/host=a/data");
    put("one", place);
    List<DataFile> listed = catalog.files().list(table, partition);
    warehouse.clock().advance(Duration.between(catalog.clock().instant(), listed.get(0).addedAt()));

    assertThat(text(listed)).isEqualTo("one");
    put("two", place);
    assertThat(text(listed)).isEqualTo("two");
  }

  private long recentFiles() {
    try (CatalogView view = catalog.readRecent()) {
      return view.totals(table).files();
    }
  }

  private void put(String text, Location place) throws IOException {
    warehouse.storage().put(Files.writeString(folder.resolve("upload"), text), place);
  }

  private ReadableFiles readable(List<DataFile> files) {
    return catalog.files().readable(files, () -> {});
  }

  private String text(List<DataFile> files) throws IOException {
    try (ReadableFiles local = readable(files)) {
      return Files.readString(local.paths().get(0));
    }
  }

  private String[] cached(String kind) {
    Path files = catalog.cacheFolder().resolve("files");
    return files.resolve(kind).toFile().list();
  }

  private List<String> requestsOf(Runnable work) {
    Queue<String> requests = new ConcurrentLinkedQueue<>();
    warehouse.storage().reportRequestsTo((operation, outcome) -> requests.add(operation));
    work.run();
    return List.copyOf(requests);
  }
}
