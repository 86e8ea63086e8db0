package io.logshelf.cli.statement;

import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.syntax.HiveParser.NameContext;
import io.logshelf.cli.syntax.StringLiterals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;

/** The statements that show a table to another engine, which then reads its files in place. */
record ExternalDdl(Session session, Table table) {
  List<String> forEngine(NameContext engine) {
    return switch (Clauses.name(engine)) {
      case "hive", "spark" -> hive(table);
      case "athena" -> athena();
      case "trino" -> new TrinoDdl(table).statements(uri(table.location()), unusual());
      default -> throw Clauses.error(engine, "give HIVE, SPARK, TRINO or ATHENA");
    };
  }

  private List<String> hive(Table shown) {
    String name = HiveDdl.name(table.name());
    // Without our own properties, and never with one that lets the other engine delete the files.
    Map<String, String> properties = TableProperties.reading(shown);
    Optional.ofNullable(shown.properties().get(Table.COMMENT))
        .ifPresent(comment -> properties.put(Table.COMMENT, comment));
    List<String> lines =
        new ArrayList<>(
            HiveDdl.createTable(
                shown.asExternal().withProperties(properties), uri(table.location())));
    lines.add(lines.remove(lines.size() - 1) + ";");
    unusual()
        .forEach(
            (key, folder) ->
                lines.add(
                    "ALTER TABLE %s ADD IF NOT EXISTS PARTITION (%s) LOCATION %s;"
                        .formatted(name, spec(key), StringLiterals.quote(folder))));
    if (!table.partitionColumns().isEmpty()) {
      lines.add("MSCK REPAIR TABLE " + name + ";");
    }
    return lines;
  }

  /** Athena's DDL has no SORTED BY; without CLUSTERED BY it reads the same rows. */
  private List<String> athena() {
    if (!session.place(table.location()).scheme().startsWith("s3")) {
      session.status("Note: Athena reads only S3, so copy the table there and change LOCATION");
    }
    return hive(table.withBuckets(null));
  }

  private String spec(PartitionKey key) {
    StringJoiner spec = new StringJoiner(", ");
    for (int i = 0; i < key.depth(); i++) {
      String value = Objects.requireNonNullElse(key.value(i), PartitionPaths.DEFAULT_MARKER);
      String column = table.partitionColumns().get(i).name();
      spec.add(HiveDdl.quote(column) + "=" + StringLiterals.quote(value));
    }
    return spec.toString();
  }

  /** The partitions whose folder does not spell their key, so that no listing can find them. */
  private Map<PartitionKey, String> unusual() {
    Location home = session.place(table.location());
    Map<PartitionKey, String> folders = new LinkedHashMap<>();
    for (Partition partition : session.read(view -> view.partitions(table, PartitionKey.ROOT))) {
      Location usual = home.child(PartitionPaths.name(table, partition.key()));
      if (!usual.equals(session.place(partition.folder()))) {
        folders.put(partition.key(), uri(partition.folder()));
      }
    }
    return folders;
  }

  private String uri(String folder) {
    Location place = session.place(folder);
    return (place.isLocal() ? "file://" : "") + place;
  }
}
