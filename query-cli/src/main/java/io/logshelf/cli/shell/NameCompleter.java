package io.logshelf.cli.shell;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.statement.Session;
import io.logshelf.cli.syntax.SqlText;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers tables where one is due, and otherwise columns and keywords. */
record NameCompleter(Session session) implements Completer {
  private static final Set<String> BEFORE_TABLE =
      Set.of("from", "join", "table", "into", "describe", "formatted", "partitions", "refresh");
  private static final Set<String> BEFORE_DATABASE = Set.of("use", "database");
  private static final List<String> KEYWORDS =
      List.of(
          """
          ALTER AND BETWEEN COLUMNS CREATE DATABASE DATABASES DESCRIBE DISTINCT DROP EXPLAIN
          EXTERNAL FILES FORMATTED FROM GROUP HAVING INSERT INTO JOIN LIKE LIMIT LOAD LOCATION MSCK
          ORDER OVERWRITE PARQUET PARTITION PARTITIONED PARTITIONS REFRESH REPAIR SELECT SHOW STORED
          TABLE TABLES TBLPROPERTIES TRUNCATE UNION VALUES WHERE"""
              .split("\\s+"));

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    names(line.line(), line.cursor() - line.wordCursor()).stream()
        // A name that needs backticks cannot replace the word being typed.
        .filter(name -> name.matches("[\\p{L}\\p{N}_]+"))
        .forEach(name -> candidates.add(new Candidate(name)));
  }

  /** What may stand in a text at the place where a word starts. */
  Set<String> names(String text, int wordStart) {
    List<Table> tables;
    List<String> databases;
    try (CatalogView view = session.catalog().read()) {
      tables = view.tables();
      databases = view.databases().stream().map(Database::name).toList();
    } catch (LogshelfException unreadable) {
      // The next statement will say what is wrong.
      return Set.of();
    }
    List<String> before = words(text.substring(0, wordStart));
    String last = before.isEmpty() ? "" : before.get(before.size() - 1);
    String qualifier = last.equals(".") && before.size() > 1 ? before.get(before.size() - 2) : "";
    Set<String> names = new TreeSet<>();
    if (BEFORE_DATABASE.contains(last)) {
      names.addAll(databases);
    } else if (databases.contains(qualifier) || BEFORE_TABLE.contains(last)) {
      String database = qualifier.isEmpty() ? session.database() : qualifier;
      tables.stream()
          .filter(table -> table.name().database().equals(database))
          .forEach(table -> names.add(table.name().table()));
    } else {
      if (!before.isEmpty()) {
        names.addAll(columns(tables, Set.copyOf(words(text))));
      }
      if (qualifier.isEmpty()) {
        names.addAll(KEYWORDS);
      }
    }
    return names;
  }

  /** Those of the tables that the text names or, until it names one, of the database's. */
  private List<String> columns(List<Table> tables, Set<String> words) {
    List<Table> inReach =
        tables.stream()
            .filter(
                table ->
                    table.name().database().equals(session.database())
                        || words.contains(table.name().database()))
            .toList();
    List<Table> named =
        inReach.stream().filter(table -> words.contains(table.name().table())).toList();
    return (named.isEmpty() ? inReach : named)
        .stream()
            .flatMap(
                table -> Stream.concat(table.columns().stream(), table.partitionColumns().stream()))
            .map(Column::name)
            .toList();
  }

  private static List<String> words(String text) {
    return SqlText.of(text).tokens().stream().map(SqlText::name).toList();
  }
}
