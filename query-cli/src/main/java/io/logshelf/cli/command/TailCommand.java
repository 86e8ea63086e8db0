package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.output.OutputFormat;
import io.logshelf.cli.output.ResultColumn;
import io.logshelf.cli.output.ResultWriter;
import io.logshelf.cli.search.EventFilter;
import io.logshelf.cli.search.EventLines;
import io.logshelf.cli.search.Moments;
import io.logshelf.cli.terminal.Terminal;
import io.logshelf.writer.broker.KafkaCluster;
import io.logshelf.writer.broker.TopicFollower;
import io.logshelf.writer.event.EventPreview;
import io.logshelf.writer.event.EventPreview.Line;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "tail",
    description = {
      "Follow events as they reach the topic, without disturbing a writer.",
      "It starts at the topic's end, or at --since, and runs until Ctrl-C or --until. It reads"
          + " fields as the table does, if there is one."
    },
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  logshelf tail",
      "  logshelf tail timeout --host 'web-*' --level warn+",
      "  logshelf tail --since 5m --bootstrap-servers kafka:9092 --format jsonl"
    })
final class TailCommand implements Runnable {
  private static final List<ResultColumn> COLUMNS =
      Stream.of("ts", "host", "level", "message").map(ResultColumn::text).toList();

  private final Terminal terminal;

  @Mixin private final FilterOptions filterOptions;
  @Mixin private final FormatOption format;
  @Mixin private final KafkaOptions kafka = new KafkaOptions();
  @Mixin private final TableOption table;
  @Mixin private final WarehouseOption warehouse;

  TailCommand(Terminal terminal) {
    this.terminal = terminal;
    this.filterOptions = new FilterOptions(terminal);
    this.format = new FormatOption(terminal);
    this.table = new TableOption(terminal);
    this.warehouse = new WarehouseOption(terminal);
  }

  @Override
  public void run() {
    EventFilter filter = filterOptions.filter();
    if (format.format() == OutputFormat.TABLE) {
      // A box would need all its rows first.
      EventLines lines = new EventLines(terminal.colours(), filter);
      follow(
          filter,
          events ->
              terminal.print(
                  events.stream()
                      .map(it -> lines.line(it.ts(), it.host(), it.level(), it.message()))
                      .collect(Collectors.joining())));
      return;
    }
    try (ResultWriter rows = format.output().open(COLUMNS)) {
      follow(
          filter,
          events -> {
            events.forEach(
                it -> rows.values(Moments.format(it.ts()), it.host(), it.level(), it.message()));
            rows.flush();
          });
    }
  }

  private void follow(EventFilter filter, Consumer<List<Line>> print) {
    KafkaCluster cluster = kafka.cluster();
    EventPreview preview = new EventPreview(tableProperties(), terminal.clock());
    Instant until = filter.until().orElse(Instant.MAX);
    try (TopicFollower follower = new TopicFollower(cluster, kafka.topics(), terminal.clock())) {
      follower.start(filter.since());
      terminal.status("Following " + kafka.topics() + " at " + cluster.bootstrapServers());
      while (!follower.hasPassed(until)) {
        List<Line> events = new ArrayList<>();
        for (var record : follower.poll()) {
          preview.decode(record.value(), record.timestamp()).stream()
              .filter(it -> filter.matches(it.ts(), it.host(), it.level(), it.message()))
              .forEach(events::add);
        }
        events.sort(Comparator.comparing(Line::ts));
        print.accept(events);
      }
    }
  }

  private Map<String, String> tableProperties() {
    try (Catalog catalog = warehouse.open();
        CatalogView view = catalog.read()) {
      return view.table(table.name()).map(Table::properties).orElse(Map.of());
    }
  }
}
