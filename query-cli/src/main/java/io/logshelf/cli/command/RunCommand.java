package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.TableName;
import io.logshelf.catalog.text.Durations;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.search.Moments;
import io.logshelf.cli.terminal.Terminal;
import io.logshelf.writer.broker.EmbeddedBroker;
import io.logshelf.writer.broker.KafkaCluster;
import io.logshelf.writer.broker.TopicSelection;
import io.logshelf.writer.event.EventProperties;
import io.logshelf.writer.event.StreamTable;
import io.logshelf.writer.metrics.MetricsServer;
import io.logshelf.writer.metrics.WriterMetrics;
import io.logshelf.writer.stream.Admission;
import io.logshelf.writer.stream.Companion;
import io.logshelf.writer.stream.Feed;
import io.logshelf.writer.stream.Rolling;
import io.logshelf.writer.stream.StartPosition;
import io.logshelf.writer.stream.StreamWriter;
import io.logshelf.writer.upkeep.BackgroundUpkeep;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = {
      "Store a topic's events in a table, exactly once, until stopped.",
      "Each option can also be a key in the --config file, or a variable such as"
          + " LOGSHELF_BOOTSTRAP_SERVERS."
    },
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  logshelf run",
      "  logshelf run --bootstrap-servers kafka:9092 --topic logs",
      "  logshelf run --config logshelf.properties --until-caught-up",
      "  logshelf run --bootstrap-servers kafka:9092 --start-from group:old-sink"
    })
final class RunCommand implements Runnable {
  private static final String GROUP_PREFIX = "group:";

  private final Terminal terminal;

