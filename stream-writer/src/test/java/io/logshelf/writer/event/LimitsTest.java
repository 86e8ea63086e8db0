package io.logshelf.writer.event;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.CommitRejectedException;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.writer.file.DuckDb;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records that could cost a writer all its time or memory. */
final class LimitsTest {
  private Ingest ingest;

  @BeforeEach
  void open(@TempDir Path folder) {
    ingest = new Ingest(folder);
  }

  @AfterEach
  void close() {
    ingest.close();
  }

  @Test
  void aFloodCrowdsOutNoKnownHostAndGetsNoMoreByARestart() {
    Map<String, String> three = Map.of(EventProperties.MAX_DAILY_PARTITIONS, "3");
    ingest.open(three);
    ingest.store(event(1, "yesterdays"), event(2, "todays"), event(2, "x1"));
    ingest.open(three);
    ingest.store(event(2, "x2"), event(2, "x3"));
    ingest.open(three);
    ingest.store(event(2, "x4"), event(2, "todays"), event(2, "yesterdays"));

    assertThat(column("host"))
        .containsExactlyInAnyOrder("yesterdays", "yesterdays", "todays", "todays", "x1", "x2");
    assertThat(column("extra")).containsExactly("{'host':'x3'}", "{'host':'x4'}");
  }

  @Test
  void anInnerHostThatDoesNotFitStaysInItsObject() {
    String object = "{'host':'" + "h".repeat(Limits.PARTITION_VALUE_LENGTH + 1) + "'}";

    ingest.store("{'kubernetes':" + object + "}");

    assertThat(column("host")).isEmpty();
    assertThat(column("kubernetes")).containsExactly(object);
  }

  @Test
  void rejectsARecordThatSpansTooManyPartitions() {
    String days = list(2 * Limits.FILES_PER_RECORD, i -> "{'ts':" + (1e9 + 86_400.0 * i) + "}");

    ingest.store("[" + days + "]", "kept");

    assertThat(column("message")).containsExactly("kept");
    assertThat(ingest.rows("logs_rejected").get(0))
        .containsEntry("detail", "it has more than 20,000 partitions");
  }

  @Test
  void keepsMillionsOfDigitsAsText() {
    String digits = "0." + "1".repeat(5_000_000);

    ingest.store("{'x':0.5}", "{'x':'" + digits + "'}", "{'x':1.5}");

    assertThat(column("x")).containsExactly("0.5", "1.5");
    assertThat(column("extra")).containsExactly("{'x':'" + digits + "'}");
  }

  @Test
  void limitsTheValuesOfALogRecordButNotThoseOfItsBatch() {
    String values = "1,".repeat(Limits.VALUES_PER_TREE / 2) + "1";
    String half = "{'a':[" + values + "]}";

    EventCounts counts =
        ingest.store(
            otlp(half + "," + half + "," + half),
            "{'a':[" + values + ",\n" + values + "]}",
            otlp("{'a':[" + values + "," + values + "]}"));

    assertThat(counts.events()).isEqualTo(4);
    assertThat(counts.rejected()).isEqualTo(Map.of(RejectReason.TOO_LARGE, 1L));
  }

  @Test
  void oneWideEventDoesNotWidenLaterFiles() {
    ingest.store(wide("f", 900));
    ingest.store("{'host':'a','f800':7}");

    DataFile later = ingest.warehouse.files(ingest.warehouse.table("logs")).get(0);
    assertThat(later.content().columns()).hasSize(65);
    assertThat(column("f800")).containsExactly("7", "800");
    Path path = ingest.warehouse.catalog().files().locate(later).toPath();
    assertThat(DuckDb.query("SELECT f800 FROM " + DuckDb.parquet(List.of(path))))
        .containsExactly("7");
  }

  @Test
  void manyFilesCrowdABufferSoonerIfTheyAreWide() {
    List<byte[]> narrow = records(i -> "{'host':" + i + "}");
    List<byte[]> wide = records(i -> wide("f", 900).replace("{", "{'host':" + i + ","));

    try (EventBuffer roomy = ingest.buffer(narrow);
        EventBuffer crowded = ingest.buffer(wide)) {
      assertThat(roomy.isCrowded()).isFalse();
      assertThat(crowded.isCrowded()).isTrue();
    }
  }

  @Test
  void twoThreadsShareTheLimitOnColumns() {
    try (EventBuffer first = ingest.buffer(List.of(Ingest.bytes(wide("a", 600))));
        EventBuffer second = ingest.buffer(List.of(Ingest.bytes(wide("b", 600))))) {
      ingest.commit(first);
      assertThatThrownBy(() -> ingest.commit(second)).isInstanceOf(CommitRejectedException.class);
    }
    ingest.store(wide("b", 600));

    assertThat(ingest.warehouse.table("logs").columns()).hasSize(Limits.COLUMNS);
    assertThat(column("extra")).singleElement().asString().endsWith("'b599':599}");
  }

  @Test
  void theLastMomentStaysInYear9999InAnyZone() {
    ingest.open(Map.of(EventProperties.TIME_ZONE, "Asia/Tokyo"));

    ingest.store("{'ts':'9999-12-31T23:59:59Z'}");

    assertThat(column("year")).containsExactly("9999");
  }

  @Test
  void rejectsMessagePackWithoutAControlByte() {
    byte[] packed = {(byte) 0x81, (byte) 0xA1, 'k', (byte) 0xA1, 'v'};

    assertThat(ingest.store(List.of(packed)).rejected()).isEqualTo(Map.of(RejectReason.BINARY, 1L));
  }

  private static String event(int day, String host) {
    return "{'ts':'2026-05-0" + day + "','host':'" + host + "'}";
  }

  private static String otlp(String logRecords) {
    return "{'resourceLogs':[{'scopeLogs':[{'logRecords':[" + logRecords + "]}]}]}";
  }

  private static String wide(String prefix, int fields) {
    return "{" + list(fields, i -> "'" + prefix + i + "':" + i) + "}";
  }

  private static String list(int count, IntFunction<String> each) {
    return IntStream.range(0, count).mapToObj(each).collect(joining(","));
  }

  private static List<byte[]> records(IntFunction<String> each) {
    return IntStream.range(0, 400).mapToObj(each).map(Ingest::bytes).toList();
  }

  private List<String> column(String name) {
    return ingest.rows("logs").stream().map(row -> row.get(name)).filter(Objects::nonNull).toList();
  }
}
