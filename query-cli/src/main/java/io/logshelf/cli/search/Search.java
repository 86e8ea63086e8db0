package io.logshelf.cli.search;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.output.ResultOutput;
import io.logshelf.cli.query.KnownTables;
import io.logshelf.cli.query.QueryEngine;
import io.logshelf.cli.query.QueryRows;
import io.logshelf.cli.query.QuerySettings;
import io.logshelf.cli.syntax.SqlText;
import io.logshelf.cli.syntax.StringLiterals;
import io.logshelf.cli.terminal.Terminal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds a table's events that pass a filter, by writing the queries that a user would. */
public final class Search {
  private static final long MINUTE = 60;
  private static final List<String> USUAL =
      List.of(EventFilter.TIME, EventFilter.HOST, EventFilter.LEVEL, EventFilter.MESSAGE);

  private final QueryEngine engine;
  private final Terminal terminal;
  private final EventFilter filter;
  private final List<Column> shown = new ArrayList<>();
  private final String matching;

  /** Where the text is looked for, which is also what is printed. */
  public enum Fields {
    MESSAGE,
    ALL
  }

  /** The matches by the period that they fall in. Those without a time are only in the total. */
  private record Counts(TreeMap<Long, Long> byStart, long periodSeconds, long total) {}

  public Search(
      QueryEngine engine, Terminal terminal, Table table, EventFilter filter, Fields fields) {
    this.engine = engine;
    this.terminal = terminal;
    this.filter = filter;
    Map<String, Column> columns = new LinkedHashMap<>();
    table.columns().forEach(column -> columns.put(column.name(), column));
    table.partitionColumns().forEach(column -> columns.put(column.name(), column));
    for (String needed : filter.neededColumns()) {
      Column column = columns.get(needed);
      if (column == null
          || (needed.equals(EventFilter.TIME) && column.type() != Simple.TIMESTAMP)) {
        String type = needed.equals(EventFilter.TIME) ? "TIMESTAMP " : "";
        throw new LogshelfException(
            "Table "
                + table.name()
                + " has no "
                + type
                + "column "
                + needed
                + " to search by; use 'logshelf sql'");
      }
    }
    USUAL.stream().filter(columns::containsKey).forEach(name -> shown.add(columns.get(name)));
    boolean all = fields == Fields.ALL || !columns.containsKey(EventFilter.MESSAGE);
    List<String> searched = new ArrayList<>(all ? List.of() : List.of(EventFilter.MESSAGE));
    if (all) {
      table.columns().stream().filter(column -> !USUAL.contains(column.name())).forEach(shown::add);
      shown.subList(1, shown.size()).forEach(column -> searched.add(asText(column)));
    }
    matching = " FROM " + KnownTables.inQuery(table) + " WHERE " + filter.condition(searched);
  }

  /** Prints rows, oldest first: the newest up to the limit, or all for 0. Gives the status line. */
  public String print(long limit, ResultOutput output) {
    String columns =
        shown.stream().map(column -> quoted(column.name())).collect(Collectors.joining(", "));
    Counts counts = limit == 0 ? null : count(MINUTE, "");
    String status =
        engine.print(SqlText.of(newest(columns, limit, counts)), QuerySettings.DEFAULT, output);
    return counts != null && counts.total() > limit ? cutShort(limit, counts) : status;
  }

  /** The same for a person, with a histogram of all the matches. */
  public String show(long limit) {
    Counts counts = count(MINUTE, "");
    if (counts.total() == 0) {
      boolean elsewhere = filter.textPattern().isPresent() && shown.size() <= USUAL.size();
      return "No event matches"
          + (elsewhere ? "; --all-fields looks for the text beyond the message" : "");
    }
    showEvents(limit, counts);
    if (!counts.byStart().isEmpty()) {
      terminal.print("\n" + histogram(counts).draw(terminal.colours()));
    }
    return limit > 0 && counts.total() > limit
        ? cutShort(limit, counts)
        : Quantities.count(counts.total(), "event");
  }

  private static String cutShort(long limit, Counts counts) {
    return "Showing the newest "
        + Quantities.count(limit)
        + " of "
        + Quantities.count(counts.total(), "event")
        + "; --limit 0 shows all";
  }

