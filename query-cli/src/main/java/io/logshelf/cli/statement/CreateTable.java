package io.logshelf.cli.statement;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat;
import io.logshelf.catalog.table.TableFormat.FileFormat;
import io.logshelf.catalog.table.TableName;
import io.logshelf.cli.script.Setting;
import io.logshelf.cli.syntax.HiveParser;
import io.logshelf.cli.syntax.HiveParser.CreateTableContext;
import io.logshelf.cli.syntax.HiveParser.NameContext;
import io.logshelf.cli.syntax.HiveParser.TableClauseContext;
import io.logshelf.cli.syntax.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE, from a column list, another table or a query. */
final class CreateTable {
  private static final int NEW_BUCKETING_VERSION = 2;

  private final Session session;
  private final CreateTableContext statement;
  private final TableName name;
  private final @Nullable SqlText query;
  private final Map<Integer, TableClauseContext> clausesByKeyword = new HashMap<>();

  CreateTable(Session session, SqlText sql, CreateTableContext statement) {
    this.session = session;
    this.statement = statement;
    this.name = Clauses.tableName(session, statement.table);
    this.query = statement.query() == null ? null : Clauses.tokens(sql, statement.query());
    for (TableClauseContext clause : statement.tableClause()) {
      if (clausesByKeyword.put(clause.getStart().getType(), clause) != null) {
        throw Clauses.error(clause, "this clause is given twice");
      }
    }
  }

  void run() {
    if (session.read(this::isSkipped)) {
      session.status("Table " + name + " exists already, and is left as it is");
    } else if (query == null) {
      create(statement.like == null ? declared() : copied());
    } else {
      createFrom(query);
    }
  }

  private boolean isSkipped(CatalogView view) {
    boolean exists = view.table(name).isPresent();
    if (exists && statement.ifNotExists() == null) {
      throw Clauses.error(statement.table, "table %s already exists".formatted(name));
    }
    return exists;
  }

  private void create(Table table) {
    Adoption adoption = new Adoption(session, table);
    if (table.partitionColumns().isEmpty()) {
      adoption.look(List.of(Folders.usualPartition(session, table, PartitionKey.ROOT)));
    }
    session.change(
        "CREATE TABLE " + name,
        transaction -> {
          if (!isSkipped(transaction)) {
            register(transaction, table);
            adoption.addTo(transaction);
          }
        });
    session.status("Created table " + name);
    if (!table.partitionColumns().isEmpty() && Folders.holdsData(session, folder(table))) {
      session.status("Its folder is not empty: MSCK REPAIR TABLE " + name + " adds the partitions");
    }
  }

  private void createFrom(SqlText source) {
    if (statement.columns() != null || statement.like != null) {
      throw Clauses.error(
          statement.query(), "AS SELECT takes its columns from the query; leave out the others");
    }
    List<Column> selected = session.engine().describe(source, session.querySettings());
    List<Column> columns = new ArrayList<>(selected);
    List<Column> partitionColumns = new ArrayList<>();
    TableClauseContext partitionedBy = clause(HiveParser.PARTITIONED);
    if (partitionedBy != null && partitionedBy.names() == null) {
      throw Clauses.error(
          partitionedBy,
          "with AS SELECT, PARTITIONED BY names columns of the query, without types");
    }
    for (NameContext key :
        partitionedBy == null ? List.<NameContext>of() : partitionedBy.names().name()) {
      int index = Columns.indexOf(columns, key, "the query's");
      partitionColumns.add(columns.remove(index));
    }
    Table table = define(columns, partitionColumns, defaultFormat(), null);
    if (Folders.holdsData(session, folder(table))) {
      throw new LogshelfException(
          "%s is not empty; AS SELECT needs a LOCATION of its own".formatted(folder(table)));
    }
    Target target = new Target(PartitionSpec.of(table, null), selected);
    try (PendingWrite write = new PendingWrite(session, target, PendingWrite.Mode.APPEND)) {
      write.addQuery(source);
      PendingWrite.commit(
          session,
          "CREATE TABLE " + name,
          List.of(write),
          transaction -> register(transaction, table));
      session.status("Created table " + name + ": " + write.summary());
    }
  }

