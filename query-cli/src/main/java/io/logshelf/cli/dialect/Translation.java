package io.logshelf.cli.dialect;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.syntax.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** One of Hive's queries in DuckDB's SQL, with the same meaning. */
public final class Translation {
  private final Block block;
  private final Token start;
  private final List<Scan> scans;
  private final @Nullable Token unlimitedOrder;
  private final @Nullable Token firstJoin;

  Translation(
      Block block,
      Token start,
      List<Scan> scans,
      @Nullable Token unlimitedOrder,
      @Nullable Token firstJoin) {
    this.block = block;
    this.start = start;
    this.scans = scans;
    this.unlimitedOrder = unlimitedOrder;
    this.firstJoin = firstJoin;
  }

  /**
   * Translates SELECT, WITH or VALUES.
   *
   * @throws LogshelfException naming the place, if it is wrong or cannot have Hive's meaning
   */
  public static Translation of(SqlText query, QueryEnvironment environment) {
    return new QueryTranslator(environment).translateWhole(QueryParser.parse(query));
  }

  /** The same query, with its columns converted as INSERT converts them. */
  public Translation convertedTo(List<ColumnType> types) {
    if (types.size() != block.columns().size()) {
      throw error(
          "the query gives "
              + Quantities.count(block.columns().size(), "column")
              + ", but "
              + types.size()
              + " are needed");
    }
    List<SqlType> targets = new ArrayList<>();
    for (ColumnType type : types) {
      targets.add(SqlType.of(type));
    }
    try {
      return new Translation(block.convertedTo(targets), start, scans, unlimitedOrder, firstJoin);
    } catch (Refusal refusal) {
      throw refusal.at(start);
    }
  }

  /** As {@link #convertedTo}, but an overflow names the column that the value was meant for. */
  public Translation storedIn(List<Column> columns) {
    Block converted = convertedTo(columns.stream().map(Column::type).toList()).block;
    List<Output> sources = block.seenAs("q");
    List<Output> checked = new ArrayList<>();
    for (Output column : converted.columns()) {
      int i = checked.size();
      checked.add(
          column.with(
              Casts.namingOverflow(sources.get(i).value(), column.value(), columns.get(i))));
    }
    return new Translation(block.select(checked), start, scans, unlimitedOrder, firstJoin);
  }

  public String sql() {
    return block.sql();
  }

  /** Named as Hive names them. A bare NULL and an interval are STRINGs. */
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    for (Output column : block.columns()) {
      columns.add(Column.of(column.nameAt(columns.size()), column.value().column()));
    }
    return columns;
  }

  /** What heads a column in a printed result: for an expression, its text. */
  public String label(int column) {
    return block.columns().get(column).label();
  }

  public List<Scan> scans() {
    return scans;
  }

  /** The query's ORDER BY, if it has no LIMIT. */
  public Optional<Token> unlimitedOrder() {
    return Optional.ofNullable(unlimitedOrder);
  }

  public Optional<Token> firstJoin() {
    return Optional.ofNullable(firstJoin);
  }

  /** An error about the query as a whole. */
  public LogshelfException error(String cause) {
    return SqlText.errorAt(start, cause);
  }
}
