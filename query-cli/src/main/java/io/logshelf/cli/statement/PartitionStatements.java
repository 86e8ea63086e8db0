package io.logshelf.cli.statement;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.syntax.HiveParser.AddPartitionsContext;
import io.logshelf.cli.syntax.HiveParser.LocationContext;
import io.logshelf.cli.syntax.HiveParser.MovePartitionContext;
import io.logshelf.cli.syntax.HiveParser.NewPartitionContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** ADD PARTITION, and a partition's SET LOCATION. */
record PartitionStatements(Session session, Table table) {
  void add(AddPartitionsContext statement) {
    Map<PartitionKey, NewPartitionContext> clauses = new LinkedHashMap<>();
    for (NewPartitionContext clause : statement.newPartition()) {
      PartitionKey key = PartitionSpec.key(table, clause.partition());
      if (clauses.putIfAbsent(key, clause) != null && statement.ifNotExists() == null) {
        throw Clauses.error(clause, "partition %s is given twice".formatted(name(key)));
      }
    }
    Map<PartitionKey, Partition> planned = new LinkedHashMap<>();
    clauses.forEach((key, clause) -> planned.put(key, planned(key, clause.location())));
    Adoption adoption = new Adoption(session, table);
    adoption.look(
        session.read(
            view ->
                planned.values().stream()
                    .map(partition -> view.partition(table, partition.key()).orElse(partition))
                    .toList()));
    String outcome =
        session.commit(
            "ADD PARTITION to " + table.name(),
            transaction -> {
              List<Partition> located = new ArrayList<>();
              int added = 0;
              for (Partition partition : planned.values()) {
                NewPartitionContext clause = Objects.requireNonNull(clauses.get(partition.key()));
                if (transaction.partition(table, partition.key()).isEmpty()) {
                  added++;
                  if (clause.location() == null) {
                    transaction.ensurePartition(table, partition.key());
                  } else {
                    located.add(partition);
                  }
                } else if (statement.ifNotExists() == null) {
                  throw Clauses.error(
                      clause, "partition %s already exists".formatted(name(partition.key())));
                }
              }
              register(transaction, located);
              int adopted = adoption.addTo(transaction);
              return Quantities.count(added, "partition")
                  + (adopted == 0 ? "" : " and " + Quantities.count(adopted, "file"));
            });
    session.status("Added " + outcome + " to " + table.name());
  }

  /** As in Hive, the files in the old folder are left there. */
  void move(MovePartitionContext statement) {
    PartitionKey key = PartitionSpec.key(table, statement.partition());
    Partition moved = planned(key, statement.location());
    Adoption adoption = new Adoption(session, table);
    adoption.look(List.of(moved));
    session.change(
        "SET LOCATION in " + table.name(),
        transaction -> {
          Partition old =
              PartitionFilter.existing(table, statement.partition(), transaction).get(0);
          if (!old.folder().equals(moved.folder())) {
            transaction.files(table, key).forEach(file -> transaction.forgetFile(table, file));
            transaction.dropPartition(table, key);
            register(transaction, List.of(moved));
          }
          adoption.addTo(transaction);
        });
    session.status("Partition " + name(key) + " now reads " + session.place(moved.folder()));
  }

  private Partition planned(PartitionKey key, @Nullable LocationContext location) {
    if (location == null) {
      return Folders.usualPartition(session, table, key);
    }
    Location folder = Folders.named(session, session.place(table.location()), location);
    return new Partition(key, session.catalog().location().relativize(folder), table.createdAt());
  }

  /** Registers partitions in folders of the user's choice. */
  void register(Transaction transaction, List<Partition> partitions) {
    Map<String, PartitionKey> taken = new HashMap<>();
    if (!table.external() && !partitions.isEmpty()) {
      transaction
          .partitions(table, PartitionKey.ROOT)
          .forEach(other -> taken.put(other.folder(), other.key()));
    }
    for (Partition partition : partitions) {
      Location folder = session.place(partition.folder());
      Ownership.checkFolder(session, transaction, table, folder);
      PartitionKey other = taken.put(partition.folder(), partition.key());
      other =
          other == null
              ? spelledBy(folder).filter(key -> !key.equals(partition.key())).orElse(null)
              : other;
      if (other != null && !table.external()) {
        throw new LogshelfException(
            "%s is the folder of partition %s; only an EXTERNAL table's partitions can share one"
                .formatted(folder, name(other)));
      }
      transaction.addPartition(table, partition.key(), folder);
    }
  }

  /** The partition that would get this folder if it were added later. */
  private Optional<PartitionKey> spelledBy(Location folder) {
    String[] names = session.place(table.location()).relativize(folder).split("/", -1);
    Optional<PartitionKey> key =
        names.length == table.partitionColumns().size()
            ? Optional.of(PartitionKey.ROOT)
            : Optional.empty();
    for (String name : names) {
      key = key.flatMap(prefix -> PartitionScan.child(table, prefix, name));
    }
    return key;
  }

  private String name(PartitionKey key) {
    return PartitionPaths.name(table, key);
  }
}
