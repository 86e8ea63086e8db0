package io.logshelf.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Exchanges tables between the real {@code logshelf} command and other engines. Spark reads and
 * writes text and SequenceFiles through Hive's SerDe and Hadoop's readers.
 */
final class OtherEnginesTest {
  private static final String SHAPE =
      """
      (id INT, ok BOOLEAN, big BIGINT, ratio DOUBLE, price DECIMAL(7,2), note STRING, due DATE,
       ts TIMESTAMP, tags ARRAY<STRING>, counts MAP<STRING,ARRAY<INT>>,
       place STRUCT<city:STRING,zip:INT>)
      PARTITIONED BY (month INT, host STRING)""";

  private static final String ROWS =
      """
      SELECT 1, true, 9007199254740993, 0.25, -12.30, '日志, "é"', DATE '2026-02-28',
        TIMESTAMP '2026-02-28 23:59:59.123456', array('a', NULL), map('k', array(1, 2)),
        named_struct('city', 'Oslo', 'zip', 150), 2, 'edge:80/é'
      UNION ALL SELECT 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11, NULL""";

  private static final String PICKED =
      """
      SELECT id, ok, big, ratio, price, note, due, ts, tags[0], tags[1], counts['k'][1], place.city,
        place.zip, month, host FROM %s ORDER BY id""";

  private static final List<String> EXPECTED =
      List.of(
          "1\ttrue\t9007199254740993\t0.25\t-12.30\t日志, \"é\"\t2026-02-28"
              + "\t2026-02-28 23:59:59.123456\ta\tNULL\t2\tOslo\t150\t2\tedge:80/é",
          "2" + "\tNULL".repeat(12) + "\t11\tNULL");

  @TempDir static Path folder;
  private static SparkSession spark;

  @BeforeAll
  static void startSpark() {
    System.setProperty("derby.system.home", folder.toString());
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.log.level", "ERROR")
            .config("spark.ui.enabled", "false")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.sql.ansi.enabled", "false")
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.shuffle.partitions", "1")
            .config("spark.sql.warehouse.dir", folder.resolve("spark").toString())
            .config("spark.hadoop.hive.exec.dynamic.partition.mode", "nonstrict")
            .config("spark.hadoop.hive.exec.scratchdir", folder.resolve("scratch").toString())
            .enableHiveSupport()
            .getOrCreate();
  }

  @AfterAll
  static void stopSpark() {
    spark.stop();
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "textfile", "sequencefile"})
  void sparkReadsOurTableThroughThePrintedDefinition(String format) throws Exception {
    String table = "ours_" + format;
    logshelf("CREATE TABLE %s %s STORED AS %s; INSERT INTO %1$s %s", table, SHAPE, format, ROWS);
    for (String statement :
        String.join("\n", logshelf("SHOW CREATE TABLE %s FOR HIVE", table)).split("(?m);$")) {
      spark.sql(statement);
    }
    // Through its SerDe, Hive gives the default partition of a STRING column as the marker's text.
    assertThat(text(spark.sql(PICKED.formatted(table))))
        .map(row -> row.replace("__HIVE_DEFAULT_PARTITION__", "NULL"))
        .isEqualTo(EXPECTED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "textfile", "sequencefile"})
  void weReadSparksTable(String format) throws Exception {
    String table = "theirs_" + format;
    String create = "CREATE TABLE %s %s STORED AS %s".formatted(table, SHAPE, format);
    spark.sql(create);
    spark.sql("INSERT INTO " + table + " " + ROWS);
    Path location = folder.resolve("spark").resolve(table);
    logshelf(
        "%s LOCATION '%s' TBLPROPERTIES ('EXTERNAL'='TRUE'); MSCK REPAIR TABLE %s",
        create, location, table);
    assertThat(logshelf(PICKED, table)).isEqualTo(EXPECTED);
    logshelf("ALTER TABLE %s SET TBLPROPERTIES ('EXTERNAL'='FALSE')", table);
    assertThat(logshelf(PICKED, table)).isEqualTo(EXPECTED);
  }

  /** The recipes of docs/other-engines.md, on a table whose columns were added as files came. */
  @Test
  void sparkAndDuckDbReadTheFoldersWithoutAMetastore() throws Exception {
    logshelf(
        """
        CREATE TABLE logs (ts TIMESTAMP) PARTITIONED BY (month STRING, host STRING) STORED AS PARQUET;
        INSERT INTO logs VALUES ('2026-02-28 23:59:59', '02', 'a:1');
        ALTER TABLE logs ADD COLUMNS (status BIGINT);
        INSERT INTO logs VALUES ('2026-03-01 00:00:00', 500, '03', NULL)""");
    List<String> expected =
        List.of("2026-02-28 23:59:59\tNULL\t02\ta:1", "2026-03-01 00:00:00\t500\t03\tNULL");
    String logs = folder.resolve("warehouse/logs").toString();

    spark.conf().set("spark.sql.sources.partitionColumnTypeInference.enabled", "false");
    Dataset<Row> read = spark.read().option("mergeSchema", "true").parquet(logs);
    assertThat(text(read.select("ts", "status", "month", "host").orderBy("ts")))
        .isEqualTo(expected);

    assertThat(
            duckDb(
                """
                SELECT concat_ws(chr(9), ts, coalesce(status::VARCHAR, 'NULL'), month, coalesce(host, 'NULL'))
                FROM read_parquet('%s/**/*.parquet',
                  hive_partitioning = true, hive_types_autocast = false, union_by_name = true)
                ORDER BY ts"""
                    .formatted(logs)))
        .isEqualTo(expected);
  }

  private static List<String> logshelf(String statements, Object... values)
      throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder("../logshelf", "sql", "-S", "-B", "-q", statements.formatted(values))
            .redirectErrorStream(true);
    command.environment().put("LOGSHELF_WAREHOUSE", folder.resolve("warehouse").toString());
    Process process = command.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s", output).isZero();
    return output.lines().toList();
  }

  /** The rows as logshelf prints them. */
  private static List<String> text(Dataset<Row> rows) {
    List<String> names = new ArrayList<>();
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < rows.columns().length; i++) {
      names.add("c" + i);
      cells.add("coalesce(CAST(c" + i + " AS STRING), 'NULL')");
    }
    return rows
        .toDF(names.toArray(String[]::new))
        .selectExpr("concat_ws('\\t', " + String.join(", ", cells) + ")")
        .collectAsList()
        .stream()
        .map(row -> row.getString(0))
        .toList();
  }

  private static List<String> duckDb(String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet result = connection.createStatement().executeQuery(query)) {
      while (result.next()) {
        rows.add(result.getString(1));
      }
    }
    return rows;
  }
}
