package io.logshelf.cli.dialect;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.cli.syntax.SqlText;
import org.antlr.v4.runtime.Token;

/** A query that cannot have Hive's meaning, from code that does not know the place in it. */
final class Refusal extends LogshelfException {
  private static final long serialVersionUID = 1L;

  Refusal(String message) {
    super(message);
  }

  LogshelfException at(Token token) {
    return SqlText.errorAt(token, String.valueOf(getMessage()));
  }
}
