package io.logshelf.cli.statement;

import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.script.Setting;
import io.logshelf.cli.syntax.HiveParser.NameContext;
import io.logshelf.cli.syntax.StringLiterals;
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
      case "hive" -> hive(table, "s3a", "SET " + Setting.MSCK_PATH_VALIDATION.key() + "=skip;");
      case "athena" -> athena();
      case "trino" -> new TrinoDdl(table).statements(uri(table.location(), "s3"), unusual("s3"));
      default -> throw Clauses.error(engine, "give HIVE, which also suits Spark, TRINO or ATHENA");
    };
  }

  /** Athena's DDL has no SORTED BY, and without CLUSTERED BY it reads the same rows. */
  private List<String> athena() {
    if (!session.place(table.location()).isS3()) {
      session.status("Note: Athena reads only S3, so copy the table there and change LOCATION");
    }
    return hive(table.withBuckets(null), "s3");
  }

  /**
   * HiveQL for a table.
   *
   * @param tolerance what makes the engine's MSCK pass over the unusual folders
   */
  private List<String> hive(Table shown, String s3Scheme, String... tolerance) {
    String name = HiveDdl.name(table.name());
    // Without our own properties, and never with one that lets the other engine delete the files.
    Map<String, String> properties = HiveProperties.reading(shown);
    Optional.ofNullable(shown.properties().get(Table.COMMENT))
        .ifPresent(comment -> properties.put(Table.COMMENT, comment));
    List<String> lines =
        HiveDdl.createTable(
            shown.asExternal().withProperties(properties), uri(table.location(), s3Scheme));
    lines.add(lines.remove(lines.size() - 1) + ";");
    Map<PartitionKey, String> unusual = unusual(s3Scheme);
    unusual.forEach(
        (key, folder) ->
            lines.add(
                "ALTER TABLE %s ADD IF NOT EXISTS PARTITION (%s) LOCATION %s;"
                    .formatted(name, spec(key), StringLiterals.quote(folder))));
    if (!unusual.isEmpty()) {
      lines.addAll(List.of(tolerance));
    }
    if (!table.partitionColumns().isEmpty()) {
      lines.add("MSCK REPAIR TABLE " + name + ";");
    }
    return lines;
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

  /**
   * The partitions that another engine's listing would miss: those whose folder does not spell
   * their key, and those with an escaped value, which Hive's and Athena's MSCK do not take.
   */
  private Map<PartitionKey, String> unusual(String s3Scheme) {
    Location home = session.place(table.location());
    Map<PartitionKey, String> folders = new LinkedHashMap<>();
    for (Partition partition : session.read(view -> view.partitions(table, PartitionKey.ROOT))) {
      String name = PartitionPaths.name(table, partition.key());
      if (name.contains("%") || !home.child(name).equals(session.place(partition.folder()))) {
        folders.put(partition.key(), uri(partition.folder(), s3Scheme));
      }
    }
    return folders;
  }

  private String uri(String folder, String s3Scheme) {
    Location place = session.place(folder);
    String scheme = place.isS3() ? s3Scheme : place.scheme();
    return scheme + "://" + place.authority() + place.path();
  }
}
