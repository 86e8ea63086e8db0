package io.logshelf.catalog.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.HistoryEntry;
import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.FaultProxy.Fault;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A store that is slow, away or unfit, as seen through the real client. */
final class S3FaultsTest {
  private static final String NEW_ENTRY = "^PUT \\S+\\.entry ";

  private final TestS3 s3 = TestS3.shared();
  private final FaultProxy proxy = new FaultProxy(s3);
  private final Location root = s3.newFolder();
  private final Queue<String> requests = new ConcurrentLinkedQueue<>();
  private final Table table =
      Table.managed(
          TableName.parse("t"), List.of(Column.of("a", Simple.INT)), List.of(), Instant.EPOCH);
  @TempDir Path folder;
  private Storage storage;
  private TestWarehouse warehouse;

  S3FaultsTest() throws IOException {}

  private void connect(Map<String, String> settings) {
    Map<String, String> environment = proxy.environment();
    environment.putAll(settings);
    warehouse = new TestWarehouse(folder, root, environment);
    storage = warehouse.storage();
    storage.reportRequestsTo((operation, outcome) -> requests.add(operation + " " + outcome));
  }

  @AfterEach
  void close() throws IOException {
    warehouse.close();
    proxy.close();
  }

  @ParameterizedTest
  @CsvSource({
    "SILENCE_BEFORE, FAILED",
    "SILENCE_AFTER, FAILED",
    "CUT_BEFORE, FAILED",
    "CUT_AFTER, FAILED",
    "SLOW_DOWN, THROTTLED",
    "SLOW_DOWN_AFTER, THROTTLED",
    "CONFLICT, CONFLICT"
  })
  void commitsOnceAndCountsTheRetry(Fault fault, String outcome) {
    connect(Map.of("LOGSHELF_S3_TIMEOUT", "1s"));
    proxy.breakNext(1, NEW_ENTRY, fault);

    warehouse.create(table);

    assertThat(warehouse.catalog().history(10))
        .extracting(HistoryEntry::description)
        .containsExactly("Create t");
    assertThat(requests).contains("PutObject " + outcome);
  }

  @ParameterizedTest
  @EnumSource(names = {"IGNORE_CONDITION", "NOT_IMPLEMENTED"})
  void refusesAStoreWithoutConditionalWrites(Fault fault) {
    connect(Map.of());
    proxy.breakNext(100, "(?i)\r\nIf-None-Match", fault);

    assertThatThrownBy(() -> warehouse.create(table))
        .isNotInstanceOf(StorageException.class)
        .hasMessageContaining("conditional writes");
    assertThat(warehouse.walk(".")).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"CUT_BEFORE", "CUT_AFTER"})
  void theNextCommitFinishesMovesWhoseDeletesFailed(Fault fault) {
    connect(Map.of("AWS_MAX_ATTEMPTS", "3"));
    Table created = warehouse.create(table);
    Catalog catalog = warehouse.catalog();
    catalog.keepIndexOpen();
    NewFile file = TestWarehouse.stage(catalog, created, PartitionKey.ROOT, "word");
    AtomicInteger faults = proxy.breakNext(2 * 3, "^POST \\S+\\?delete|^DELETE ", fault);

    catalog.commit("add", entry -> entry.addFile(created, file));
    assertThat(faults).hasValue(0);
    catalog.files().finishMoves();

    assertThat(warehouse.walk("t")).hasSize(1);
    assertThat(warehouse.walk("_logshelf/staging")).isEmpty();
  }

  @Test
  void resumesADownloadThatIsCut() throws IOException {
    connect(Map.of());
    byte[] content = randomBytes(100_000);
    storage.createIfAbsent(root.child("file"), content);
    AtomicInteger cuts = proxy.breakNext(3, "^GET", Fault.CUT_IN_BODY);

    storage.download(root.child("file"), folder.resolve("copy"));

    assertThat(cuts).hasValue(0);
    assertThat(folder.resolve("copy")).hasBinaryContent(content);
  }

  @Test
  void takesAnEntryThatIsCutForAnOutageAndNotForDamage() {
    connect(Map.of());
    warehouse.create(table);
    Catalog reader = warehouse.openOnNewMachine(storage);
    proxy.breakNext(100, "^GET \\S+\\.entry ", Fault.CUT_IN_BODY);

    assertThatThrownBy(reader::read)
        .isInstanceOf(StorageException.class)
        .hasMessageContaining("broke off");

    proxy.decide(head -> Fault.NONE);
    assertThat(reader.history(10)).hasSize(1);
  }

  @Test
  void asksAgainForAListingThatIsCut() throws IOException {
    connect(Map.of());
    storage.createIfAbsent(root.child("file"), new byte[0]);
    proxy.breakNext(1, "list-type=2", Fault.CUT_IN_BODY);

    assertThat(storage.list(root)).hasSize(1);
  }

  @Test
  void saysThatTheStoreIsAway() {
    connect(Map.of("AWS_MAX_ATTEMPTS", "2"));
    proxy.decide(head -> Fault.CUT_BEFORE);

    assertThatThrownBy(warehouse.catalog()::read)
        .isInstanceOf(StorageException.class)
        .hasMessageContaining(root + ": S3 does not answer");
    assertThat(requests).containsExactly("ListObjectsV2 FAILED", "ListObjectsV2 FAILED");
  }

  @Test
  void uploadsAndCopiesALargeFileInParts() throws IOException {
    connect(Map.of());
    Path original = Files.write(folder.resolve("original"), randomBytes(65 << 20));
    AtomicInteger parts = new AtomicInteger();
    proxy.decide(
        head -> {
          if (head.contains("partNumber=")) {
            return parts.incrementAndGet() == 2 ? Fault.CUT_AFTER : Fault.NONE;
          }
          if (head.startsWith("POST") && head.contains("uploadId=")) {
            return Fault.NO_SUCH_UPLOAD_AFTER;
          }
          return head.contains("x-amz-copy-source:") ? Fault.TOO_LARGE_TO_COPY : Fault.NONE;
        });

    storage.put(Files.copy(original, folder.resolve("sent")), root.child("staged"));
    assertThat(storage.move(root.child("staged"), root.child("h=a%2F b"))).isTrue();
    storage.download(root.child("h=a%2F b"), folder.resolve("copy"));

    assertThat(Files.mismatch(original, folder.resolve("copy"))).isEqualTo(-1);
    assertThat(parts).hasValue(3 + 1 + 3);
  }

  private static byte[] randomBytes(int count) {
    byte[] bytes = new byte[count];
    new Random(1).nextBytes(bytes);
    return bytes;
  }
}
