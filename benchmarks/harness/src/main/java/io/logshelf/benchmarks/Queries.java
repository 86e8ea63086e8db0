package io.logshelf.benchmarks;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.catalog.text.Quantities;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;

/** Times queries and the other short commands, on warehouses that are kept between runs. */
final class Queries {
  private static final int TURNS = 7;
  private static final int HOSTS = 100;
  private static final int EVENTS_PER_PARTITION = 100;
  private static final String LAYOUT = "/logs/*/*/*/*/*.parquet";
  private static final String ONE_DAY =
      "SELECT count(*), sum(status), max(url) FROM logs WHERE year = '2025' AND month = '01' AND day = '02' AND host = '%s'"
          .formatted(Workload.host(7));

  private final Bench bench;

  Queries(Bench bench) {
    this.bench = bench;
  }

  void pruning() throws Exception {
    Path year = year();
    Path million =
        bench.kept(
            "million",
            folder -> {
              days(yearsDays()).store(folder);
              registerMore(folder, bench.scaled(1_000_000));
            });
    String count = "SELECT host, count(*) FROM logs GROUP BY host ORDER BY host";
    List<Run> runs =
        Run.medians(
            TURNS,
            Programs.sql(year, ONE_DAY),
            Programs.duckDb(year + LAYOUT, ONE_DAY),
            Programs.sql(million, ONE_DAY));
    report("One host's day", runs.get(0), "DuckDB with a glob", runs.get(1), status(runs.get(0)));
    report(
        "The same in a larger catalog",
        runs.get(2),
        "the smaller",
        runs.get(0),
        status(runs.get(2)));
    runs = Run.medians(3, Programs.sql(year, count), Programs.duckDb(year + LAYOUT, count));
    report("count(*) by host", runs.get(0), "DuckDB with a glob", runs.get(1), status(runs.get(0)));
  }

  /** Each side's start-up, the time of SELECT 1, is taken off. */
  void scans() throws Exception {
    Path warehouse = bench.kept("days", folder -> compacted(bench.scaled(10_000_000), folder));
    String scan =
        "SELECT service, count(*), sum(status), max(url), max(trace_id) FROM logs WHERE message LIKE '%e%' GROUP BY service ORDER BY service";
    String export =
        "SELECT ts, level, message, seq, service, verb, url, status, took_ms, peer, trace_id, host FROM logs LIMIT "
            + bench.scaled(1_000_000);
    List<Run> runs =
        Run.medians(
            TURNS,
            Programs.sql(warehouse, "SELECT 1"),
            Programs.duckDb("SELECT 1"),
            Programs.sql(warehouse, scan),
            Programs.duckDb(warehouse + LAYOUT, scan),
            Programs.countingLines(Programs.sql(warehouse, export)),
            Programs.countingLines(Programs.duckDb(warehouse + LAYOUT, export)));
    report("Start-up", runs.get(0), "DuckDB", runs.get(1), "");
    for (int i = 2; i < runs.size(); i += 2) {
      bench.report(
          i == 2 ? "Full scan, start-up aside" : "Rows to a pipe, start-up aside",
          runs.get(i).printing(runs.get(i + 1).output()).seconds() - runs.get(0).seconds(),
          "DuckDB",
          runs.get(i + 1).seconds() - runs.get(1).seconds(),
          status(runs.get(i)));
    }
  }

