package io.logshelf.cli.statement;

import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.syntax.HiveParser.MsckContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** MSCK: brings a table's partitions into line with its folders, and reports as Hive does. */
record Repair(Session session, Table table) {
  enum Scope {
    ADD,
    DROP,
    SYNC
  }

  void run(MsckContext statement) {
    if (statement.REPAIR() == null) {
      PartitionScan scan = new PartitionScan(session, table);
      session.printReport("result", differences(scan.unknown(), scan.missing()));
    } else if (statement.SYNC() != null) {
      repair(Scope.SYNC);
    } else {
      repair(statement.DROP() == null ? Scope.ADD : Scope.DROP);
    }
  }

  void repair(Scope scope) {
    PartitionScan scan = new PartitionScan(session, table);
    List<Partition> missing = scan.missing();
    List<Partition> toAdd = scope == Scope.DROP ? List.of() : scan.unknown();
    List<Partition> toDrop = scope == Scope.ADD ? List.of() : missing;
    Adoption adoption = new Adoption(session, table);
    if (scope != Scope.DROP) {
      adoption.look(Stream.concat(scan.registered().stream(), toAdd.stream()).toList());
    }
    List<List<String>> report = differences(scan.unknown(), missing);
    Outcome outcome =
        session.commit(
            "MSCK REPAIR " + table.name(),
            transaction -> {
              List<List<String>> changes = new ArrayList<>();
              toAdd.forEach(partition -> add(transaction, partition, changes));
              toDrop.forEach(partition -> drop(transaction, partition, scan.version(), changes));
              return new Outcome(changes, adoption.addTo(transaction));
            });
    outcome.changes().stream()
        .sorted(Comparator.comparing(line -> line.get(0)))
        .forEach(report::add);
    session.printReport("result", report);
    if (outcome.adoptedFiles() > 0) {
      session.status("Adopted " + Quantities.count(outcome.adoptedFiles(), "file"));
    }
  }

  private record Outcome(List<List<String>> changes, int adoptedFiles) {}

  private void add(Transaction transaction, Partition partition, List<List<String>> changes) {
    if (transaction.partition(table, partition.key()).isEmpty()) {
      transaction.adoptPartition(table, partition.key(), session.place(partition.folder()));
      changes.add(List.of("Repair: Added partition to metastore " + name(partition)));
    }
  }

  /** A partition that a writer has added to since the scan has a folder again, and stays. */
  private void drop(
      Transaction transaction, Partition partition, long scanned, List<List<String>> changes) {
    List<DataFile> files = transaction.files(table, partition.key());
    if (transaction.partition(table, partition.key()).isPresent()
        && files.stream().allMatch(file -> file.addedIn() <= scanned)) {
      transaction.dropPartition(table, partition.key());
      String database = table.name().database();
      changes.add(
          List.of(
              "Repair: Dropped partition from metastore hive." + database + "." + name(partition)));
    }
  }

  private List<List<String>> differences(List<Partition> unknown, List<Partition> missing) {
    List<List<String>> lines = new ArrayList<>();
    lines.add(line("Partitions not in metastore:", unknown));
    lines.add(line("Partitions missing from filesystem:", missing));
    lines.removeIf(line -> line.size() == 1);
    return lines;
  }

  private List<String> line(String heading, List<Partition> partitions) {
    return Stream.concat(Stream.of(heading), partitions.stream().map(this::name).sorted()).toList();
  }

  private String name(Partition partition) {
    return table.name().table() + ":" + PartitionPaths.name(table, partition.key());
  }
}
