package io.logshelf.cli.statement;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.cli.output.ResultColumn;
import io.logshelf.cli.query.SystemTable;
import io.logshelf.cli.syntax.HiveParser.PatternContext;
import io.logshelf.cli.syntax.HiveParser.ShowColumnsContext;
import io.logshelf.cli.syntax.HiveParser.ShowCreateTableContext;
import io.logshelf.cli.syntax.HiveParser.ShowDatabasesContext;
import io.logshelf.cli.syntax.HiveParser.ShowFilesContext;
import io.logshelf.cli.syntax.HiveParser.ShowPartitionsContext;
import io.logshelf.cli.syntax.HiveParser.ShowPropertiesContext;
import io.logshelf.cli.syntax.HiveParser.ShowTablesContext;
import io.logshelf.cli.syntax.HiveParser.SortKeyContext;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The forms of SHOW. */
record ShowStatements(Session session) {
  void databases(ShowDatabasesContext statement) {
    List<Database> databases = session.read(CatalogView::databases);
    print("database_name", databases.stream().map(Database::name), statement.pattern());
  }

  void tables(ShowTablesContext statement) {
    String database =
        statement.name() == null ? session.database() : Clauses.name(statement.name());
    if (database.equals(SystemTable.DATABASE)) {
      Stream<String> names =
          Stream.of(SystemTable.values()).map(table -> table.definition().name().table());
      print("tab_name", names.sorted(), statement.pattern());
      return;
    }
    List<Table> tables;
    try (CatalogView view = session.catalog().read()) {
      Session.database(view, database);
      tables = view.tables();
      if (view.version() == 0) {
        session.status("There is no warehouse at " + session.catalog().location() + " yet");
      }
    }
    print(
        "tab_name",
        tables.stream()
            .map(Table::name)
            .filter(name -> name.database().equals(database))
            .map(TableName::table),
        statement.pattern());
  }

  void columns(ShowColumnsContext statement) {
    Table table = Clauses.table(session, statement.tableName());
    print("field", Columns.all(table).stream().map(Column::name), statement.pattern());
  }

  void partitions(ShowPartitionsContext statement) {
    Table table = Clauses.table(session, statement.tableName());
    if (table.partitionColumns().isEmpty()) {
      throw Clauses.error(
          statement.tableName(), "table %s is not partitioned".formatted(table.name()));
    }
    PartitionFilter named = PartitionFilter.of(table, statement.partition());
    PartitionFilter filter =
        statement.condition() == null ? named : named.where(statement.condition());
    record Named(PartitionKey key, String name) {}
    Comparator<Named> order = Comparator.comparing(Named::name);
    for (int i = statement.sortKey().size() - 1; i >= 0; i--) {
      SortKeyContext key = statement.sortKey(i);
      int index = Columns.partitionIndexOf(table, key.name());
      Comparator<@Nullable String> ascending =
          Comparator.nullsLast(Constants.order(table.partitionColumns().get(index).type()));
      order =
          Comparator.<Named, @Nullable String>comparing(
                  partition -> partition.key().value(index),
                  key.DESC() == null ? ascending : ascending.reversed())
              .thenComparing(order);
    }
    List<String> names =
        session.read(filter::matches).stream()
            .map(found -> new Named(found.key(), PartitionPaths.name(table, found.key())))
            .sorted(order)
            .limit(
                statement.LIMIT() == null ? Long.MAX_VALUE : Clauses.integer(statement.INTEGER()))
            .map(Named::name)
            .toList();
    session.output().printLines("partition", names);
  }

  void files(ShowFilesContext statement) {
    Table table = Clauses.table(session, statement.tableName());
    List<Partition> partitions =
        session.read(view -> PartitionFilter.existing(table, statement.partition(), view));
    List<List<Object>> rows =
        new FolderListing(session, table)
            .all(partitions).stream()
                .map(
                    file ->
                        List.<Object>of(
                            session.place(file.path()).toString(),
                            file.content().sizeBytes(),
                            PartitionPaths.name(table, file.partition())))
                .toList();
    session
        .output()
        .print(
            List.of(
                ResultColumn.text("path"),
                ResultColumn.number("size"),
                ResultColumn.text("partition")),
            rows);
  }

  void properties(ShowPropertiesContext statement) {
    Table table = Clauses.table(session, statement.tableName());
    Map<String, String> properties = HiveProperties.shown(table);
    if (statement.text() == null) {
      session
          .output()
          .print(
              List.of(ResultColumn.text("prpt_name"), ResultColumn.text("prpt_value")),
              properties.entrySet().stream()
                  .map(property -> List.of(property.getKey(), property.getValue()))
                  .toList());
      return;
    }
    String value = properties.get(Clauses.text(statement.text()));
    if (value == null) {
      throw Clauses.error(
          statement.text(), "table %s has no such property".formatted(table.name()));
    }
    session.output().printLines("prpt_value", List.of(value));
  }

  void createTable(ShowCreateTableContext statement) {
    Table table = Clauses.table(session, statement.tableName());
    session.printText(
        "createtab_stmt",
        statement.engine == null
            ? HiveDdl.createTable(table, session.place(table.location()).toString())
            : new ExternalDdl(session, table).forEngine(statement.engine));
  }

  private void print(String column, Stream<String> names, @Nullable PatternContext pattern) {
    session.output().printLines(column, names.filter(Wildcards.names(pattern)).toList());
  }
}
