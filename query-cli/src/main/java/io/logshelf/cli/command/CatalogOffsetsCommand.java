package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.position.Position;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.inspect.Listing;
import io.logshelf.cli.inspect.Offsets;
import io.logshelf.cli.terminal.Terminal;
import io.logshelf.writer.broker.KafkaCluster;
import io.logshelf.writer.broker.KafkaFailure;
import io.logshelf.writer.stream.StreamMarks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "offsets",
    description = {
      "Show how far each Kafka partition is stored, and the lag.",
      "Unless Kafka is named, asks the one that feeds the table."
    },
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  logshelf catalog offsets",
      "  logshelf catalog offsets --config logshelf.properties --format jsonl"
    })
final class CatalogOffsetsCommand implements Runnable {
  private static final String PATIENCE_MILLIS = "3000";

  private final Terminal terminal;

  @Option(names = "--no-lag", description = "Do not ask Kafka.")
  private boolean noLag;

  @Mixin private final FormatOption format;
  @Mixin private final TableOption tableOption;
  @Mixin private final WarehouseOption warehouse;
  @Mixin private final KafkaOptions kafka = new KafkaOptions();

  CatalogOffsetsCommand(Terminal terminal) {
    this.terminal = terminal;
    this.format = new FormatOption(terminal);
    this.tableOption = new TableOption(terminal);
    this.warehouse = new WarehouseOption(terminal);
  }

  @Override
  public void run() {
    Map<String, String> properties = kafka.properties();
    List<Position> positions;
    List<String> feeders;
    try (Catalog catalog = warehouse.open();
        CatalogView view = catalog.read()) {
      Table table = tableOption.find(catalog, view);
      positions = view.positions(table);
      feeders = List.copyOf(view.marks(table, StreamMarks.CLUSTER).values());
    }
    if (positions.isEmpty()) {
      terminal.status("Nothing has been stored from Kafka in table " + tableOption.name());
      return;
    }
    Offsets offsets = new Offsets(positions);
    String summary = noLag ? "" : measure(offsets, feeders, properties);
    new Listing(format.output()).print(Offsets.COLUMNS, offsets.rows());
    if (!summary.isEmpty()) {
      terminal.status(summary);
    }
  }

  /** Properties may hold a password, which goes only where the user says. */
  private String address(List<String> feeders, Map<String, String> properties) {
    boolean recorded =
        kafka.givenCluster().isEmpty()
            && properties.isEmpty()
            && feeders.size() == 1
            && !feeders.get(0).equals(StreamMarks.EMBEDDED);
    return recorded ? feeders.get(0) : kafka.cluster().bootstrapServers();
  }

  private String measure(Offsets offsets, List<String> feeders, Map<String, String> properties) {
    String address = address(feeders, properties);
    Map<String, String> impatient = new HashMap<>(properties);
    impatient.putIfAbsent("request.timeout.ms", PATIENCE_MILLIS);
    try {
      offsets.measure(new KafkaCluster(address, impatient));
    } catch (KafkaFailure failure) {
      boolean embedded =
          kafka.givenCluster().isEmpty() && feeders.equals(List.of(StreamMarks.EMBEDDED));
      return "The lag is not known. "
          + (embedded
              ? "The table's embedded Kafka does not answer at %s. It runs only inside 'logshelf run'; for another port, give --bootstrap-servers"
                  .formatted(address)
              : failure.getMessage());
    }
    OptionalLong lag = offsets.lag();
    return lag.isPresent()
        ? "Lag: " + Quantities.count(lag.getAsLong(), "record")
        : "The lag is not known. Kafka at " + address + " has none of these topics";
  }
}
