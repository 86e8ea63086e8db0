package io.logshelf.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.terminal.Terminal;
import io.logshelf.writer.broker.EmbeddedBroker;
import io.logshelf.writer.broker.TopicSelection;
import io.logshelf.writer.event.StreamTable;
import io.logshelf.writer.metrics.WriterMetrics;
import io.logshelf.writer.stream.Admission;
import io.logshelf.writer.stream.Feed;
import io.logshelf.writer.stream.Rolling;
import io.logshelf.writer.stream.SampleEvents;
import io.logshelf.writer.stream.StreamWriter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "demo",
    description =
        "Send sample events through an embedded Kafka into the table 'logs', and query them."
            + " It ends by itself, and keeps the warehouse.",
    footerHeading = "%nExamples:%n",
    footer = {"  logshelf demo", "  logshelf demo --warehouse /tmp/try"})
final class DemoCommand implements Runnable {
  private static final String LOGS = "logs";
  private static final TableName TABLE = TableName.parse(LOGS);

  /** Tells a table that the demo made from a user's own. */
  private static final String DEMO_COMMENT = "Sample events of logshelf demo";

  private static final int EVENTS = 200_000;
  private static final Duration SPAN = Duration.ofDays(7);
  private static final int FILES_SHOWN = 3;

  private final Terminal terminal;

  @Mixin private final WarehouseOption warehouse;

  DemoCommand(Terminal terminal) {
    this.terminal = terminal;
    this.warehouse = new WarehouseOption(terminal);
  }

  @Override
  public void run() {
    Table table;
    try (Catalog catalog = warehouse.open()) {
      catalog.keepIndexOpen();
      requireOwnTable(catalog);
      StreamTable target = StreamTable.open(catalog, TABLE, Map.of(Table.COMMENT, DEMO_COMMENT));
      table = target.table();
      if (totals(catalog, table).files() == 0) {
        ingest(catalog, target, table.createdAt());
      } else {
        // The table may have got real events since, which more samples must not join.
        heading("An earlier demo has sent its events through Kafka, and shelved them");
      }
      showFiles(catalog, table);
    }
    showQueries(table.createdAt());
    heading("The warehouse is kept. Try next:");
    String place = warehouse.location().toString();
    boolean usual = place.equals(Path.of("warehouse").toAbsolutePath().toString());
    String option = usual ? "" : " --warehouse '" + place.replace("'", "'\\''") + "'";
    String command = terminal.environment().getOrDefault("LOGSHELF_CALLED_AS", "logshelf");
    line(command + " search timeout --since 1d" + option);
    line(command + " catalog partitions" + option);
    line(command + " sql" + option);
  }

  private static void requireOwnTable(Catalog catalog) {
    try (CatalogView view = catalog.read()) {
      Optional<Table> table = view.table(TABLE);
      if (table.isPresent() && !DEMO_COMMENT.equals(table.get().properties().get(Table.COMMENT))) {
        throw new LogshelfException(
            "%s has a table %s of your own, which the demo will not add to; give another --warehouse"
                .formatted(catalog.location(), TABLE));
      }
    }
  }

  private void ingest(Catalog catalog, StreamTable table, Instant now) {
    heading("1. Sending " + Quantities.count(EVENTS, "event") + " of a week to an embedded Kafka");
    Admission.requireNoOtherCluster(catalog, TABLE);
    Path brokerData =
        catalog.location().isLocal()
            ? EmbeddedBroker.folderIn(catalog.location())
            : catalog.cacheFolder().resolve("demo-kafka-" + table.table().id());
    try (EmbeddedBroker broker = EmbeddedBroker.start(brokerData, 0)) {
      Feed feed = Feed.embedded(broker, TopicSelection.named(List.of(LOGS)), Map.of());
      send(feed, now);
      heading("2. Shelving them by day and host, exactly once");
      Rolling rolling = Rolling.defaults(catalog.location()).withThreads(1);
      WriterMetrics metrics =
          new WriterMetrics(new SimpleMeterRegistry(), TABLE, rolling.interval(), terminal.clock());
      new StreamWriter(catalog, table, feed, rolling, metrics).catchUp(List.of());
    }
  }

