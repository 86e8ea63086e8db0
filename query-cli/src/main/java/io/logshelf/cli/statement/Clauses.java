package io.logshelf.cli.statement;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.cli.query.KnownTables;
import io.logshelf.cli.query.SystemTable;
import io.logshelf.cli.syntax.HiveParser.CommentContext;
import io.logshelf.cli.syntax.HiveParser.NameContext;
import io.logshelf.cli.syntax.HiveParser.NamesContext;
import io.logshelf.cli.syntax.HiveParser.PropertiesContext;
import io.logshelf.cli.syntax.HiveParser.TableNameContext;
import io.logshelf.cli.syntax.HiveParser.TextContext;
import io.logshelf.cli.syntax.SqlException;
import io.logshelf.cli.syntax.SqlText;
import io.logshelf.cli.syntax.StringLiterals;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Reads the small parts that many statements have. */
final class Clauses {
  private Clauses() {}

  static String name(NameContext name) {
    return SqlText.name(name.getStart());
  }

  static List<String> names(NamesContext names) {
    return names.name().stream().map(Clauses::name).toList();
  }

  /** As in Hive, adjacent literals are one string. */
  static String text(TextContext text) {
    return text.TEXT().stream()
        .map(literal -> StringLiterals.value(literal.getText()))
        .collect(Collectors.joining());
  }

  static String comment(@Nullable CommentContext comment) {
    return comment == null ? "" : text(comment.text());
  }

  static Map<String, String> properties(@Nullable PropertiesContext clause) {
    Map<String, String> properties = new TreeMap<>();
    if (clause != null) {
      clause.property().forEach(pair -> properties.put(text(pair.text(0)), text(pair.text(1))));
    }
    return properties;
  }

  static int integer(TerminalNode digits) {
    try {
      return Integer.parseInt(digits.getText());
    } catch (NumberFormatException tooLarge) {
      throw SqlText.errorAt(digits.getSymbol(), "this number is too large");
    }
  }

  /** The tokens of a part of the statement, as the lexer made them. */
  static SqlText tokens(SqlText statement, ParserRuleContext part) {
    return statement.slice(part.getStart().getTokenIndex(), part.getStop().getTokenIndex() + 1);
  }

  static TableName tableName(Session session, TableNameContext name) {
    String table = name(name.table);
    // Old scripts put both parts in one pair of backticks.
    if (name.database == null && table.contains(".")) {
      return at(name, () -> TableName.parse(table));
    }
    String database = name.database == null ? session.database() : name(name.database);
    return at(name, () -> new TableName(database, table));
  }

  /** The table as it now is, or an error if there is none. */
  static Table table(Session session, TableNameContext name) {
    TableName wanted = tableName(session, name);
    if (SystemTable.named(wanted).isPresent()) {
      throw error(name, "the tables of sys can only be queried and described");
    }
    return at(
        name, () -> session.read(view -> KnownTables.require(session.catalog(), view, wanted)));
  }

  static SqlException error(ParserRuleContext place, String cause) {
    return SqlText.errorAt(place.getStart(), cause);
  }

  /** Does some work, and blames its failure on a place in the statement. */
  static <T> T at(ParserRuleContext place, Supplier<T> work) {
    try {
      return work.get();
    } catch (SqlException placed) {
      throw placed;
    } catch (LogshelfException failure) {
      throw error(place, String.valueOf(failure.getMessage()));
    }
  }
}
