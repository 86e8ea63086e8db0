package io.logshelf.cli.syntax;

import io.logshelf.catalog.text.TerminalText;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/**
 * A statement, or a stretch of one, as tokens without spaces and comments. Tokens know their place
 * in the script, so an error about any of them can show it.
 *
 * @param tokens {@link HiveLexer}'s tokens, without the end-of-file token
 */
public record SqlText(List<Token> tokens) {
  private static final int SHOWN_EITHER_SIDE = 60;

  public SqlText {
    tokens = List.copyOf(tokens);
  }

  /** Lexes text that stands alone. Never fails: see {@link #requireWellFormed}. */
  public static SqlText of(String text) {
    return of(text, 1, 0);
  }

  /** Lexes text that starts on the given line of a script, after so many characters of it. */
  public static SqlText of(String text, int firstLine, int indent) {
    HiveLexer lexer = new HiveLexer(CharStreams.fromString(text));
    lexer.setLine(firstLine);
    lexer.setCharPositionInLine(indent);
    return new SqlText(
        lexer.getAllTokens().stream()
            .filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL)
            .map(Token.class::cast)
            .toList());
  }

  /** Whether a token is the given keyword, in any case and not in backticks. */
  public static boolean isWord(Token token, String word) {
    return token.getType() == HiveLexer.WORD && token.getText().equalsIgnoreCase(word);
  }

  /** The name that a word or a backticked name spells, in lower case. */
  public static String name(Token token) {
    String text = token.getText();
    if (token.getType() == HiveLexer.QUOTED_NAME) {
      text = text.substring(1, text.length() - 1).replace("``", "`");
    }
    return text.toLowerCase(Locale.ROOT);
  }

  /** An error that gives the token's line and column, the cause, and the line with a caret. */
  public static SqlException errorAt(Token token, String cause) {
    int start = token.getStartIndex();
    int column = token.getCharPositionInLine();
    int shown = Math.min(Math.min(column, start), SHOWN_EITHER_SIDE);
    String before = (shown < column ? "..." : "") + source(token, start - shown, start - 1);
    String after = source(token, start, start + SHOWN_EITHER_SIDE).split("[\r\n]", -1)[0];
    String lead = harmless(before);
    return new SqlException(
        token.getLine(),
        "line %d, column %d: %s\n  %s%s\n  %s^"
            .formatted(
                token.getLine(),
                column + 1,
                cause,
                lead,
                harmless(after),
                " ".repeat(lead.codePointCount(0, lead.length()))));
  }

  /** Whether the token at an index is the given keyword. False beyond either end. */
  public boolean isWord(int index, String word) {
    return index >= 0 && index < tokens.size() && isWord(tokens.get(index), word);
  }

  /** The tokens from {@code from}, inclusive, to {@code to}, exclusive. */
  public SqlText slice(int from, int to) {
    return new SqlText(tokens.subList(from, to));
  }

  /** The text as it was written, from the first token to the last. */
  public String text() {
    if (tokens.isEmpty()) {
      return "";
    }
    Token first = tokens.get(0);
    return source(first, first.getStartIndex(), tokens.get(tokens.size() - 1).getStopIndex());
  }

  /** Refuses an unclosed quote or comment, and quotes that a word processor has curled. */
  public void requireWellFormed() {
    for (Token token : tokens) {
      if (token.getType() == HiveLexer.UNCLOSED) {
        throw errorAt(token, "this %s is never closed".formatted(token.getText()));
      }
      if (token.getType() == HiveLexer.UNKNOWN && "‘’“”".contains(token.getText())) {
        throw errorAt(
            token, "%s is a curly quote; write a straight ' instead".formatted(token.getText()));
      }
    }
  }

  private static String source(Token token, int first, int last) {
    return last < first ? "" : token.getInputStream().getText(Interval.of(first, last));
  }

  private static String harmless(String text) {
    return TerminalText.escape(text.replace('\t', ' '));
  }
}
