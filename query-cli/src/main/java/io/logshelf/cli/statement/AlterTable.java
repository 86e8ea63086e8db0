package io.logshelf.cli.statement;

import io.logshelf.catalog.CommitRejectedException;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat.FileFormat;
import io.logshelf.cli.syntax.HiveParser.AddColumnsContext;
import io.logshelf.cli.syntax.HiveParser.SetPropertiesContext;
import io.logshelf.cli.syntax.HiveParser.SetSerdePropertiesContext;
import io.logshelf.cli.syntax.HiveParser.TextContext;
import io.logshelf.cli.syntax.HiveParser.UnsetPropertiesContext;
import io.logshelf.writer.file.DataFiles;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The forms of ALTER TABLE that change a table's definition. */
record AlterTable(Session session, Table table) {
  void addColumns(AddColumnsContext statement) {
    List<Column> added =
        statement.columns() == null
            ? List.of(ColumnDefinitions.of(statement.column()))
            : ColumnDefinitions.of(statement.columns());
    alter(
        current ->
            HiveProperties.checked(
                current.withColumns(
                    Stream.concat(current.columns().stream(), added.stream()).toList())));
  }

  void setProperties(SetPropertiesContext statement) {
    Map<String, String> added = Clauses.properties(statement.properties());
    alter(current -> HiveProperties.applied(current, added));
  }

  void setSerdeProperties(SetSerdePropertiesContext statement) {
    Map<String, String> added = Clauses.properties(statement.properties());
    alter(
        current ->
            HiveProperties.checked(
                current.withFormat(StorageClauses.withProperties(current.format(), added))));
  }

  void unsetProperties(UnsetPropertiesContext statement) {
    alter(
        current -> {
          Map<String, String> properties = new TreeMap<>(current.properties());
          for (TextContext key : statement.text()) {
            if (properties.remove(Clauses.text(key)) == null && statement.ifExists() == null) {
              throw Clauses.error(key, "table %s has no such property".formatted(table.name()));
            }
          }
          return HiveProperties.checked(current.withProperties(properties));
        });
  }

  private void alter(UnaryOperator<Table> change) {
    session.catalog().files().finishMoves();
    if (table.external() && !change.apply(table).external()) {
      takeOver(change.apply(table));
    } else {
      session.change(
          "ALTER TABLE " + table.name(),
          transaction -> {
            Table before = transaction.current(table);
            Table after = change.apply(before);
            if (after.external()) {
              transaction
                  .files(before, PartitionKey.ROOT)
                  .forEach(file -> transaction.forgetFile(before, file));
            } else if (!readAlike(before, after)) {
              reinterpretFiles(transaction);
            }
            transaction.alterTable(after);
          });
    }
    session.status("Altered table " + table.name());
  }

  private static boolean readAlike(Table before, Table after) {
    return Objects.equals(before.buckets(), after.buckets())
        && (before.format().fileFormat() == FileFormat.PARQUET
            || (before.format().equals(after.format())
                && HiveProperties.reading(before).equals(HiveProperties.reading(after))));
  }

  /** Loaded files may be read in another way, and then hold another number of rows. */
  private void reinterpretFiles(Transaction transaction) {
    for (DataFile file : transaction.files(table, PartitionKey.ROOT)) {
      FileContent known = file.content();
      if (known.rewrites() != DataFiles.FOREIGN && !file.wasFound()) {
        throw new LogshelfException(
            "Table %s has files that were written for its present format, and this would misread them; create another table and INSERT into that"
                .formatted(table.name()));
      }
      transaction.describeFile(
          table,
          file.withContent(
              new FileContent(
                  known.sizeBytes(),
                  FileContent.UNKNOWN,
                  known.crc32c(),
                  FileContent.UNKNOWN,
                  known.rewrites(),
                  List.of())));
    }
  }

  /** The table gets a new id, because it never adopts the names that were made for the old one. */
  private void takeOver(Table changed) {
    Table managed =
        Table.managed(table.name(), table.columns(), table.partitionColumns(), table.createdAt())
            .withFormat(changed.format())
            .withBuckets(changed.buckets())
            .withLocation(table.location())
            .withProperties(changed.properties());
    List<Partition> partitions = session.read(view -> view.partitions(table, PartitionKey.ROOT));
    Adoption adoption = new Adoption(session, managed);
    adoption.look(partitions);
    session.change(
        "ALTER TABLE " + table.name(),
        transaction -> {
          if (!transaction.positions(table).isEmpty()) {
            throw new LogshelfException(
                "A stream writes into %s, so it must stay EXTERNAL".formatted(table.name()));
          }
          if (!transaction.current(table).equals(table)
              || !transaction.partitions(table, PartitionKey.ROOT).equals(partitions)) {
            throw new CommitRejectedException(
                "Another process has just changed %s; try again".formatted(table.name()));
          }
          transaction.dropTable(table);
          Ownership.checkNewTable(session, transaction, managed);
          transaction.createTable(managed);
          new PartitionStatements(session, managed).register(transaction, partitions);
          adoption.addTo(transaction);
        });
  }
}