  private void send(Feed feed, Instant now) {
    SampleEvents samples = new SampleEvents(now.toEpochMilli());
    Map<String, String> batching = Map.of("batch.size", "262144", "compression.type", "lz4");
    AtomicReference<Exception> failure = new AtomicReference<>();
    try (Producer<byte[], byte[]> producer = feed.cluster().producer(batching)) {
      for (int left = EVENTS; left > 0; left--) {
        String event = samples.next(now.minusMillis(SPAN.toMillis() * left / EVENTS));
        var unused =
            producer.send(
                new ProducerRecord<>(LOGS, event.getBytes(UTF_8)),
                (sent, thrown) -> failure.compareAndSet(null, thrown));
        if (left == EVENTS) {
          line(event);
          line("...");
        }
      }
    }
    if (failure.get() != null) {
      throw feed.cluster().explain(failure.get());
    }
  }

  private static Totals totals(Catalog catalog, Table table) {
    try (CatalogView view = catalog.read()) {
      return view.totals(table);
    }
  }

  private void showFiles(Catalog catalog, Table table) {
    List<DataFile> files;
    try (CatalogView view = catalog.read()) {
      files = view.files(table, PartitionKey.ROOT);
    }
    Totals totals = totals(catalog, table);
    line(catalog.location() + "/");
    files.stream().limit(FILES_SHOWN).forEach(file -> line("  " + file.path()));
    line("  ...");
    line("  " + files.get(files.size() - 1).path());
    line(
        String.join(
            ", ",
            Quantities.count(totals.rows(), "row"),
            Quantities.count(totals.partitions(), "partition"),
            Quantities.count(totals.files(), "file"),
            Quantities.size(totals.sizeBytes())));
  }

  private void showQueries(Instant now) {
    LocalDate yesterday = LocalDate.ofInstant(now, ZoneOffset.UTC).minusDays(1);
    query(
        "3. One host's day opens one folder",
        String.format(
            Locale.ROOT,
            """
            SELECT level, count(*) AS events, max(latency_ms) AS slowest_ms FROM logs
            WHERE year = %d AND month = %d AND day = %d AND host = 'pay-1'
            GROUP BY level ORDER BY events DESC""",
            yesterday.getYear(),
            yesterday.getMonthValue(),
            yesterday.getDayOfMonth()));
    String since = now.minus(6, ChronoUnit.HOURS).truncatedTo(ChronoUnit.SECONDS).toString();
    query(
        "4. A time range alone skips the other days",
        """
        SELECT host, message, count(*) AS errors FROM logs
        WHERE ts >= '%s' AND level = 'ERROR'
        GROUP BY host, message ORDER BY errors DESC, host LIMIT 3"""
            .formatted(since.replace('T', ' ').replace("Z", "")));
    query(
        "5. Each file's bounds skip what cannot match, for any column",
        "SELECT host, count(*) AS timeouts FROM logs WHERE status = 504 GROUP BY host");
  }

  private void query(String title, String sql) {
    heading(title);
    sql.lines().forEach(text -> terminal.print(terminal.colours().cyan("   " + text) + "\n"));
    String[] arguments = {
      "sql", "--warehouse", warehouse.location().toString(), "--format", "table", "-q", sql
    };
    var parsed = Commands.parserFor(terminal, arguments).parseArgs(arguments);
    if (new CommandLine.RunLast().execute(parsed) != 0) {
      throw new LogshelfException("The demo's query failed");
    }
  }

  private void heading(String text) {
    terminal.print("\n" + terminal.colours().bold(text) + "\n");
  }

  private void line(String text) {
    terminal.print("   " + TerminalText.escape(text) + "\n");
  }
}
