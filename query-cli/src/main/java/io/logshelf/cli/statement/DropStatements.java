package io.logshelf.cli.statement;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.cli.script.Setting;
import io.logshelf.cli.syntax.HiveParser.DropPartitionsContext;
import io.logshelf.cli.syntax.HiveParser.DropTableContext;
import io.logshelf.cli.syntax.HiveParser.IfExistsContext;
import io.logshelf.cli.syntax.HiveParser.PartitionContext;
import io.logshelf.cli.syntax.HiveParser.PartitionTermContext;
import io.logshelf.cli.syntax.HiveParser.TruncateContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** DROP TABLE, DROP PARTITION and TRUNCATE. */
record DropStatements(Session session) {
  private static final String PURGEABLE = "external.table.purge";

  void dropTable(DropTableContext statement) {
    TableName name = Clauses.tableName(session, statement.tableName());
    if (!mustExist(statement.ifExists()) && session.read(view -> view.table(name)).isEmpty()) {
      session.status("Table " + name + " does not exist, so nothing was dropped");
      return;
    }
    Table table = Clauses.table(session, statement.tableName());
    Removal removal =
        Removal.dropping(session, table, view -> view.partitions(table, PartitionKey.ROOT));
    session.change(
        "DROP TABLE " + name,
        transaction -> {
          removal.removeUnregistered(transaction);
          transaction.dropTable(table);
        });
    session.status(
        "Dropped table "
            + name
            + (table.external()
                ? "; its files are left where they are"
                : "; its files stay in the trash for a day"));
  }

  void dropPartitions(Table table, DropPartitionsContext statement) {
    Map<PartitionContext, PartitionFilter> filters = new LinkedHashMap<>();
    for (PartitionContext clause : statement.partition()) {
      filters.put(clause, withValues(table, clause));
    }
    boolean mustExist = mustExist(statement.ifExists());
    Function<CatalogView, List<Partition>> matches = view -> matches(view, filters, mustExist);
    Removal removal = Removal.dropping(session, table, matches);
    List<Partition> dropped =
        session.commit(
            "DROP PARTITION of " + table.name(),
            transaction -> {
              List<Partition> partitions = matches.apply(transaction);
              removal.removeUnregistered(transaction);
              partitions.forEach(partition -> transaction.dropPartition(table, partition.key()));
              return partitions;
            });
    for (Partition partition : dropped) {
      session.status("Dropped the partition " + PartitionPaths.name(table, partition.key()));
    }
    if (dropped.isEmpty()) {
      session.status("No partition of " + table.name() + " matches, so nothing was dropped");
    }
  }

  void truncate(TruncateContext statement) {
    TableName name = Clauses.tableName(session, statement.tableName());
    if (statement.ifExists() != null && session.read(view -> view.table(name)).isEmpty()) {
      return;
    }
    Table table = Clauses.table(session, statement.tableName());
    if (table.external() && !Boolean.parseBoolean(table.properties().get(PURGEABLE))) {
      throw Clauses.error(
          statement.tableName(),
          "%s is an external table, which TRUNCATE empties only if its property %s is true"
              .formatted(name, PURGEABLE));
    }
    PartitionContext clause = statement.partition();
    Removal removal =
        Removal.emptying(
            session, table, session.read(view -> PartitionFilter.existing(table, clause, view)));
    session.change(
        "TRUNCATE " + name,
        transaction -> {
          removal.removeUnregistered(transaction);
          for (Partition partition : PartitionFilter.of(table, clause).matches(transaction)) {
            for (DataFile file : transaction.files(table, partition.key())) {
              transaction.removeFile(table, file);
            }
          }
        });
    session.status("Truncated " + name + "; its files stay in the trash for a day");
  }

  /** The partitions under a prefix are read once, however many clauses look at them. */
  private static List<Partition> matches(
      CatalogView view, Map<PartitionContext, PartitionFilter> filters, boolean mustExist) {
    Map<PartitionKey, List<Partition>> byPrefix = new HashMap<>();
    Set<Partition> matches = new LinkedHashSet<>();
    filters.forEach(
        (clause, filter) -> {
          List<Partition> own =
              filter.among(
                  byPrefix.computeIfAbsent(
                      filter.prefix(), prefix -> view.partitions(filter.table(), prefix)));
          if (own.isEmpty() && mustExist) {
            throw PartitionFilter.noMatch(filter.table(), clause);
          }
          matches.addAll(own);
        });
    return List.copyOf(matches);
  }

  /** A column without a value would match every partition. */
  private static PartitionFilter withValues(Table table, PartitionContext clause) {
    for (PartitionTermContext term : clause.partitionTerm()) {
      if (term.name() != null && term.constant() == null) {
        throw Clauses.error(term, "give a value for " + Clauses.name(term.name()));
      }
    }
    return PartitionFilter.of(table, clause);
  }

  private boolean mustExist(@Nullable IfExistsContext ifExists) {
    return ifExists == null && !session.settings().isOn(Setting.DROP_IGNORES_MISSING);
  }
}