  private void register(Transaction transaction, Table table) {
    Ownership.checkNewTable(session, transaction, table);
    transaction.createTable(table);
    if (table.partitionColumns().isEmpty()) {
      transaction.ensurePartition(table, PartitionKey.ROOT);
    }
  }

  private Table declared() {
    if (statement.columns() == null) {
      throw Clauses.error(statement.table, "give the table's columns, LIKE a table, or AS SELECT");
    }
    TableClauseContext partitionedBy = clause(HiveParser.PARTITIONED);
    if (partitionedBy != null && partitionedBy.columns() == null) {
      throw Clauses.error(partitionedBy.names(), "give each partition column a type");
    }
    return define(
        ColumnDefinitions.of(statement.columns()),
        partitionedBy == null ? List.of() : ColumnDefinitions.of(partitionedBy.columns()),
        defaultFormat(),
        null);
  }

  private Table copied() {
    TableClauseContext partitionedBy = clause(HiveParser.PARTITIONED);
    if (partitionedBy != null) {
      throw Clauses.error(partitionedBy, "LIKE takes the partition columns from the other table");
    }
    Table model = Clauses.table(session, statement.like);
    List<Column> columns =
        model.columns().stream()
            .map(column -> Column.of(column.name(), column.type()).withComment(column.comment()))
            .toList();
    return define(columns, model.partitionColumns(), model.format(), model.buckets());
  }

  private Table define(
      List<Column> columns, List<Column> keys, TableFormat format, @Nullable Buckets buckets) {
    if (columns.isEmpty()) {
      throw new LogshelfException("A table needs a column that is not a partition column");
    }
    TableClauseContext clusteredBy = clause(HiveParser.CLUSTERED);
    Table table =
        Table.managed(name, columns, keys, session.catalog().clock().instant())
            .withFormat(format(format))
            .withBuckets(clusteredBy == null ? buckets : buckets(clusteredBy))
            .withLocation(location());
    TableClauseContext listed = clause(HiveParser.TBLPROPERTIES);
    Map<String, String> properties =
        Clauses.properties(listed == null ? null : listed.properties());
    TableClauseContext comment = clause(HiveParser.COMMENT);
    if (comment != null) {
      properties.put(Table.COMMENT, Clauses.comment(comment.comment()));
    }
    return HiveProperties.applied(
        statement.EXTERNAL() == null ? table : table.asExternal(), properties);
  }

  private TableFormat defaultFormat() {
    String format = session.settings().value(Setting.DEFAULT_FILE_FORMAT);
    return new TableFormat(FileFormat.valueOf(format.toUpperCase(Locale.ROOT)), Map.of());
  }

  private TableFormat format(TableFormat unlessGiven) {
    TableClauseContext storedAs = clause(HiveParser.STORED);
    TableClauseContext rowFormat = clause(HiveParser.ROW);
    FileFormat fileFormat =
        storedAs == null ? unlessGiven.fileFormat() : StorageClauses.fileFormat(storedAs);
    if (rowFormat != null) {
      return StorageClauses.withRowFormat(fileFormat, rowFormat);
    }
    return storedAs == null ? unlessGiven : new TableFormat(fileFormat, Map.of());
  }

  private static Buckets buckets(TableClauseContext clusteredBy) {
    List<Buckets.SortKey> sortedBy =
        clusteredBy.sortKey().stream()
            .map(key -> new Buckets.SortKey(Clauses.name(key.name()), key.DESC() == null))
            .toList();
    int count = Clauses.integer(clusteredBy.INTEGER());
    return Clauses.at(
        clusteredBy,
        () ->
            new Buckets(
                Clauses.names(clusteredBy.names()), count, sortedBy, NEW_BUCKETING_VERSION));
  }

  private String location() {
    Database database =
        Clauses.at(
            statement.table, () -> session.read(view -> Session.database(view, name.database())));
    TableClauseContext given = clause(HiveParser.LOCATION);
    Location warehouse = session.catalog().location();
    return warehouse.relativize(
        given == null
            ? session.place(database.location()).child(name.table())
            : Folders.named(session, warehouse, given.location()));
  }

  private Location folder(Table table) {
    return session.place(table.location());
  }

  private @Nullable TableClauseContext clause(int keyword) {
    return clausesByKeyword.get(keyword);
  }
}
