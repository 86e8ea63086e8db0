package io.logshelf.writer.file;

import static io.logshelf.writer.file.Tables.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ParquetReadingTest extends WithWarehouse {
  /** The shapes that Hive, Impala and Spark's legacy mode give their columns. */
  private static final MessageType OLDER_SHAPES =
      MessageTypeParser.parseMessageType(
          """
          message hive_schema {
            optional int96 C0;
            required binary c1;
            optional int32 c2 (DECIMAL(7,2));
            optional group c3 (LIST) { repeated group bag { optional int32 array_element; } }
            optional group c4 (LIST) { repeated int32 array; }
            repeated int32 c5;
            optional group c6 (MAP) {
              repeated group map (MAP_KEY_VALUE) { required binary key (UTF8); optional float value; }
            }
            optional int64 c7 (TIMESTAMP_MILLIS);
            optional binary unknown;
          }
          """);

  @ParameterizedTest
  @CsvSource({
    "SNAPPY, PARQUET_1_0",
    "GZIP, PARQUET_2_0",
    "ZSTD, PARQUET_2_0",
    "UNCOMPRESSED, PARQUET_1_0"
  })
  void readsWhatHiveAndSparkWrite(CompressionCodecName codec, WriterVersion version)
      throws IOException {
    Path file = folder.resolve("000000_0");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(OLDER_SHAPES)
            .withCompressionCodec(codec)
            .withWriterVersion(version)
            .build()) {
      Group full = new SimpleGroup(OLDER_SHAPES);
      full.append("C0", new NanoTime(2_440_589, 1_500)).append("c1", "é").append("c2", -1234);
      full.addGroup("c3").addGroup("bag").append("array_element", 1);
      full.addGroup("c4").append("array", 2).append("array", 3);
      full.append("c5", 4).append("c7", 5L).append("unknown", "?");
      full.addGroup("c6").addGroup("map").append("key", "k").append("value", 0.5f);
      writer.write(full);
      writer.write(new SimpleGroup(OLDER_SHAPES).append("c1", ""));
    }
    ColumnType longs = new ColumnType.ArrayOf(Simple.BIGINT);
    Table table =
        Tables.of(
            Simple.TIMESTAMP,
            Simple.STRING,
            new ColumnType.Decimal(7, 2),
            longs,
            longs,
            longs,
            new ColumnType.MapOf(Simple.STRING, Simple.DOUBLE),
            Simple.TIMESTAMP,
            Simple.INT);

    assertThat(Tables.read(table, file))
        .containsExactly(
            values(
                86_400_000_001L,
                "é",
                new BigDecimal("-12.34"),
                values(1L),
                values(2L, 3L),
                values(4L),
                Map.of("k", 0.5),
                5_000L,
                null),
            values(null, "", null, null, null, values(), null, null, null));
  }

  @Test
  void describesAForeignFileWithTheBoundsThatCanBeTrusted() {
    Path file = duckDbFile("SELECT i::INT c0, 'v' || i c1, i / 2 c2 FROM range(1, 5) r(i)");

    FileContent content =
        DataFiles.describe(Tables.of(Simple.BIGINT, Simple.STRING, Simple.DOUBLE), file, "f");

    assertThat(content.rows()).isEqualTo(4);
    assertThat(content.rewrites()).isEqualTo(DataFiles.FOREIGN);
    assertThat(content.columns())
        .containsExactly(
            new StoredColumn("c0", Simple.INT, 0, new Bounds.Longs(1, 4)),
            new StoredColumn("c1", Simple.STRING, 0, new Bounds.Text("v1", "v4")),
            new StoredColumn("c2", Simple.DOUBLE, 0, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT 'x' c0                 | its column c0 is string, and in table t that is int
          SELECT 1 id                   | it has none of the columns of table t
          SELECT 3000000000::BIGINT c0  | row 1: column c0: '3000000000' does not fit int
          """)
  void saysWhyAFileDoesNotSuitTheTable(String query, String message) {
    Path file = duckDbFile(query);

    assertThatThrownBy(() -> Tables.read(Tables.of(Simple.INT), file))
        .hasMessageContaining("foreign.parquet")
        .hasMessageContaining(message);
  }

  @Test
  void namesAFileThatIsCutOrDamaged() throws IOException {
    Table table = Tables.of(Tables.ALL);
    byte[] bytes =
        Files.readAllBytes(writeOne(table, Tables.randomRows(Tables.ALL, 50, new Random(1))));
    Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(bytes, bytes.length / 2));
    Arrays.fill(bytes, 30, 300, (byte) 0);
    Path damaged = Files.write(folder.resolve("damaged"), bytes);

    assertThatThrownBy(() -> Tables.read(table, cut))
        .hasMessage("Cannot read cut: it has no Parquet footer; it may have been cut short");
    assertThatThrownBy(() -> Tables.read(table, damaged))
        .isInstanceOf(LogshelfException.class)
        .hasMessageStartingWith("Cannot read damaged: ");
  }

  private Path duckDbFile(String query) {
    Path file = folder.resolve("foreign.parquet");
    DuckDb.query("COPY (%s) TO '%s'".formatted(query, file));
    return file;
  }
}
