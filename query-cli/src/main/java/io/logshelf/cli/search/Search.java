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
  private static final int ALIGNED_EVENTS = 1000;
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

  private record Event(
      @Nullable Instant time,
      @Nullable String host,
      @Nullable String level,
      @Nullable String message) {}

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
        shown.stream()
            .map(column -> StringLiterals.quoteName(column.name()))
            .collect(Collectors.joining(", "));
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
    Counts ofShown = showEvents(limit, counts);
    if (!counts.byStart().isEmpty()) {
      terminal.print("\n" + histogram(counts, ofShown).draw(terminal.colours()));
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

  /** The counts tell when the newest events are, so that other times' files are not read again. */
  private String newest(String columns, long limit, @Nullable Counts counts) {
    String query = "SELECT " + columns + matching;
    if (counts == null) {
      return query + " ORDER BY ts NULLS FIRST";
    }
    long wanted = limit == 0 ? counts.total() : Math.min(limit, counts.total());
    long newer = 0;
    for (Map.Entry<Long, Long> minute : counts.byStart().descendingMap().entrySet()) {
      newer += minute.getValue();
      if (newer >= wanted) {
        query += between(minute.getKey(), counts.byStart().lastKey() + MINUTE);
        break;
      }
    }
    if (wanted < counts.total()) {
      query =
          "SELECT * FROM (" + query + " ORDER BY ts DESC NULLS LAST LIMIT " + limit + ") newest";
    }
    return query + " ORDER BY ts NULLS FIRST";
  }

  private static String between(long fromSecond, long untilSecond) {
    return " AND ts >= make_timestamp("
        + fromSecond
        + "L * 1000000) AND ts < make_timestamp("
        + untilSecond
        + "L * 1000000)";
  }

  private Histogram histogram(Counts byMinute, Counts ofShown) {
    int width = terminal.screen().width();
    long first = byMinute.byStart().firstKey();
    long last = byMinute.byStart().lastKey() + MINUTE - 1;
    // With --since, the quiet before the first match and after the last one is worth seeing.
    long from = filter.since().map(Instant::getEpochSecond).orElse(first);
    long to = last;
    if (filter.since().isPresent()) {
      long now = terminal.clock().instant().getEpochSecond();
      to =
          filter
              .until()
              .map(until -> until.minusNanos(1).getEpochSecond())
              .orElse(Math.max(last, now));
    }
    Counts counts = byMinute;
    if (to - from < MINUTE * Histogram.room(width) / 2) {
      counts = ofShown.total() >= byMinute.total() ? ofShown : count(1, between(first, last + 1));
    }
    return new Histogram(counts.byStart(), counts.periodSeconds(), from, Math.max(from, to), width);
  }

  /** Prints the events, and gives their counts by the second. */
  private Counts showEvents(long limit, Counts counts) {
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
    List<Event> batch = new ArrayList<>();
    TreeMap<Long, Long> bySecond = new TreeMap<>();
    long total = 0;
    try (QueryRows rows =
        engine.rows(SqlText.of(newest(columns, limit, counts)), QuerySettings.DEFAULT, types)) {
      for (; rows.next(); total++) {
        rows.hideProgress();
        Instant time = rows.value(0) instanceof Long micros ? Moments.ofMicros(micros) : null;
        if (time != null) {
          bySecond.merge(time.getEpochSecond(), 1L, Long::sum);
        }
        batch.add(
            new Event(
                time, (String) rows.value(1), (String) rows.value(2), (String) rows.value(3)));
        if (batch.size() == ALIGNED_EVENTS) {
          flush(batch, lines);
        }
      }
    }
    flush(batch, lines);
    return new Counts(bySecond, 1, total);
  }

  private void flush(List<Event> events, EventLines lines) {
    events.forEach(event -> lines.makeRoomFor(event.host()));
    StringBuilder text = new StringBuilder();
    for (Event event : events) {
      text.append(lines.line(event.time(), event.host(), event.level(), event.message()));
    }
    terminal.print(text);
    events.clear();
  }

  private String usual(String name) {
    return shown.stream().anyMatch(column -> column.name().equals(name)) ? name : "NULL";
  }

  private static String asText(Column column) {
    String name = StringLiterals.quoteName(column.name());
    return column.type().isNested()
            || column.type() == Simple.BINARY
            || column.type() == Simple.BOOLEAN
        ? "to_json(" + name + ")"
        : "CAST(" + name + " AS STRING)";
  }
}
