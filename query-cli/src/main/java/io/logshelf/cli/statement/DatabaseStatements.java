package io.logshelf.cli.statement;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.output.ResultColumn;
import io.logshelf.cli.query.SystemTable;
import io.logshelf.cli.syntax.HiveParser.CreateDatabaseContext;
import io.logshelf.cli.syntax.HiveParser.DescribeDatabaseContext;
import io.logshelf.cli.syntax.HiveParser.DropDatabaseContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** CREATE, DROP and DESCRIBE of a database. */
record DatabaseStatements(Session session) {
  void create(CreateDatabaseContext statement) {
    Database usual =
        Clauses.at(statement.name(), () -> Database.named(Clauses.name(statement.name())));
    String name = usual.name();
    if (name.equals(SystemTable.DATABASE)) {
      throw Clauses.error(statement.name(), "sys is the catalog's own database");
    }
    Location warehouse = session.catalog().location();
    Database database =
        new Database(
            name,
            statement.location() == null
                ? usual.location()
                : warehouse.relativize(Folders.named(session, warehouse, statement.location())),
            Clauses.comment(statement.comment()),
            Clauses.properties(statement.properties()));
    boolean created =
        session.commit(
            "CREATE DATABASE " + name,
            transaction -> {
              boolean isNew = transaction.database(name).isEmpty();
              if (isNew) {
                transaction.putDatabase(database);
              } else if (statement.ifNotExists() == null) {
                throw Clauses.error(statement.name(), "database %s already exists".formatted(name));
              }
              return isNew;
            });
    session.status(created ? "Created database " + name : "Database " + name + " exists already");
  }

  void drop(DropDatabaseContext statement) {
    String name = Clauses.name(statement.name());
    if (name.equals(TableName.DEFAULT_DATABASE)) {
      throw Clauses.error(statement.name(), "the default database cannot be dropped");
    }
    if (statement.ifExists() != null && session.read(view -> view.database(name)).isEmpty()) {
      session.status("Database " + name + " does not exist, so nothing was dropped");
      return;
    }
    Map<UUID, Removal> removals = new HashMap<>();
    for (Table table : session.read(view -> tablesToDrop(view, statement))) {
      removals.put(
          table.id(),
          Removal.dropping(session, table, view -> view.partitions(table, PartitionKey.ROOT)));
    }
    session.change(
        "DROP DATABASE " + name,
        transaction -> {
          for (Table table : tablesToDrop(transaction, statement)) {
            Optional.ofNullable(removals.get(table.id()))
                .ifPresent(removal -> removal.removeUnregistered(transaction));
            transaction.dropTable(table);
          }
          transaction.dropDatabase(name);
        });
    if (session.database().equals(name)) {
      session.use(TableName.DEFAULT_DATABASE);
    }
    session.status("Dropped database " + name);
  }

  void describe(DescribeDatabaseContext statement) {
    Database database =
        session.read(view -> Session.database(view, Clauses.name(statement.name())));
    session
        .output()
        .print(
            Stream.of("db_name", "comment", "location", "parameters")
                .map(ResultColumn::text)
                .toList(),
            List.of(
                List.of(
                    database.name(),
                    database.comment(),
                    session.place(database.location()).toString(),
                    database.properties().isEmpty() ? "" : database.properties().toString())));
  }

  private static List<Table> tablesToDrop(CatalogView view, DropDatabaseContext statement) {
    String name = Session.database(view, Clauses.name(statement.name())).name();
    List<Table> tables =
        view.tables().stream().filter(table -> table.name().database().equals(name)).toList();
    if (!tables.isEmpty() && statement.CASCADE() == null) {
      throw Clauses.error(
          statement.name(),
          "database %s is not empty: it has %s; add CASCADE to drop those too"
              .formatted(name, Quantities.count(tables.size(), "table")));
    }
    return tables;
  }
}