  /** Spark's files hold the same rows, one file a partition. */
  void trace() throws Exception {
    long events = bench.scaled(100_000_000);
    Path ours = bench.kept("traces", folder -> compacted(events, folder));
    Path theirs =
        bench.kept(
            "traces-by-spark",
            folder ->
                Run.of(
                    Programs.spark(
                        "sql",
                        "CREATE TABLE logs USING parquet PARTITIONED BY (year, month, day, host) LOCATION '%s/logs' AS SELECT * FROM parquet.`%s/logs`"
                            .formatted(folder, ours))));
    long seq = events / 3;
    String query = "SELECT seq, message FROM logs WHERE trace_id = '" + Shape.traceId(seq) + "'";
    List<Run> runs =
        Run.medians(3, Programs.sql(ours, query), Programs.duckDb(theirs + LAYOUT, query));
    String note =
        String.format(
            Locale.ROOT,
            "%s events; %.1f bytes each (Spark: %.1f)",
            Quantities.count(events),
            (double) Ingest.parquetBytes(ours) / events,
            (double) Ingest.parquetBytes(theirs) / events);
    report("One trace_id", runs.get(0), "DuckDB on Spark's files", runs.get(1), note);
  }

  void commands() throws Exception {
    Path large = year();
    Path small = bench.kept("three-days", days(3)::store);
    for (String command :
        List.of(
            "search|parcel|--host|node-7.*|--since|2025-01-02|--until|2025-01-03",
            "sql|-q|SELECT count(*) FROM logs",
            "sql|-q|SHOW PARTITIONS logs PARTITION (year='2025', month='01', day='02')",
            "sql|-q|DESCRIBE FORMATTED logs",
            "sql|-q|CREATE TABLE t (n INT); INSERT INTO t VALUES (1); DROP TABLE t",
            "catalog|tables",
            "catalog|history",
            "sql|-q|SHOW PARTITIONS logs",
            "sql|-q|MSCK REPAIR TABLE logs",
            "catalog|partitions",
            "catalog|files",
            "catalog|verify",
            "compact")) {
      String[] arguments = command.split("\\|", -1);
      List<Run> runs =
          Run.medians(3, Programs.logshelf(large, arguments), Programs.logshelf(small, arguments));
      String work = "`" + String.join(" ", arguments) + "`";
      bench.report(work, runs.get(0).seconds(), "on three days", runs.get(1).seconds(), "");
    }
  }

  private Path year() throws Exception {
    return bench.kept("year", days(yearsDays())::store);
  }

  private int yearsDays() {
    return (int) Math.max(3, bench.scaled(365));
  }

  private static Workload days(int days) {
    return new Workload(Shape.FLAT, (long) days * HOSTS * EVENTS_PER_PARTITION, HOSTS, days, true);
  }

  private static void compacted(long events, Path folder) throws Exception {
    Workload.reference(events).store(folder);
    Run.of(Programs.logshelf(folder, "compact"));
  }

  /** Adds earlier days up to that many partitions. Their files are only in the catalog. */
  private static void registerMore(Path warehouse, long partitions) {
    try (Catalog catalog = Catalog.open(Location.of(warehouse))) {
      catalog.keepIndexOpen();
      Table table;
      FileContent content;
      long missing;
      try (CatalogView view = catalog.read()) {
        table = view.table(TableName.parse("logs")).orElseThrow();
        content = view.files(table, PartitionKey.of("2025", "01", "01")).get(0).content();
        missing = partitions - view.totals(table).partitions();
      }
      for (LocalDate day = LocalDate.of(2024, 12, 31); missing > 0; day = day.minusDays(1)) {
        PartitionKey prefix = PartitionKey.of(day.toString().split("-", -1));
        long hosts = Math.min(missing, 2000);
        missing -= hosts;
        catalog.commit(
            "register a day",
            entry -> {
              for (int host = 0; host < hosts; host++) {
                String name =
                    catalog.staging(table, 0).newFile(FileContent.UNKNOWN, "parquet").name();
                entry.addFile(table, new NewFile(name, prefix.child(Workload.host(host)), content));
              }
            });
      }
      catalog.housekeeping().run();
    }
  }

  private static String status(Run run) {
    return run.messages().replaceFirst("(?s).*logs: ", "");
  }

  private void report(String work, Run ours, String other, Run theirs, String note) {
    bench.report(work, ours.printing(theirs.output()).seconds(), other, theirs.seconds(), note);
  }
}
