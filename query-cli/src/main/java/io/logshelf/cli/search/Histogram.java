package io.logshelf.cli.search;

import io.logshelf.catalog.text.Durations;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.terminal.Colours;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.SortedMap;

/** How many events there are over time, as bars. */
final class Histogram {
  private static final long DAY = 86_400;

  /** The seconds that a bar may stand for, until days are simply doubled. */
  private static final long[] STEPS = {
    1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, DAY
  };

  private static final String BLOCKS = " ▁▂▃▄▅▆▇█";
  private static final int HEIGHT = 5;
  private static final int MAX_BARS = 120;
  private static final int MAX_BAR_WIDTH = 4;
  private static final int MARGIN = 14;

  private final long stepSeconds;
  private final long firstSecond;
  private final long[] bars;
  private final int barWidth;

  /**
   * Bars from one second to another.
   *
   * @param counts by the second at which each of their periods starts
   * @param periodSeconds the length of those periods
   */
  Histogram(SortedMap<Long, Long> counts, long periodSeconds, long from, long to, int screenWidth) {
    int room = room(screenWidth);
    long step = periodSeconds;
    for (int i = 0; Math.floorDiv(to, step) - Math.floorDiv(from, step) >= room; i++) {
      step = i < STEPS.length ? Math.max(step, STEPS[i]) : step * 2;
    }
    stepSeconds = step;
    firstSecond = Math.floorDiv(from, step) * step;
    bars = new long[(int) ((to - firstSecond) / step) + 1];
    counts
        .subMap(firstSecond, to + 1)
        .forEach((second, count) -> bars[(int) ((second - firstSecond) / stepSeconds)] += count);
    barWidth = Math.min(MAX_BAR_WIDTH, room / bars.length);
  }

  /** How many bars fit. */
  static int room(int screenWidth) {
    return Math.max(10, Math.min(MAX_BARS, screenWidth - MARGIN));
  }

  String draw(Colours colours) {
    long peak = Math.max(1, Arrays.stream(bars).max().orElse(0));
    String top = Quantities.count(peak);
    String indent = " ".repeat(top.length());
    StringBuilder text = new StringBuilder();
    int steps = BLOCKS.length() - 1;
    for (int row = HEIGHT - 1; row >= 0; row--) {
      StringBuilder line = new StringBuilder();
      for (long count : bars) {
        // Rounded up, so that a single event shows beside a million.
        long height = (count * HEIGHT * steps + peak - 1) / peak - (long) row * steps;
        line.append(
            String.valueOf(BLOCKS.charAt((int) Math.max(0, Math.min(steps, height))))
                .repeat(barWidth));
      }
      text.append(colours.dim(row == HEIGHT - 1 ? top + " ┤" : indent + " │"))
          .append(colours.green(line.toString().stripTrailing()))
          .append('\n');
    }
    return text
        + colours.dim(indent + " └" + "─".repeat(bars.length * barWidth))
        + "\n"
        + colours.dim(indent + "  " + axis())
        + "\n";
  }

  private String axis() {
    String start = label(firstSecond);
    String middle = " " + Durations.format(Duration.ofSeconds(stepSeconds)) + " a bar, UTC ";
    String end = label(firstSecond + bars.length * stepSeconds);
    int gap = Math.max(2, bars.length * barWidth - start.length() - middle.length() - end.length());
    return start + " ".repeat(gap / 2) + middle + " ".repeat(gap - gap / 2) + end;
  }

  private String label(long second) {
    String time = Moments.format(Instant.ofEpochSecond(second));
    int dropped =
        stepSeconds >= DAY ? " 00:00:00".length() : stepSeconds >= 60 ? ":00".length() : 0;
    return time.substring(0, time.length() - dropped);
  }
}
