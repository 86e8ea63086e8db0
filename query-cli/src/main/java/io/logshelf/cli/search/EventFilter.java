package io.logshelf.cli.search;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.syntax.StringLiterals;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which events a user wants: as a test for live events, and as a condition for stored ones. */
public final class EventFilter {
  static final String TIME = Table.TIME_COLUMN;
  static final String HOST = "host";
  static final String LEVEL = "level";
  static final String MESSAGE = "message";

  private final String text;
  private final @Nullable Instant since;
  private final @Nullable Instant until;
  private final List<String> hosts;
  private final Set<String> levels = new TreeSet<>();
  private final @Nullable Pattern textPattern;
  private final @Nullable Pattern hostPattern;

  /**
   * A filter of which each part may be left out.
   *
   * @param text found anywhere in the message, in any letter case
   * @param since inclusive, while {@code until} is exclusive
   * @param hosts globs
   */
  public EventFilter(
      String text,
      @Nullable Instant since,
      @Nullable Instant until,
      List<String> hosts,
      List<String> levels) {
    if (since != null && until != null && !since.isBefore(until)) {
      throw new LogshelfException(
          "--since "
              + Moments.format(since)
              + " is not before --until "
              + Moments.format(until)
              + ", so no event can match");
    }
    this.text = text;
    this.since = since;
    this.until = until;
    this.hosts = List.copyOf(hosts);
    for (String level : levels) {
      this.levels.addAll(Level.spellings(level));
    }
    int flags = Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
    this.textPattern = text.isEmpty() ? null : Pattern.compile(text, flags);
    this.hostPattern = hosts.isEmpty() ? null : globs(hosts);
  }

  public boolean matches(
      Instant time, @Nullable String host, @Nullable String level, @Nullable String message) {
    return (since == null || !time.isBefore(since))
        && (until == null || time.isBefore(until))
        && (hostPattern == null || (host != null && hostPattern.matcher(host).matches()))
        && (levels.isEmpty() || (level != null && levels.contains(level.toLowerCase(Locale.ROOT))))
        && (textPattern == null || (message != null && textPattern.matcher(message).find()));
  }

  public Optional<Instant> since() {
    return Optional.ofNullable(since);
  }

  public Optional<Instant> until() {
    return Optional.ofNullable(until);
  }

  /** What finds the text, if there is any. */
  Optional<Pattern> textPattern() {
    return Optional.ofNullable(textPattern);
  }

  /** The columns that a table must have for this filter. */
  List<String> neededColumns() {
    List<String> columns = new ArrayList<>(List.of(TIME));
    if (!hosts.isEmpty()) {
      columns.add(HOST);
    }
    if (!levels.isEmpty()) {
      columns.add(LEVEL);
    }
    return columns;
  }

  /** The filter in HiveQL, looking for the text in any of the given expressions. */
  String condition(List<String> searched) {
    StringJoiner all = new StringJoiner(" AND ").setEmptyValue("true");
    if (since != null) {
      all.add(TIME + " >= " + literal(since));
    }
    if (until != null) {
      all.add(TIME + " < " + literal(until));
    }
    if (hostPattern != null) {
      boolean plain =
          hosts.stream()
              .noneMatch(host -> host.contains("*") || host.contains("?") || host.contains("["));
      all.add(
          HOST
              + (plain
                  ? " IN " + list(hosts)
                  : " RLIKE " + StringLiterals.quote(hostPattern.pattern())));
    }
    if (!levels.isEmpty()) {
      all.add("lower(" + LEVEL + ") IN " + list(levels));
    }
    if (!text.isEmpty()) {
      StringJoiner any = new StringJoiner(" OR ", "(", ")").setEmptyValue("false");
      for (String expression : searched) {
        any.add("contains(lower(" + expression + "), lower(" + StringLiterals.quote(text) + "))");
      }
      all.add(any.toString());
    }
    return all.toString();
  }

  static String literal(Instant time) {
    return "TIMESTAMP '" + Moments.format(time) + "'";
  }

  private static String list(Collection<String> values) {
    return values.stream().map(StringLiterals::quote).collect(Collectors.joining(", ", "(", ")"));
  }

  private static Pattern globs(List<String> globs) {
    StringJoiner any = new StringJoiner("|", "^(?:", ")$");
    for (String glob : globs) {
      any.add(
          Globs.PIECE
              .matcher(glob)
              .replaceAll(
                  piece ->
                      Matcher.quoteReplacement(
                          switch (piece.group()) {
                            case "*" -> "(?s:.*)";
                            case "?" -> "(?s:.)";
                            default ->
                                piece.group().length() > 1
                                    ? piece.group().replace("[!", "[^")
                                    : "\\" + piece.group();
                          })));
    }
    try {
      return Pattern.compile(any.toString());
    } catch (PatternSyntaxException e) {
      throw new LogshelfException(
          "--host has a range that runs backwards; write one such as [0-9]", e);
    }
  }

  /** A class of its own, so that only a search by host pays for compiling this. */
  private static final class Globs {
    static final Pattern PIECE = Pattern.compile("\\[!?[\\p{Alnum}_.-]+]|\\p{Punct}");
  }
}
