package io.logshelf.cli.script;

import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a script into statements at its semicolons. This comes before lexing, because variables are
 * substituted statement by statement, and SET and dfs take raw text such as {@code logs/*}.
 */
public final class Script {
  /**
   * One statement, with its comments blanked out and without its semicolon.
   *
   * @param indent how many characters of its first line come before it
   */
  public record Statement(String text, int line, int indent) {}

  private final String source;
  private final List<Statement> statements = new ArrayList<>();
  private final StringBuilder current = new StringBuilder();
  private int position;
  private int line = 1;
  private int lineStart;
  private boolean lineIsBlank = true;
  private int firstLine;
  private int indent;
  private boolean raw;
  private boolean complete;

  private Script(String source) {
    this.source = source;
  }

  public static Script of(String text) {
    Script script = new Script(text.startsWith("\uFEFF") ? text.substring(1) : text);
    script.split();
    return script;
  }

  public List<Statement> statements() {
    return List.copyOf(statements);
  }

  /** Whether nothing but space and comments follows the last semicolon. */
  public boolean isComplete() {
    return complete;
  }

  private void split() {
    while (position < source.length()) {
      char c = source.charAt(position);
      if (c == ';') {
        endStatement();
        skipTo(position + 1);
      } else if (Character.isWhitespace(c) || c == '\u00A0') {
        blankTo(position + 1);
      } else if (startsLineComment()) {
        blankTo(endOfLine());
      } else if (!raw && source.startsWith("/*", position)) {
        int close = source.indexOf("*/", position + 2);
        if (close < 0) {
          keepTo(source.length());
        } else {
          blankTo(close + 2);
        }
      } else {
        keepTo(c == '\'' || c == '"' || c == '`' ? endOfQuote(c) : position + 1);
      }
    }
    complete = current.isEmpty();
    endStatement();
  }

  private boolean startsLineComment() {
    return (lineIsBlank && source.charAt(position) == '#')
        || (source.startsWith("--", position)
            && (!raw || Character.isWhitespace(source.charAt(position - 1))));
  }

  private int endOfLine() {
    int end = position;
    while (end < source.length() && source.charAt(end) != '\n' && source.charAt(end) != '\r') {
      end++;
    }
    return end;
  }

  /** In raw text, a quote that its line does not close is an apostrophe. */
  private int endOfQuote(char quote) {
    int limit = raw ? endOfLine() : source.length();
    int end = position + 1;
    while (end < limit && source.charAt(end) != quote) {
      end += source.charAt(end) == '\\' && quote != '`' ? 2 : 1;
    }
    if (end < limit) {
      return end + 1;
    }
    return raw ? position + 1 : limit;
  }

  private void keepTo(int end) {
    if (current.isEmpty()) {
      firstLine = line;
      indent = position - lineStart;
      raw = startsCommand("set ") || startsCommand("dfs ");
    }
    current.append(source, position, end);
    skipTo(end);
  }

  private boolean startsCommand(String command) {
    return source.regionMatches(true, position, command, 0, command.length());
  }

  /** Keeps the line ends and the width, so that the places of later tokens stay true. */
  private void blankTo(int end) {
    for (int i = position; i < end && !current.isEmpty(); i++) {
      current.append(source.charAt(i) == '\n' ? '\n' : ' ');
    }
    skipTo(end);
  }

  private void skipTo(int end) {
    for (; position < end; position++) {
      char c = source.charAt(position);
      if (c == '\n') {
        line++;
        lineStart = position + 1;
      }
      lineIsBlank = c == '\n' || c == '\r' || (lineIsBlank && Character.isWhitespace(c));
    }
  }

  private void endStatement() {
    if (!current.isEmpty()) {
      statements.add(new Statement(current.toString().stripTrailing(), firstLine, indent));
    }
    current.setLength(0);
    raw = false;
  }
}
