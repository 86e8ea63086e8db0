package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionNode;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.partition.PartitionValues;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.cli.query.KnownTables;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Parameters;

/** A part of a table, named as its folder is, as a mixin. */
final class FolderParameter {
  @Parameters(
      paramLabel = "FOLDER",
      arity = "0..1",
      description =
          "Only what lies under it, such as year=2026/month=11, or logs/year=2026. A table's name alone will do too.")
  private String folder = "";

  /** The table that the folder starts with, or else that of the option. */
  Table table(Catalog catalog, CatalogView view, TableOption option) {
    String first = folder.split("/", -1)[0];
    return first.isEmpty() || first.contains("=")
        ? option.find(catalog, view)
        : KnownTables.require(catalog, view, TableName.parse(first));
  }

  boolean namesPartitions() {
    return folder.contains("=");
  }

  PartitionNode node(CatalogView view, Table table) {
    PartitionKey key = PartitionKey.ROOT;
    List<Column> columns = table.partitionColumns();
    String[] segments = folder.split("/", 0);
    for (int i = segments.length == 0 || segments[0].contains("=") ? 0 : 1;
        i < segments.length;
        i++) {
      String[] parts = segments[i].split("=", 2);
      if (parts.length < 2
          || key.depth() == columns.size()
          || !columns.get(key.depth()).name().equalsIgnoreCase(parts[0])) {
        String layout =
            columns.stream().map(column -> column.name() + "=...").collect(Collectors.joining("/"));
        throw new LogshelfException(
            "'"
                + folder
                + "' is no folder of table "
                + table.name()
                + (columns.isEmpty()
                    ? ", which has no partitions"
                    : "; give the start of " + layout));
      }
      String text = PartitionPaths.value(parts[1]);
      key =
          key.child(
              text == null
                  ? null
                  : PartitionValues.canonical(columns.get(key.depth()).type(), text)
                      .orElseThrow(() -> missing(table)));
    }
    Optional<PartitionNode> node = view.node(table, key);
    if (node.isEmpty() && key.depth() > 0) {
      throw missing(table);
    }
    return node.orElse(new PartitionNode(key, Totals.NONE, Bounds.Longs.NOTHING, null));
  }

  private LogshelfException missing(Table table) {
    return new LogshelfException("Table " + table.name() + " has no partition under " + folder);
  }
}
