package io.logshelf.cli.statement;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.script.Script;
import io.logshelf.cli.script.Setting;
import io.logshelf.cli.syntax.HiveLexer;
import io.logshelf.cli.syntax.SqlException;
import io.logshelf.cli.syntax.SqlText;
import io.logshelf.cli.terminal.Failures;
import io.logshelf.cli.terminal.OutputClosedException;
import java.util.List;
import java.util.Locale;

/** Runs scripts in a session, statement by statement, and reports each failure with its place. */
public final class ScriptRunner {
  /** What Hive takes after EXPLAIN. All give the same answer here. */
  private static final List<String> EXPLAIN_STYLES =
      List.of("extended", "formatted", "dependency", "logical", "cbo", "vectorization", "detail");

  private final Session session;
  private boolean exited;

  public ScriptRunner(Session session) {
    this.session = session;
  }

  /** Whether a script has said {@code exit} or {@code quit}, after which nothing more is run. */
  public boolean hasExited() {
    return exited;
  }

  /**
   * Runs a script up to its first failure, or through all of them if the session ignores errors.
   *
   * @param origin the script's file, for errors; empty if it has none
   * @return whether every statement succeeded
   */
  public boolean run(String script, String origin) {
    boolean succeeded = true;
    for (Script.Statement statement : Script.of(script).statements()) {
      if (exited || !(succeeded || session.settings().isOn(Setting.IGNORE_ERRORS))) {
        break;
      }
      try {
        execute(statement);
      } catch (OutputClosedException nobodyReads) {
        throw nobodyReads;
      } catch (RuntimeException failure) {
        String message = (origin.isEmpty() ? "" : origin + ", ") + placed(failure, statement);
        Failures.report(session.terminal(), new LogshelfException(message, failure));
        succeeded = false;
      }
    }
    return succeeded;
  }

  private void execute(Script.Statement statement) {
    session.beginStatement();
    String text = session.settings().substitute(statement.text());
    SqlText sql = SqlText.of(text, statement.line(), statement.indent());
    if (sql.tokens().isEmpty()) {
      return;
    }
    String first = sql.tokens().get(0).getText().toLowerCase(Locale.ROOT);
    String rest = text.strip().substring(first.length()).strip();
    switch (rest.isEmpty() && first.equals("quit") ? "exit" : first) {
      case "exit" -> exited = true;
      case "set" -> new SetCommand(session).set(rest);
      case "reset" -> new SetCommand(session).reset(rest);
      case "dfs" -> new DfsCommand(session).run(rest);
      case "explain" -> explain(sql);
      default -> execute(sql);
    }
  }

  // A query goes straight to the engine, without loading the parser.
  private void execute(SqlText sql) {
    sql.requireWellFormed();
    if (isQuery(sql)) {
      session.status(session.engine().print(sql, session.querySettings(), session.output()));
    } else {
      Statements.execute(session, sql);
    }
  }

  private void explain(SqlText sql) {
    sql.requireWellFormed();
    int start = 1;
    while (start < sql.tokens().size()
        && EXPLAIN_STYLES.contains(SqlText.name(sql.tokens().get(start)))) {
      start++;
    }
    if (start == sql.tokens().size()) {
      throw new LogshelfException("EXPLAIN needs a statement to explain");
    }
    SqlText explained = sql.slice(start, sql.tokens().size());
    session.printText(
        "plan",
        isQuery(explained)
            ? session.engine().explain(explained, session.querySettings())
            : Statements.explain(session, explained));
  }

  private static boolean isQuery(SqlText sql) {
    if (sql.isWord(0, "with") || sql.isWord(0, "from")) {
      return sql.tokens().stream().noneMatch(token -> SqlText.isWord(token, "insert"));
    }
    return sql.isWord(0, "select")
        || sql.isWord(0, "values")
        || sql.tokens().get(0).getType() == HiveLexer.OPEN;
  }

  /** The failure's message, with the statement's first line unless it shows that already. */
  private static String placed(RuntimeException failure, Script.Statement statement) {
    String cause = Failures.describe(failure);
    String start = TerminalText.excerpt(statement.text().lines().findFirst().orElse("").strip());
    if (!(failure instanceof SqlException placed)) {
      return "line %d: %s\n  %s".formatted(statement.line(), cause, start);
    }
    return placed.line() == statement.line()
        ? cause
        : "%s\nin the statement that starts on line %d: %s"
            .formatted(cause, statement.line(), start);
  }
}
