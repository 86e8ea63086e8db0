package io.logshelf.cli.statement;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.syntax.HiveParser.AddColumnsContext;
import io.logshelf.cli.syntax.HiveParser.AddPartitionsContext;
import io.logshelf.cli.syntax.HiveParser.AlterTableContext;
import io.logshelf.cli.syntax.HiveParser.AlterationContext;
import io.logshelf.cli.syntax.HiveParser.AnalyzeContext;
import io.logshelf.cli.syntax.HiveParser.CreateDatabaseContext;
import io.logshelf.cli.syntax.HiveParser.CreateTableContext;
import io.logshelf.cli.syntax.HiveParser.DescribeContext;
import io.logshelf.cli.syntax.HiveParser.DescribeDatabaseContext;
import io.logshelf.cli.syntax.HiveParser.DropDatabaseContext;
import io.logshelf.cli.syntax.HiveParser.DropPartitionsContext;
import io.logshelf.cli.syntax.HiveParser.DropTableContext;
import io.logshelf.cli.syntax.HiveParser.InsertContext;
import io.logshelf.cli.syntax.HiveParser.LoadContext;
import io.logshelf.cli.syntax.HiveParser.MovePartitionContext;
import io.logshelf.cli.syntax.HiveParser.MsckContext;
import io.logshelf.cli.syntax.HiveParser.RecoverPartitionsContext;
import io.logshelf.cli.syntax.HiveParser.RefreshAllContext;
import io.logshelf.cli.syntax.HiveParser.RefreshContext;
import io.logshelf.cli.syntax.HiveParser.SetPropertiesContext;
import io.logshelf.cli.syntax.HiveParser.SetSerdePropertiesContext;
import io.logshelf.cli.syntax.HiveParser.ShowColumnsContext;
import io.logshelf.cli.syntax.HiveParser.ShowCreateTableContext;
import io.logshelf.cli.syntax.HiveParser.ShowDatabasesContext;
import io.logshelf.cli.syntax.HiveParser.ShowFilesContext;
import io.logshelf.cli.syntax.HiveParser.ShowPartitionsContext;
import io.logshelf.cli.syntax.HiveParser.ShowPropertiesContext;
import io.logshelf.cli.syntax.HiveParser.ShowTablesContext;
import io.logshelf.cli.syntax.HiveParser.StatementContext;
import io.logshelf.cli.syntax.HiveParser.TruncateContext;
import io.logshelf.cli.syntax.HiveParser.UnsetPropertiesContext;
import io.logshelf.cli.syntax.HiveParser.UseContext;
import io.logshelf.cli.syntax.SqlText;
import io.logshelf.cli.syntax.StatementParser;
import java.util.List;

/** Hands each parsed statement to the class that carries it out. */
final class Statements {
  private Statements() {}

  static void execute(Session session, SqlText sql) {
    StatementContext parsed = StatementParser.parse(sql);
    if (!define(session, sql, parsed) && !change(session, sql, parsed)) {
      inspect(session, parsed);
    }
  }

  /** What a statement would read and write. Nothing is changed. */
  static List<String> explain(Session session, SqlText sql) {
    StatementContext parsed = StatementParser.parse(sql);
    if (parsed instanceof InsertContext insert) {
      return new Insert(session, sql, insert).explain();
    }
    if (parsed instanceof CreateTableContext create && create.query() != null) {
      return session.engine().explain(Clauses.tokens(sql, create.query()), session.querySettings());
    }
    return List.of("The statement is well-formed, and runs no query");
  }

  private static boolean define(Session session, SqlText sql, StatementContext parsed) {
    if (parsed instanceof UseContext use) {
      session.use(Clauses.name(use.name()));
    } else if (parsed instanceof CreateDatabaseContext create) {
      new DatabaseStatements(session).create(create);
    } else if (parsed instanceof DropDatabaseContext drop) {
      new DatabaseStatements(session).drop(drop);
    } else if (parsed instanceof CreateTableContext create) {
      new CreateTable(session, sql, create).run();
    } else if (parsed instanceof DropTableContext drop) {
      new DropStatements(session).dropTable(drop);
    } else if (parsed instanceof AlterTableContext alter) {
      alter(session, Clauses.table(session, alter.tableName()), alter.alteration());
    } else {
      return false;
    }
    return true;
  }

  private static void alter(Session session, Table table, AlterationContext parsed) {
    if (parsed instanceof AddPartitionsContext add) {
      new PartitionStatements(session, table).add(add);
    } else if (parsed instanceof MovePartitionContext move) {
      new PartitionStatements(session, table).move(move);
    } else if (parsed instanceof DropPartitionsContext drop) {
      new DropStatements(session).dropPartitions(table, drop);
    } else if (parsed instanceof RecoverPartitionsContext) {
      new Repair(session, table).repair(Repair.Scope.ADD);
    } else if (parsed instanceof AddColumnsContext add) {
      new AlterTable(session, table).addColumns(add);
    } else if (parsed instanceof SetPropertiesContext set) {
      new AlterTable(session, table).setProperties(set);
    } else if (parsed instanceof SetSerdePropertiesContext set) {
      new AlterTable(session, table).setSerdeProperties(set);
    } else {
      new AlterTable(session, table).unsetProperties((UnsetPropertiesContext) parsed);
    }
  }

  private static boolean change(Session session, SqlText sql, StatementContext parsed) {
    if (parsed instanceof InsertContext insert) {
      new Insert(session, sql, insert).run();
    } else if (parsed instanceof LoadContext load) {
      new Load(session, load).run();
    } else if (parsed instanceof TruncateContext truncate) {
      new DropStatements(session).truncate(truncate);
    } else if (parsed instanceof MsckContext msck) {
      new Repair(session, Clauses.table(session, msck.tableName())).run(msck);
    } else if (parsed instanceof RefreshContext refresh) {
      new Refresh(session, Clauses.table(session, refresh.tableName())).run(refresh.partition());
    } else if (parsed instanceof RefreshAllContext) {
      session.read(CatalogView::tables).stream()
          .filter(table -> !table.external())
          .forEach(table -> new Refresh(session, table).run(null));
    } else if (parsed instanceof AnalyzeContext analyze) {
      PartitionFilter.of(Clauses.table(session, analyze.tableName()), analyze.partition());
      session.status("Note: statistics are gathered as files are added, so this does nothing here");
    } else {
      return false;
    }
    return true;
  }

  private static void inspect(Session session, StatementContext parsed) {
    ShowStatements show = new ShowStatements(session);
    if (parsed instanceof ShowDatabasesContext databases) {
      show.databases(databases);
    } else if (parsed instanceof ShowTablesContext tables) {
      show.tables(tables);
    } else if (parsed instanceof ShowColumnsContext columns) {
      show.columns(columns);
    } else if (parsed instanceof ShowPartitionsContext partitions) {
      show.partitions(partitions);
    } else if (parsed instanceof ShowFilesContext files) {
      show.files(files);
    } else if (parsed instanceof ShowPropertiesContext properties) {
      show.properties(properties);
    } else if (parsed instanceof ShowCreateTableContext create) {
      show.createTable(create);
    } else if (parsed instanceof DescribeDatabaseContext describe) {
      new DatabaseStatements(session).describe(describe);
    } else {
      new Describe(session).run((DescribeContext) parsed);
    }
  }
}
