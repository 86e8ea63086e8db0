package io.logshelf.cli.inspect;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.output.ResultColumn;
import io.logshelf.cli.output.ResultOutput;
import io.logshelf.cli.output.ResultWriter;
import io.logshelf.cli.output.TextWidth;
import io.logshelf.cli.query.KnownTables;
import io.logshelf.cli.query.QueryEngine;
import io.logshelf.cli.query.QueryRows;
import io.logshelf.cli.query.QuerySettings;
import io.logshelf.cli.syntax.SqlText;
import io.logshelf.cli.terminal.Colours;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Each host's events on each of the last days that have any, so that a silent host stands out. */
public final class HeatMap {
  private static final String SHADES = "░▒▓█";
  private static final String NO_HOST = "(no host)";
  private static final int MAX_HOST_WIDTH = 40;
  private static final int CELL_WIDTH = 3;

  /** What a line needs besides its cells: a usual host's name, its total and its remark. */
  private static final int MARGIN = 50;

  private final List<LocalDate> days = new ArrayList<>();
  private final Map<@Nullable String, long[]> hosts =
      new TreeMap<>(Comparator.nullsLast(Comparator.<String>naturalOrder()));

  /** Asks the table, which answers from the catalog if it is partitioned by day and host. */
  public HeatMap(QueryEngine engine, Table table, int maxDays, Instant now) {
    String day = dayOf(table);
    String from = " FROM " + KnownTables.inQuery(table) + " WHERE " + day;
    // A sender with a wrong clock must not move the map into the future. Zones reach a day ahead.
    LocalDate latest = LocalDate.ofInstant(now, ZoneOffset.UTC).plusDays(1);
    String known = "SELECT DISTINCT " + day + from + " <= DATE '" + latest + "' ORDER BY 1";
    TreeSet<LocalDate> stored = new TreeSet<>();
    try (QueryRows rows =
        engine.rows(SqlText.of(known), QuerySettings.DEFAULT, List.of(Simple.DATE))) {
      while (rows.next()) {
        stored.add(date(rows.value(0)));
      }
    }
    if (stored.isEmpty()) {
      return;
    }
    LocalDate first = Objects.requireNonNull(stored.ceiling(stored.last().minusDays(maxDays - 1L)));
    days.addAll(first.datesUntil(stored.last().plusDays(1)).toList());
    String counts =
        "SELECT host, "
            + day
            + ", count(*)"
            + from
            + " BETWEEN DATE '"
            + first
            + "' AND DATE '"
            + stored.last()
            + "' GROUP BY host, "
            + day;
    try (QueryRows rows =
        engine.rows(
            SqlText.of(counts),
            QuerySettings.DEFAULT,
            List.of(Simple.STRING, Simple.DATE, Simple.BIGINT))) {
      while (rows.next()) {
        long[] cells = hosts.computeIfAbsent((String) rows.value(0), host -> new long[days.size()]);
        cells[(int) ChronoUnit.DAYS.between(first, date(rows.value(1)))] =
            (Long) Objects.requireNonNull(rows.value(2));
      }
    }
  }

  /** How many days fit. */
  public static int room(int screenWidth) {
    return Math.max(7, (screenWidth - MARGIN) / CELL_WIDTH);
  }

  public boolean isEmpty() {
    return hosts.isEmpty();
  }

  /** A row for every host and day, silent ones included. */
  public void print(ResultOutput output) {
    try (ResultWriter writer =
        output.open(
            List.of(
                ResultColumn.text("host"),
                ResultColumn.text("day"),
                ResultColumn.number("row_count")))) {
      hosts.forEach(
          (host, cells) -> {
            for (int i = 0; i < cells.length; i++) {
              writer.values(host, days.get(i), cells[i]);
            }
          });
    }
  }

  /** The silent hosts come last, where they stay on the screen. */
  public String draw(Colours colours) {
    int width =
        Math.min(
            MAX_HOST_WIDTH,
            hosts.keySet().stream().mapToInt(host -> TextWidth.of(name(host))).max().orElse(0));
    StringBuilder heard =
        new StringBuilder(colours.dim(" ".repeat(width + 1) + months())).append('\n');
    heard
        .append(
            colours.dim(
                " ".repeat(width)
                    + days.stream()
                        .map(day -> TextWidth.alignRight("" + day.getDayOfMonth(), CELL_WIDTH))
                        .collect(Collectors.joining())))
        .append('\n');
    StringBuilder silent = new StringBuilder();
    int totalWidth =
        Quantities.count(
                    hosts.values().stream()
                        .mapToLong(cells -> Arrays.stream(cells).sum())
                        .max()
                        .orElse(0))
                .length()
            + 2;
    hosts.forEach(
        (host, cells) -> {
          int last = cells.length - 1;
          while (cells[last] == 0) {
            last--;
          }
          String name = TextWidth.alignLeft(name(host), width);
          String rest =
              shades(cells, colours)
                  + TextWidth.alignRight(Quantities.count(Arrays.stream(cells).sum()), totalWidth);
          if (last == cells.length - 1 || host == null) {
            heard.append(name).append(rest).append('\n');
          } else {
            silent
                .append(colours.red(name))
                .append(rest)
                .append(colours.red("  silent after " + days.get(last)))
                .append('\n');
          }
        });
    return heard
        .append(silent)
        .append(
            colours.dim(
                "\n"
                    + SHADES
                    + " events as a share of the host's busiest day, and their total; · none"))
        .append('\n')
        .toString();
  }

  private static String shades(long[] cells, Colours colours) {
    long peak = Arrays.stream(cells).max().orElse(1);
    StringBuilder text = new StringBuilder();
    for (long count : cells) {
      int shade = (int) ((count * SHADES.length() - 1) / peak);
      text.append(
          count == 0
              ? colours.red("  ·")
              : " " + colours.green(String.valueOf(SHADES.charAt(shade)).repeat(2)));
    }
    return text.toString();
  }

  /** Each month's name above its first day, where the one before leaves room. */
  private String months() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < days.size(); i++) {
      if (i == 0 || days.get(i).getDayOfMonth() == 1) {
        int start = i * CELL_WIDTH;
        text.setLength(text.length() < start ? text.length() : 0);
        text.append(" ".repeat(start - text.length()))
            .append(days.get(i).toString(), 0, "2026-11".length());
      }
    }
    return text.toString();
  }

  private static String name(@Nullable String host) {
    return host == null ? NO_HOST : TerminalText.escape(host);
  }

  private static LocalDate date(@Nullable Object days) {
    return LocalDate.ofEpochDay((Long) Objects.requireNonNull(days));
  }

  private static String dayOf(Table table) {
    List<String> partitioned = table.partitionColumns().stream().map(Column::name).toList();
    boolean hasHost = partitioned.contains("host") || table.column("host").isPresent();
    if (hasHost && partitioned.containsAll(List.of("year", "month", "day"))) {
      return "to_date(concat(year, '-', month, '-', day))";
    }
    if (hasHost && (partitioned.contains("dt") || table.column(Table.TIME_COLUMN).isPresent())) {
      return partitioned.contains("dt") ? "to_date(dt)" : "to_date(ts)";
    }
    throw new LogshelfException(
        "A heat map needs a column host, and a day: year, month and day, or dt, or ts. Table "
            + table.name()
            + " lacks them");
  }
}