  private Counts count(long periodSeconds, String narrower) {
    String start =
        "unix_timestamp(" + (periodSeconds == MINUTE ? "floor_minute" : "floor_second") + "(ts))";
    String query = "SELECT " + start + ", count(*)" + matching + narrower + " GROUP BY " + start;
    TreeMap<Long, Long> byStart = new TreeMap<>();
    long total = 0;
    try (QueryRows rows =
        engine.rows(
            SqlText.of(query), QuerySettings.DEFAULT, List.of(Simple.BIGINT, Simple.BIGINT))) {
      while (rows.next()) {
        long count = (Long) Objects.requireNonNull(rows.value(1));
        total += count;
        if (rows.value(0) instanceof Long second) {
          byStart.put(second, count);
        }
      }
    }
    return new Counts(byStart, periodSeconds, total);
  }

  /** The counts tell where the newest events begin, so that older files are not read again. */
  private String newest(String columns, long limit, @Nullable Counts counts) {
    String query = "SELECT " + columns + matching;
    if (limit == 0 || counts == null || counts.total() <= limit) {
      return query + " ORDER BY ts NULLS FIRST";
    }
    long newer = 0;
    for (Map.Entry<Long, Long> period : counts.byStart().descendingMap().entrySet()) {
      newer += period.getValue();
      if (newer >= limit) {
        query += from(period.getKey());
        break;
      }
    }
    return "SELECT * FROM ("
        + query
        + " ORDER BY ts DESC NULLS LAST LIMIT "
        + limit
        + ") newest ORDER BY ts NULLS FIRST";
  }

  private static String from(long second) {
    return " AND ts >= make_timestamp(" + second + "L * 1000000)";
  }

  private Histogram histogram(Counts byMinute) {
    int width = terminal.screen().width();
    long first = byMinute.byStart().firstKey();
    long last = byMinute.byStart().lastKey() + MINUTE - 1;
    // With --since, the quiet before the first match and after the last one is worth seeing.
    long from = filter.since().map(Instant::getEpochSecond).orElse(first);
    long to = last;
    if (filter.since().isPresent()) {
      to =
          filter
              .until()
              .map(until -> until.minusNanos(1).getEpochSecond())
              .orElse(Math.max(last, terminal.clock().instant().getEpochSecond()));
    }
    boolean finer = to - from < MINUTE * Histogram.room(width) / 2;
    Counts counts = finer ? count(1, from(first)) : byMinute;
    return new Histogram(counts.byStart(), counts.periodSeconds(), from, to, width);
  }

  private void showEvents(long limit, Counts counts) {
    StringJoiner message =
        new StringJoiner(", ", "concat_ws('  ', ", ")").add(usual(EventFilter.MESSAGE));
    for (Column column : shown) {
      if (!USUAL.contains(column.name())) {
        message.add(
            "concat(" + StringLiterals.quote(column.name() + "=") + ", " + asText(column) + ")");
      }
    }
    String columns =
        "ts, " + usual(EventFilter.HOST) + ", " + usual(EventFilter.LEVEL) + ", " + message;
    List<ColumnType> types = List.of(Simple.TIMESTAMP, Simple.STRING, Simple.STRING, Simple.STRING);
    EventLines lines = new EventLines(terminal.colours(), filter);
    List<@Nullable Object[]> batch = new ArrayList<>();
    try (QueryRows rows =
        engine.rows(SqlText.of(newest(columns, limit, counts)), QuerySettings.DEFAULT, types)) {
      while (rows.next()) {
        rows.hideProgress();
        lines.makeRoomFor((String) rows.value(1));
        batch.add(
            new @Nullable Object[] {rows.value(0), rows.value(1), rows.value(2), rows.value(3)});
        if (batch.size() == 1000) {
          flush(batch, lines);
        }
      }
    }
    flush(batch, lines);
  }

  private void flush(List<@Nullable Object[]> events, EventLines lines) {
    StringBuilder text = new StringBuilder();
    for (@Nullable Object[] event : events) {
      Instant time = event[0] instanceof Long micros ? Moments.ofMicros(micros) : null;
      text.append(lines.line(time, (String) event[1], (String) event[2], (String) event[3]));
    }
    terminal.print(text);
    events.clear();
  }

  private String usual(String name) {
    return shown.stream().anyMatch(column -> column.name().equals(name)) ? name : "NULL";
  }

  private static String asText(Column column) {
    String name = quoted(column.name());
    return column.type().isNested()
            || column.type() == Simple.BINARY
            || column.type() == Simple.BOOLEAN
        ? "to_json(" + name + ")"
        : "CAST(" + name + " AS STRING)";
  }

  private static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}
