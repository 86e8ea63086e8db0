package io.logshelf.benchmarks;

import io.logshelf.catalog.text.Quantities;
import java.nio.file.Path;

/** Times Hive's bulk statements beside Spark SQL. Both read files that DuckDB wrote. */
final class Statements {
  private static final String COLUMNS = "seq BIGINT, url STRING, status INT, trace_id STRING";
  private static final String ROWS =
      "SELECT range AS seq, '/v2/' || (hash(range) % 80000) AS url, (200 + range % 5)::INT AS status, md5(range::VARCHAR) AS trace_id";

  private final Bench bench;

  Statements(Bench bench) {
    this.bench = bench;
  }

  void insert() throws Exception {
    long rows = bench.scaled(10_000_000);
    Path source =
        bench.kept(
            "rows",
            folder ->
                Run.of(
                    Programs.duckDb(
                        "COPY (%s, 'd' || range * 3 // %d AS day, 'h' || (hash(range) %% 100) AS host FROM range(%d)) TO '%s' (FORMAT parquet, FILE_SIZE_BYTES '32MB')"
                            .formatted(ROWS, rows, rows, folder))));
    String declare =
        "TABLE source (%s, day STRING, host STRING) %%s LOCATION '%s'".formatted(COLUMNS, source);
    String insert = "INSERT INTO logs PARTITION (day, host) SELECT * FROM source";
    Path ours = bench.empty("inserted");
    Path theirs = bench.empty("inserted-by-spark");
    Run spark =
        Run.of(
            Programs.spark(
                "sql",
                "CREATE " + declare.formatted("USING parquet"),
                sparkTable(theirs.resolve("logs")),
                insert));
    Run logshelf =
        Run.of(
            Programs.sql(
                ours,
                String.join(
                    ";",
                    "SET hive.exec.dynamic.partition.mode=nonstrict",
                    "CREATE EXTERNAL " + declare.formatted("STORED AS PARQUET"),
                    "CREATE " + hiveTable(),
                    insert)));
    for (Path folder : new Path[] {ours, theirs}) {
      Run.of(
              Programs.duckDb(
                  folder + "/logs/*/*/*.parquet", "SELECT count(*), count(DISTINCT seq) FROM logs"))
          .printing(rows + "\t" + rows);
    }
    String note = Quantities.count(rows, "row") + " into 300 partitions";
    bench.report(
        "INSERT with dynamic partitions", logshelf.seconds(), "Spark SQL", spark.seconds(), note);
  }

  void repair() throws Exception {
    long partitions = bench.scaled(10_000);
    Path table =
        bench.kept(
            "folders",
            folder ->
                Run.of(
                    Programs.duckDb(
                        "COPY (%s, 'd' || range // 100 AS day, 'h' || range %% 100 AS host FROM range(%d)) TO '%s' (FORMAT parquet, PARTITION_BY (day, host))"
                            .formatted(ROWS, partitions, folder))));
    String repair = "MSCK REPAIR TABLE logs";
    String show = "SHOW PARTITIONS logs";
    Run spark =
        Run.of(Programs.countingLines(Programs.spark("sql", sparkTable(table), repair, show)));
    String create = "CREATE EXTERNAL " + hiveTable() + " LOCATION '" + table + "'";
    Path warehouse = bench.empty("repaired");
    Run logshelf = Run.of(Programs.sql(warehouse, String.join(";", create, repair, show)));
    spark.printing(Long.toString(partitions));
    Run.of(Programs.countingLines(Programs.sql(warehouse, show))).printing(spark.output());
    String note = Quantities.count(partitions, "partition");
    bench.report("MSCK REPAIR", logshelf.seconds(), "Spark SQL", spark.seconds(), note);
  }

  private static String hiveTable() {
    return "TABLE logs ("
        + COLUMNS
        + ") PARTITIONED BY (day STRING, host STRING) STORED AS PARQUET";
  }

  private static String sparkTable(Path folder) {
    return "CREATE TABLE logs (%s, day STRING, host STRING) USING parquet PARTITIONED BY (day, host) LOCATION '%s'"
        .formatted(COLUMNS, folder);
  }
}
