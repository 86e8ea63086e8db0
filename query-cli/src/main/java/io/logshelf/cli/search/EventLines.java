package io.logshelf.cli.search;

import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.output.TextWidth;
import io.logshelf.cli.terminal.Colours;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Events for people, one a line, with what was searched for highlighted. */
public final class EventLines {
  private static final int MAX_HOST_WIDTH = 40;
  private static final int LEVEL_WIDTH = 5;

  private final DateTimeFormatter clock =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);
  private final Colours colours;
  private final @Nullable Pattern sought;
  private int hostWidth;

  public EventLines(Colours colours, EventFilter filter) {
    this.colours = colours;
    this.sought = filter.textPattern().orElse(null);
  }

  /** The line, with its line break. The hosts' column grows to the widest so far. */
  public String line(
      @Nullable Instant time,
      @Nullable String host,
      @Nullable String level,
      @Nullable String message) {
    makeRoomFor(host);
    return colours.dim(time == null ? "-" : clock.format(time))
        + "  "
        + colours.cyan(TextWidth.alignLeft(shown(host), hostWidth))
        + "  "
        + level(shown(level))
        + "  "
        + highlighted(message == null ? "" : message)
        + "\n";
  }

  void makeRoomFor(@Nullable String host) {
    hostWidth = Math.max(hostWidth, Math.min(MAX_HOST_WIDTH, TextWidth.of(shown(host))));
  }

  private static String shown(@Nullable String value) {
    return value == null ? "-" : TerminalText.escape(value);
  }

  private String level(String level) {
    String padded = TextWidth.alignLeft(level, LEVEL_WIDTH);
    return switch (Level.of(level).orElse(Level.INFO)) {
      case FATAL, ERROR -> colours.red(padded);
      case WARN -> colours.yellow(padded);
      case INFO -> padded;
      case DEBUG, TRACE -> colours.dim(padded);
    };
  }

  private String highlighted(String message) {
    StringBuilder text = new StringBuilder();
    int end = 0;
    if (sought != null) {
      for (Matcher match = sought.matcher(message); match.find(); end = match.end()) {
        text.append(TerminalText.escape(message.substring(end, match.start())));
        text.append(colours.highlight(TerminalText.escape(match.group())));
      }
    }
    return text.append(TerminalText.escape(message.substring(end))).toString();
  }
}
