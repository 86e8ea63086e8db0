package io.logshelf.cli.dialect;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.syntax.HiveLexer;
import io.logshelf.cli.syntax.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** A place in a query's tokens. */
final class Tokens {
  /** Keeps the parser, the translator and DuckDB within their stacks. */
  private static final int MAX_DEPTH = 200;

  /** Words that cannot be a name without backticks, because a clause or operator starts so. */
  private static final Set<String> RESERVED =
      Set.of(
          ("all and as between by case cross distinct div else end except from"
                  + " full group having in inner insert intersect into is join left like"
                  + " minus natural not null on or order over qualify regexp right rlike"
                  + " select tablesample then union using values when where window with")
              .split(" "));

  private final SqlText text;
  private int next;
  private int depth;

  Tokens(SqlText text) {
    if (text.tokens().isEmpty()) {
      throw new LogshelfException("A query is missing: write SELECT ...");
    }
    this.text = text;
  }

  boolean atEnd() {
    return next >= text.tokens().size();
  }

  /** The next token, or the last one at the end. */
  Token peek() {
    return text.tokens().get(Math.min(next, text.tokens().size() - 1));
  }

  Token take() {
    if (atEnd()) {
      throw expected("more");
    }
    return text.tokens().get(next++);
  }

  /** The type of a token some way ahead. */
  int type(int ahead) {
    return next + ahead < text.tokens().size()
        ? text.tokens().get(next + ahead).getType()
        : Token.EOF;
  }

  /** The lower-case word some way ahead, or "" if something else is there. */
  String word(int ahead) {
    return type(ahead) == HiveLexer.WORD ? SqlText.name(text.tokens().get(next + ahead)) : "";
  }

  boolean at(int type) {
    return type(0) == type;
  }

  /** Whether these words come next. */
  boolean at(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (!text.isWord(next + i, words[i])) {
        return false;
      }
    }
    return true;
  }

  boolean atName() {
    return switch (word(0)) {
      case "" -> at(HiveLexer.QUOTED_NAME);
      // These are common names, and start a clause only with what follows them.
      case "cluster", "distribute", "sort" -> !word(1).equals("by");
      case "limit", "offset" -> type(1) != HiveLexer.INTEGER;
      case "lateral" -> !word(1).equals("view");
      default -> !RESERVED.contains(word(0));
    };
  }

  /** Whether a query starts some way ahead. */
  boolean startsQuery(int ahead) {
    return switch (word(ahead)) {
      case "select", "with", "from", "values" -> true;
      default -> false;
    };
  }

  boolean accept(int type) {
    boolean found = at(type);
    next += found ? 1 : 0;
    return found;
  }

  boolean accept(String... words) {
    boolean found = at(words);
    next += found ? words.length : 0;
    return found;
  }

  Token expect(int type, String what) {
    if (!at(type)) {
      throw expected(what);
    }
    return take();
  }

  void expect(String... words) {
    if (!accept(words)) {
      throw expected(String.join(" ", words).toUpperCase(Locale.ROOT));
    }
  }

  void open() {
    expect(HiveLexer.OPEN, "(");
  }

  void close() {
    expect(HiveLexer.CLOSE, ")");
  }

  String name(String what) {
    if (!atName()) {
      throw expected(what);
    }
    return SqlText.name(take());
  }

  /** A name where nothing else could stand, so that a reserved word will do. */
  String anyName(String what) {
    return at(HiveLexer.WORD) ? SqlText.name(take()) : name(what);
  }

  long wholeNumber() {
    Token token = expect(HiveLexer.INTEGER, "a whole number");
    try {
      return Long.parseLong(token.getText());
    } catch (NumberFormatException tooLarge) {
      throw SqlText.errorAt(token, "this number is too large");
    }
  }

  int smallNumber() {
    return (int) Math.min(Integer.MAX_VALUE, wholeNumber());
  }

  /** One or more names between commas. */
  List<String> names() {
    List<String> names = new ArrayList<>();
    do {
      names.add(name("a name"));
    } while (accept(HiveLexer.COMMA));
    return names;
  }

  /** Names in parentheses, if any come next. */
  List<String> optionalNames() {
    if (!accept(HiveLexer.OPEN)) {
      return List.of();
    }
    List<String> names = names();
    close();
    return names;
  }

  int position() {
    return next;
  }

  /** What was written from a position up to here. */
  String textSince(int position) {
    return text.slice(position, next).text();
  }

  /** Goes one level deeper, and gives the level to {@link #leave} to. */
  int enter() {
    if (depth == MAX_DEPTH) {
      throw error("the query nests deeper than " + MAX_DEPTH + " levels");
    }
    return depth++;
  }

  void leave(int level) {
    depth = level;
  }

  LogshelfException expected(String what) {
    if (atEnd()) {
      return error("expected " + what + " after this, but the query ends");
    }
    String found = "'" + TerminalText.excerpt(peek().getText()) + "'";
    boolean keyword = RESERVED.contains(word(0));
    return error(
        "expected "
            + what
            + ", but found "
            + found
            + (keyword ? "; if that is a name, put it in `backticks`" : ""));
  }

  LogshelfException error(String cause) {
    return SqlText.errorAt(peek(), cause);
  }
}
