package io.logshelf.writer.event;

import static io.logshelf.catalog.table.ColumnType.Simple.BIGINT;
import static io.logshelf.catalog.table.ColumnType.Simple.DATE;
import static io.logshelf.catalog.table.ColumnType.Simple.DOUBLE;
import static io.logshelf.catalog.table.ColumnType.Simple.INT;
import static io.logshelf.catalog.table.ColumnType.Simple.STRING;
import static io.logshelf.catalog.table.ColumnType.Simple.TIMESTAMP;
import static io.logshelf.catalog.table.ColumnType.Simple.TINYINT;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.CommitRejectedException;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class EventBufferTest {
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
  void cutsDaysInTheTablesZoneAcrossDaylightSaving() {
    ingest.open(Map.of(EventProperties.TIME_ZONE, "America/New_York"));

    ingest.store(
        "{'time':'2026-03-08T04:59:59Z'}",
        "{'time':'2026-03-08T05:00:00Z'}",
        "{'time':'2026-03-09T03:59:59Z'}",
        "{'time':'2026-03-09T04:00:00Z'}");

    assertThat(column("day")).containsExactly("07", "08", "08", "09");
  }

  @Test
  void takesTheFieldsThatTheTableNames() {
    ingest.open(
        Map.of(
            EventProperties.TIME_FIELD, "t.$date", EventProperties.HOST_FIELD, "k.Node.id, via"));

    EventCounts counts =
        ingest.store(
            "{'t':{'$date':'2026-05-02T08:00:01Z'},'k.node':{'id':'a'},'via':'b','host':'c'}",
            "{'timestamp':'2026-05-02T08:00:01Z','via':'b'}");

    assertThat(column("host")).containsExactly("b", "a");
    assertThat(counts.untimed()).isOne();
  }

  @Test
  void refusesPropertiesThatAreWrongOrContradictTheTable() {
    ingest.open(Map.of(EventProperties.TIME_FIELD, "at"));
    ingest.store("a");

    assertThatThrownBy(() -> ingest.open(Map.of(EventProperties.TIME_FIELD, "when")))
        .hasMessageContaining("has logshelf.time-field='at', which 'when' contradicts");
    assertThatThrownBy(() -> ingest.open(Map.of(EventProperties.TIME_ZONE, "Asia/Tokyo")))
        .hasMessageContaining("has logshelf.time-zone='UTC'");
    assertThatThrownBy(() -> ingest.open(Map.of("logshelf.timezone", "UTC")))
        .hasMessageContaining("no table property logshelf.timezone");
    assertThat(ingest.open(Map.of(EventProperties.HOST_FIELD, "node")).table().properties())
        .containsEntry(EventProperties.HOST_FIELD, "node");
  }

  @Test
  void widensAColumnInALaterCommit() {
    ingest.store("{'n':2}");
    ingest.store("{'n':1.5}");

    assertThat(ingest.warehouse.table("logs").column("n")).map(Column::type).contains(DOUBLE);
    assertThat(column("n")).containsExactlyInAnyOrder("2.0", "1.5");
  }

  @Test
  void theLoserOfTwoTypesStoresItsRecordsOnReadingThemAgain() {
    try (EventBuffer numbers = ingest.buffer(List.of(Ingest.bytes("{'v':1}")));
        EventBuffer words = ingest.buffer(List.of(Ingest.bytes("{'v':'one'}")))) {
      ingest.commit(numbers);
      assertThatThrownBy(() -> ingest.commit(words)).isInstanceOf(CommitRejectedException.class);
    }
    ingest.store("{'v':'one'}");

    assertThat(column("extra")).containsExactlyInAnyOrder(null, "{'v':'one'}");
  }

  @Test
  void keepsARejectedRecordWithItsBytesAndPosition() {
    byte[] binary = {0x0A, 0x12, (byte) 0xFF, 0x01};

    EventCounts counts = ingest.store(Arrays.asList(null, new byte[0], binary));

    assertThat(counts).isEqualTo(new EventCounts(0, 2, 0, 0, Map.of(RejectReason.BINARY, 1L)));
    assertThat(ingest.rows("logs_rejected").get(0))
        .containsEntry("record_value", Base64.getEncoder().encodeToString(binary))
        .containsEntry("topic", "topic")
        .containsEntry("kafka_partition", "3")
        .containsEntry("kafka_offset", "2");
  }

  @Test
  void storesUpToEachLimitAndRejectsPastIt() {
    String wide = IntStream.range(0, 1500).mapToObj(i -> "'f" + i + "':" + i).collect(joining(","));

    EventCounts counts =
        ingest.store(
            nested(Limits.NESTING),
            "{" + wide + "}",
            nested(Limits.NESTING + 1),
            "{" + "'a':1,".repeat(Limits.FIELDS_PER_EVENT) + "'a':1}",
            "x".repeat(Limits.RECORD_BYTES + 1));

    assertThat(counts.rejected()).isEqualTo(Map.of(RejectReason.TOO_LARGE, 3L));
    assertThat(ingest.warehouse.table("logs").columns()).hasSize(Limits.COLUMNS);
    assertThat(column("extra").get(1)).startsWith("{'f995':995,").endsWith("'f1499':1499}");
  }

  @Test
  void sendsHostsPastTheDailyLimitToTheDefaultPartition() {
    ingest.open(Map.of(EventProperties.MAX_DAILY_PARTITIONS, "2"));

    ingest.store("{'host':'a'}", "{'host':'b'}");
    ingest.store("{'host':'c'}", "{'host':'a'}");

    assertThat(column("host")).containsExactly("a", "a", "b", null);
    assertThat(column("extra")).containsExactly(null, null, null, "{'host':'c'}");
  }

  @Test
  void fillsADeclaredTableAsItIs() {
    ColumnType point = new ColumnType.Struct(List.of(Column.of("x", INT), Column.of("y", INT)));
    ingest.warehouse.create(
        Table.managed(
            TableName.parse("logs"),
            List.of(
                Column.of("msg", STRING),
                Column.of("host", STRING),
                Column.of("code", TINYINT),
                Column.of("id", BIGINT),
                Column.of("timestamp", TIMESTAMP),
                Column.of("path", new ColumnType.ArrayOf(point))),
            List.of(Column.of("dt", DATE), Column.of("hour", INT), Column.of("shard", INT)),
            Instant.EPOCH));

    EventCounts counts =
        ingest.store(
            "{'timestamp':1777708801,'msg':'a','hostname':'h','code':'7','shard':'04','path':[{'Y':2}],'spare':1}",
            "{'code':300}",
            "{'id':1.5}",
            "{'shard':'east'}");

    assertThat(ingest.rows("logs"))
        .singleElement()
        .hasToString(
            "{code=7, dt=2026-05-02, host=h, hour=8, msg=a, path=[[null, 2]], shard=4, timestamp=2026-05-02 08:00:01}");
    assertThat(counts.unplaced()).isOne();
    assertThat(ingest.rows("logs_rejected"))
        .extracting(row -> row.get("detail"))
        .containsExactly(
            "'300' does not fit column code, which is tinyint",
            "'1.5' does not fit column id, which is bigint",
            "'east' does not fit column shard, which is int");
  }

  private static String nested(int depth) {
    return "{'deep':".repeat(depth) + "'\t'" + "}".repeat(depth);
  }

  private List<String> column(String name) {
    return ingest.rows("logs").stream().map(row -> row.get(name)).toList();
  }
}
