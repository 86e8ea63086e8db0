package io.logshelf.cli.statement;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.CommitRejectedException;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.syntax.HiveLexer;
import io.logshelf.cli.syntax.HiveParser.InsertClauseContext;
import io.logshelf.cli.syntax.HiveParser.InsertContext;
import io.logshelf.cli.syntax.HiveParser.NamesContext;
import io.logshelf.cli.syntax.SqlText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;

/** INSERT, also with several targets after one FROM. All of them change in one commit. */
final class Insert {
  /** The words that end a select list, which is where a shared FROM clause belongs. */
  private static final Set<String> AFTER_SELECT_LIST =
      Set.of(
          "lateral",
          "where",
          "group",
          "having",
          "window",
          "qualify",
          "order",
          "sort",
          "cluster",
          "distribute",
          "limit");

  private record Branch(InsertClauseContext clause, Target target, SqlText query) {}

  private final Session session;
  private final List<Branch> branches = new ArrayList<>();

  Insert(Session session, SqlText sql, InsertContext statement) {
    this.session = session;
    SqlText shared =
        statement.sharedSource() == null
            ? sql.slice(0, 0)
            : Clauses.tokens(sql, statement.sharedSource());
    for (InsertClauseContext clause : statement.insertClause()) {
      if (shared.tokens().isEmpty() && !branches.isEmpty()) {
        throw Clauses.error(clause, "is a semicolon missing before this INSERT?");
      }
      Branch branch =
          new Branch(clause, target(clause), joined(shared, Clauses.tokens(sql, clause.query())));
      checkWidth(branch);
      branches.forEach(earlier -> checkApart(earlier, branch));
      branches.add(branch);
    }
  }

  void run() {
    Map<Branch, PendingWrite> writes = new LinkedHashMap<>();
    try {
      for (Branch branch : branches) {
        if (!session.read(view -> isSkipped(view, branch))) {
          PendingWrite write = new PendingWrite(session, branch.target(), mode(branch));
          writes.put(branch, write);
          write.addQuery(branch.query());
        }
      }
      String tables =
          writes.keySet().stream()
              .map(branch -> branch.target().table().name().toString())
              .distinct()
              .collect(Collectors.joining(", "));
      PendingWrite.commit(
          session,
          "INSERT into " + tables,
          List.copyOf(writes.values()),
          transaction -> writes.keySet().forEach(branch -> checkStillWanted(transaction, branch)));
    } finally {
      writes.values().forEach(PendingWrite::close);
    }
    for (Branch branch : branches) {
      PendingWrite write = writes.get(branch);
      session.status(
          write == null
              ? "Left " + branch.target() + " as it is, because it exists"
              : verb(branch) + " " + branch.target() + ": " + write.summary());
    }
  }

  List<String> explain() {
    List<String> lines = new ArrayList<>();
    for (Branch branch : branches) {
      lines.add((overwrites(branch) ? "Overwrites " : "Inserts into ") + branch.target());
      lines.addAll(session.engine().explain(branch.query(), session.querySettings()));
    }
    return lines;
  }

  private Target target(InsertClauseContext clause) {
    Table table = Clauses.table(session, clause.tableName());
    PartitionSpec spec = PartitionSpec.of(table, clause.partition());
    if (clause.before != null && clause.after != null) {
      throw Clauses.error(clause.after, "the columns are listed twice");
    }
    NamesContext names = clause.before == null ? clause.after : clause.before;
    Target target = names == null ? Target.inOrder(spec) : Target.listed(spec, names);
    if (names == null && clause.partition() != null) {
      spec.checkDynamicOrder(clause.partition());
    }
    if (clause.ifNotExists() != null && target.isDynamic()) {
      throw Clauses.error(clause.ifNotExists(), "IF NOT EXISTS needs a static partition");
    }
    target.checkAllowed(session.settings());
    return target;
  }

  private void checkWidth(Branch branch) {
    List<Column> wanted = branch.target().given();
    int given = session.engine().describe(branch.query(), session.querySettings()).size();
    if (given != wanted.size()) {
      throw Clauses.error(
          branch.clause().query(),
          "this gives %s, but %s takes %d: %s"
              .formatted(
                  Quantities.count(given, "column"),
                  branch.target(),
                  wanted.size(),
                  Columns.names(wanted)));
    }
  }

  /** Which of two branches wins a partition that one of them overwrites would be a guess. */
  private static void checkApart(Branch earlier, Branch later) {
    PartitionKey one = earlier.target().spec().fixed();
    PartitionKey other = later.target().spec().fixed();
    int depth = Math.min(one.depth(), other.depth());
    if (earlier.target().table().id().equals(later.target().table().id())
        && one.prefix(depth).equals(other.prefix(depth))
        && (overwrites(earlier) || overwrites(later))) {
      throw Clauses.error(
          later.clause(), "an earlier INSERT of this statement also writes " + later.target());
    }
  }

  private static boolean isSkipped(CatalogView view, Branch branch) {
    PartitionSpec spec = branch.target().spec();
    return branch.clause().ifNotExists() != null
        && view.partition(spec.table(), spec.fixed()).isPresent();
  }

  private static void checkStillWanted(CatalogView view, Branch branch) {
    if (isSkipped(view, branch)) {
      throw new CommitRejectedException(
          "Another process has just created %s, so nothing was written".formatted(branch.target()));
    }
  }

  private static PendingWrite.Mode mode(Branch branch) {
    if (!overwrites(branch)) {
      return PendingWrite.Mode.APPEND;
    }
    String table = branch.target().table().name().table();
    return branch.query().tokens().stream().anyMatch(token -> SqlText.name(token).equals(table))
        ? PendingWrite.Mode.REWRITE
        : PendingWrite.Mode.OVERWRITE;
  }

  private static boolean overwrites(Branch branch) {
    return branch.clause().OVERWRITE() != null;
  }

  private static String verb(Branch branch) {
    return overwrites(branch) ? "Overwrote" : "Inserted into";
  }

  /** A branch's whole query: the shared WITH, its select list, the shared FROM, and its rest. */
  private static SqlText joined(SqlText shared, SqlText own) {
    int from = firstOutsideParentheses(shared, Set.of("from"));
    int listEnd = firstOutsideParentheses(own, AFTER_SELECT_LIST);
    List<Token> tokens = new ArrayList<>(shared.tokens().subList(0, from));
    tokens.addAll(own.tokens().subList(0, listEnd));
    tokens.addAll(shared.tokens().subList(from, shared.tokens().size()));
    tokens.addAll(own.tokens().subList(listEnd, own.tokens().size()));
    return new SqlText(tokens);
  }

  private static int firstOutsideParentheses(SqlText sql, Set<String> words) {
    int depth = 0;
    int previous = Token.INVALID_TYPE;
    for (int i = 0; i < sql.tokens().size(); i++) {
      Token token = sql.tokens().get(i);
      depth += token.getType() == HiveLexer.OPEN ? 1 : 0;
      depth -= token.getType() == HiveLexer.CLOSE ? 1 : 0;
      boolean isName =
          previous == HiveLexer.DOT
              || previous == HiveLexer.COMMA
              || sql.isWord(i - 1, "select")
              || sql.isWord(i - 1, "as");
      if (depth == 0
          && !isName
          && token.getType() == HiveLexer.WORD
          && words.contains(SqlText.name(token))) {
        return i;
      }
      previous = token.getType();
    }
    return sql.tokens().size();
  }
}
