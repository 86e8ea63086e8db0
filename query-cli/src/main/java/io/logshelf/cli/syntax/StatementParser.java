package io.logshelf.cli.syntax;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.text.TerminalText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATNConfig;
import org.antlr.v4.runtime.atn.Transition;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/**
 * Parses any statement but a query. In the tree, a token's index is its place in the {@link
 * SqlText}.
 */
public final class StatementParser {
  private static final int MOST_EXPECTED_SHOWN = 10;
  private static final Map<String, Integer> KEYWORDS = keywords();

  /** Words that, outside parentheses, lead into a part of Hive that is not built here. */
  private static final Set<String> UNSUPPORTED_WORDS =
      Set.of(
          """
          ARCHIVE CHANGE COMMIT COMPACT CONCATENATE CONSTRAINT DELETE EXCHANGE EXPORT
          FILEFORMAT FUNCTION FUNCTIONS GRANT IMPORT INDEX INPUTFORMAT LOCK LOCKS MACRO MATERIALIZED
          MERGE RENAME REPLACE REVOKE ROLE ROLLBACK SERDE SKEWED TEMPORARY TOUCH TRANSACTIONAL
          UNARCHIVE UNLOCK UPDATE UPSERT VIEW VIEWS"""
              .split("\\s+"));

  /** The same, where the parser gets stuck only a few words later. */
  private static final List<String> UNSUPPORTED_PHRASES =
      List.of(
          "STORED BY",
          "PRIMARY KEY",
          "FOREIGN KEY",
          "NOT NULL",
          "OVERWRITE DIRECTORY",
          "LOCAL DIRECTORY",
          "OR REPLACE",
          "SORT BY",
          "LIKE PARQUET",
          "PARTITION COLUMN",
          "SHOW TABLE EXTENDED",
          "SHOW TABLE STATS",
          "SHOW COLUMN STATS");

  private StatementParser() {}

  public static HiveParser.StatementContext parse(SqlText statement) {
    List<Token> tokens = statement.tokens().stream().map(StatementParser::typed).toList();
    HiveParser parser = new HiveParser(new CommonTokenStream(new ListTokenSource(tokens)));
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    try {
      return parser.single().statement();
    } catch (ParseCancellationException e) {
      throw e.getCause() instanceof RecognitionException cause ? explain(tokens, cause) : e;
    } catch (StackOverflowError tooDeep) {
      throw SqlText.errorAt(tokens.get(0), "the statement nests too deeply");
    }
  }

  private static Token typed(Token token) {
    CommonToken copy = new CommonToken(token);
    if (token.getType() == HiveLexer.WORD) {
      copy.setType(KEYWORDS.getOrDefault(upperCase(token), HiveLexer.WORD));
    }
    return copy;
  }

  private static LogshelfException explain(List<Token> tokens, RecognitionException failure) {
    boolean ended = failure.getOffendingToken().getType() == Token.EOF;
    int index = ended ? tokens.size() - 1 : failure.getOffendingToken().getTokenIndex();
    Token token = tokens.get(index);
    Optional<String> feature = unsupported(tokens, index);
    if (feature.isPresent() && !ended) {
      return SqlText.errorAt(token, feature.get() + " is not supported");
    }
    String word = TerminalText.excerpt(token.getText());
    if (index == 0 && !ended) {
      return SqlText.errorAt(token, "no statement starts with " + word);
    }
    String problem = ended ? "the statement ends too early, after " : "did not expect ";
    return SqlText.errorAt(token, problem + word + expectation(expected(failure)));
  }

  private static Optional<String> unsupported(List<Token> tokens, int stuckAt) {
    int depth = 0;
    for (Token token : tokens.subList(0, stuckAt)) {
      depth += token.getType() == HiveLexer.OPEN ? 1 : token.getType() == HiveLexer.CLOSE ? -1 : 0;
    }
    String word = upperCase(tokens.get(stuckAt));
    if (stuckAt > 0
        && upperCase(tokens.get(stuckAt - 1)).equals("SET")
        && Set.of("LOCATION", "TBLPROPERTIES", "SERDEPROPERTIES").contains(word)) {
      boolean ofPartition = stuckAt > 1 && tokens.get(stuckAt - 2).getType() == HiveLexer.CLOSE;
      return Optional.of("SET " + word + (ofPartition ? " of a partition" : " of a table"));
    }
    if (depth == 0 && UNSUPPORTED_WORDS.contains(word)) {
      return Optional.of(word);
    }
    String nearby =
        tokens.subList(Math.max(0, stuckAt - 3), Math.min(tokens.size(), stuckAt + 2)).stream()
            .map(StatementParser::upperCase)
            .collect(Collectors.joining(" ", " ", " "));
    return UNSUPPORTED_PHRASES.stream()
        .filter(phrase -> nearby.contains(" " + phrase + " "))
        .findFirst();
  }

  private static IntervalSet expected(RecognitionException failure) {
    if (!(failure instanceof NoViableAltException stuck) || stuck.getDeadEndConfigs() == null) {
      return failure.getExpectedTokens();
    }
    // The parser looked ahead: what counts is where it got stuck, not where it began to choose.
    IntervalSet expected = new IntervalSet();
    for (ATNConfig config : stuck.getDeadEndConfigs()) {
      for (Transition transition : config.state.getTransitions()) {
        expected.addAll(transition.label());
      }
    }
    return expected;
  }

  private static String expectation(IntervalSet expected) {
    if (expected.contains(HiveLexer.QUOTED_NAME)) {
      return "; expected a name";
    }
    if (expected.contains(HiveLexer.FRACTION)) {
      return "; expected a value";
    }
    List<String> names = new ArrayList<>();
    for (int type : expected.toList()) {
      switch (type) {
        case Token.EOF -> {}
        case HiveLexer.TEXT -> names.add("a quoted string");
        case HiveLexer.INTEGER -> names.add("a whole number");
        case HiveLexer.EQUAL -> names.add("'='");
        default -> names.add(HiveParser.VOCABULARY.getDisplayName(type));
      }
    }
    return names.isEmpty() || names.size() > MOST_EXPECTED_SHOWN
        ? ""
        : "; expected " + String.join(" or ", names);
  }

  private static String upperCase(Token token) {
    return token.getText().toUpperCase(Locale.ROOT);
  }

  /** The tokens that the parser's grammar adds to the lexer's. */
  private static Map<String, Integer> keywords() {
    Map<String, Integer> keywords = new HashMap<>();
    int last = HiveParser.VOCABULARY.getMaxTokenType();
    for (int type = HiveLexer.VOCABULARY.getMaxTokenType() + 1; type <= last; type++) {
      keywords.put(HiveParser.VOCABULARY.getSymbolicName(type), type);
    }
    return Map.copyOf(keywords);
  }
}