  @Mixin private final WarehouseOption warehouse;
  @Mixin private final KafkaOptions kafka = new KafkaOptions();

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "The table, which is created if it is missing. Default: logs.")
  private String table = "logs";

  @Option(
      names = "--time-field",
      paramLabel = "PATH",
      description = "A new table's time field, as in meta.created. Default: the usual names.")
  private @Nullable String timeField;

  @Option(
      names = "--host-field",
      paramLabel = "PATH",
      description = "A new table's host field. Default: the usual names.")
  private @Nullable String hostField;

  @Option(
      names = "--table-property",
      paramLabel = "NAME=VALUE",
      description = "A property of a new table; an existing table must agree.")
  private List<String> tableProperties = new ArrayList<>();

  @Option(
      names = "--start-from",
      paramLabel = "WHERE",
      description =
          "Where a new table starts: earliest (the default), latest, a time such as 2h or"
              + " 2026-11-30T08:00Z, or group:NAME for another group's offsets.")
  private @Nullable String start;

  @Option(
      names = "--until-caught-up",
      fallbackValue = "true",
      description = "Store what the topic holds now, commit, and exit.")
  private boolean untilCaughtUp;

  @Option(
      names = "--group-id",
      paramLabel = "ID",
      description = "The consumer group. Default: logshelf-TABLE-HASH.")
  private @Nullable String groupId;

  @Mixin private final RollingOptions rollingOptions = new RollingOptions();

  @Option(
      names = "--upkeep",
      negatable = true,
      defaultValue = "true",
      fallbackValue = "true",
      description = "Compact, expire and tidy up while running. On by default.")
  private boolean upkeep;

  @Option(
      names = "--metrics-address",
      paramLabel = "HOST:PORT",
      description = "Where /metrics and /health are served, or 'off'. Default: 127.0.0.1:9464.")
  private String metricsAddress = "127.0.0.1:9464";

  @Option(
      names = "--broker-port",
      paramLabel = "PORT",
      description = "The embedded Kafka's port. Default: " + EmbeddedBroker.DEFAULT_PORT + ".")
  private int brokerPort = EmbeddedBroker.DEFAULT_PORT;

  @Option(
      names = "--broker-data",
      paramLabel = "FOLDER",
      description = "The embedded Kafka's data. Default: _logshelf/kafka in a local warehouse.")
  private @Nullable Path brokerData;

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
    this.warehouse = new WarehouseOption(terminal);
  }

  @Override
  public void run() {
    Optional<KafkaCluster> given = kafka.givenCluster();
    TopicSelection topics = kafka.topics();
    TableName name = TableName.parse(table);
    StartPosition position = start == null ? null : startPosition(start.strip());
    Rolling rolling = rollingOptions.rolling(warehouse.location());
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    WriterMetrics metrics = new WriterMetrics(registry, name, rolling.interval(), terminal.clock());
    try (Catalog catalog = warehouse.open();
        MetricsServer unused = serve(registry, metrics)) {
      metrics.watchRequests(catalog.storage());
      catalog.requireSafeStorage();
      catalog.keepIndexOpen();
      if (position == null) {
        Admission.requireKnownStart(catalog, name);
      }
      if (given.isEmpty()) {
        Admission.requireNoOtherCluster(catalog, name);
      }
      StreamTable target = StreamTable.open(catalog, name, tableProperties());
      try (EmbeddedBroker broker = given.isEmpty() ? startBroker(catalog) : null) {
        Feed feed =
            broker == null
                ? Feed.of(given.orElseThrow(), topics)
                : Feed.embedded(broker, topics, kafka.properties());
        write(
            catalog,
            new StreamWriter(
                catalog, target, feed.startingAt(position).inGroup(groupId), rolling, metrics),
            metrics);
      }
    }
  }

  private List<Companion> companions() {
    return upkeep ? List.of(new BackgroundUpkeep()) : List.of();
  }

  private void write(Catalog catalog, StreamWriter writer, WriterMetrics metrics) {
    Instant startedAt = terminal.clock().instant();
    boolean complete = true;
    try (Termination unused = new Termination(writer::stop)) {
      if (untilCaughtUp) {
        complete = writer.catchUp(companions());
      } else {
        writer.run(companions());
      }
    }
    if (untilCaughtUp && complete && upkeep) {
      BackgroundUpkeep.tidyAfterRun(catalog);
    }
    String summary =
        "Stored %s in %s"
            .formatted(
                Quantities.count(metrics.eventsStored(), "event"),
                Durations.format(Duration.between(startedAt, terminal.clock().instant())));
    if (metrics.recordsRejected() > 0) {
      summary +=
          "; %s went to %s_rejected"
              .formatted(Quantities.count(metrics.recordsRejected(), "unreadable record"), table);
    }
    if (!complete) {
      throw new LogshelfException(summary + ", but was stopped before it had caught up");
    }
    terminal.status(summary);
  }

  private @Nullable MetricsServer serve(PrometheusMeterRegistry registry, WriterMetrics metrics) {
    if (metricsAddress.equalsIgnoreCase("off")) {
      return null;
    }
    MetricsServer server = MetricsServer.start(metricsAddress, registry, metrics.health());
    terminal.status("Metrics are at " + server.url() + "/metrics");
    return server;
  }

  private EmbeddedBroker startBroker(Catalog catalog) {
    Path folder = brokerData != null ? brokerData : EmbeddedBroker.folderIn(catalog.location());
    EmbeddedBroker broker = EmbeddedBroker.start(folder, brokerPort);
    terminal.status(
        """
        No --bootstrap-servers was given, so this writer reads its own EMBEDDED Kafka at %s.
        It gets only what is sent there from this machine, as by 'logshelf send FILE'."""
            .formatted(broker.address()));
    return broker;
  }

  private Map<String, String> tableProperties() {
    Map<String, String> properties = kafka.tableProperties(tableProperties);
    if (timeField != null) {
      properties.put(EventProperties.TIME_FIELD, timeField);
    }
    if (hostField != null) {
      properties.put(EventProperties.HOST_FIELD, hostField);
    }
    return properties;
  }

  private StartPosition startPosition(String text) {
    if (text.startsWith(GROUP_PREFIX) && text.length() > GROUP_PREFIX.length()) {
      return new StartPosition.Group(text.substring(GROUP_PREFIX.length()));
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "earliest" -> new StartPosition.Earliest();
      case "latest" -> new StartPosition.Latest();
      default -> new StartPosition.At(time(text));
    };
  }

  private Instant time(String text) {
    return Moments.parse(text, terminal.clock().instant())
        .orElseThrow(
            () ->
                new LogshelfException(
                    "--start-from is '%s'; give earliest, latest, group:NAME, or %s"
                        .formatted(TerminalText.excerpt(text), Moments.EXAMPLES)));
  }
}
