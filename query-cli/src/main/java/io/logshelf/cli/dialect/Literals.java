package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.syntax.HiveLexer;
import io.logshelf.cli.syntax.SqlText;
import io.logshelf.cli.syntax.StringLiterals;
import io.logshelf.writer.file.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import org.antlr.v4.runtime.Token;

/** Reads constants, giving each the type that Hive gives it. */
final class Literals {
  private static final int MAX_DIGITS = 38;

  private Literals() {}

  /** Adjacent strings are one. */
  static String text(Tokens tokens) {
    StringBuilder text = new StringBuilder();
    do {
      text.append(StringLiterals.value(tokens.expect(HiveLexer.TEXT, "a string").getText()));
    } while (tokens.at(HiveLexer.TEXT));
    return text.toString();
  }

  static boolean isNumber(int tokenType) {
    return tokenType == HiveLexer.INTEGER
        || tokenType == HiveLexer.SIZED_INTEGER
        || tokenType == HiveLexer.FRACTION
        || tokenType == HiveLexer.SCIENTIFIC
        || tokenType == HiveLexer.SIZED_FRACTION;
  }

  /** The sign is part of the constant, so that the least integers have their usual types. */
  static Value number(Token token, String sign) {
    String text = sign + token.getText().toUpperCase(Locale.ROOT);
    String digits = text.substring(0, text.length() - (text.endsWith("BD") ? 2 : 1));
    try {
      if (text.endsWith("BD")) {
        return decimal(digits);
      }
      return switch (text.charAt(text.length() - 1)) {
        case 'Y' -> Value.integer(Byte.parseByte(digits), Simple.TINYINT);
        case 'S' -> Value.integer(Short.parseShort(digits), Simple.SMALLINT);
        case 'L' -> Value.integer(Long.parseLong(digits), Simple.BIGINT);
        case 'F' -> floatingPoint(digits, Simple.FLOAT);
        case 'D' -> floatingPoint(digits, Simple.DOUBLE);
        default -> unsized(token.getType(), text);
      };
    } catch (NumberFormatException tooLarge) {
      throw SqlText.errorAt(token, "this number does not fit its type");
    }
  }

  /** {@code DATE '...'} or {@code TIMESTAMP '...'}. */
  static Value time(Token token, Simple type, String text) {
    Object value = Values.parse(type, text);
    if (value == null) {
      throw SqlText.errorAt(
          token,
          "'"
              + TerminalText.excerpt(text)
              + "' is no "
              + type
              + "; write it as in '2026-11-30"
              + (type == Simple.DATE ? "'" : " 14:05:00'"));
    }
    return Value.constant(type, value);
  }

  private static Value unsized(int tokenType, String text) {
    if (tokenType == HiveLexer.SCIENTIFIC) {
      return floatingPoint(text, Simple.DOUBLE);
    }
    if (tokenType == HiveLexer.INTEGER && text.length() <= MAX_DIGITS) {
      BigInteger number = new BigInteger(text);
      if (number.bitLength() < Long.SIZE) {
        return Value.integer(
            number.longValue(), number.bitLength() < Integer.SIZE ? Simple.INT : Simple.BIGINT);
      }
    }
    return decimal(text);
  }

  private static Value floatingPoint(String text, Simple type) {
    double number = type == Simple.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
    if (Double.isInfinite(number)) {
      throw new NumberFormatException(text);
    }
    return Value.constant(type, number);
  }

  private static Value decimal(String text) {
    if (text.length() <= 2 * MAX_DIGITS) {
      BigDecimal number = new BigDecimal(text).stripTrailingZeros();
      int scale = Math.max(0, number.scale());
      long precision = Math.max(0, (long) number.precision() - number.scale()) + scale;
      if (precision <= MAX_DIGITS) {
        return Value.constant(
            new ColumnType.Decimal((int) precision, scale), number.setScale(scale));
      }
    }
    return floatingPoint(text, Simple.DOUBLE);
  }
}
