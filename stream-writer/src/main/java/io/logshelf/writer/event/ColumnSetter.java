package io.logshelf.writer.event;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.writer.event.Field.Kind;
import io.logshelf.writer.file.Row;
import io.logshelf.writer.file.TableWriter;
import io.logshelf.writer.file.Values;
import java.math.BigDecimal;

/** Puts a field into a column, whose type it may widen. */
final class ColumnSetter {
  enum Fit {
    WHOLE,
    /**
     * The column has its value, but not all that was written: a plus or zeros in front, or many
     * digits.
     */
    PARTLY,
    NOT
  }

  /** A double gives back this many decimal digits, and tells apart any two of two more. */
  private static final int SURE_DIGITS = 15;

  private static final int MAX_DIGITS = 17;

  private final TableWriter writer;
  private final Row row;
  private final TypedValues typed;
  private final boolean evolving;

  ColumnSetter(TableWriter writer, Row row, TypedValues typed, boolean evolving) {
    this.writer = writer;
    this.row = row;
    this.typed = typed;
    this.evolving = evolving;
  }

  /** The type of the column that a field starts. */
  static ColumnType typeOf(Field field) {
    return switch (field.kind) {
      case INTEGER -> Simple.BIGINT;
      case FRACTION -> Simple.DOUBLE;
      case BOOLEAN -> Simple.BOOLEAN;
      case TEXT, HUGE_INTEGER, NESTED -> Simple.STRING;
    };
  }

  Fit set(int column, Field field, long recordMicros) {
    ColumnType type = writer.columns().get(column).type();
    if (type == Simple.STRING) {
      if (field.undecoded) {
        row.setBinary(column, field.bytes, field.start, field.length);
      } else {
        row.setChars(column, field.chars, field.start, field.length);
      }
      return Fit.WHOLE;
    }
    if (type == Simple.BIGINT || type == Simple.DOUBLE) {
      return setNumber(column, type == Simple.DOUBLE, field);
    }
    if (type == Simple.BOOLEAN && field.kind == Kind.BOOLEAN) {
      row.setLong(column, field.integer);
      return Fit.WHOLE;
    }
    Object value = typed.convert(type, field, recordMicros);
    row.set(column, value);
    return value == null ? Fit.NOT : typed.wasPartial() ? Fit.PARTLY : Fit.WHOLE;
  }

  private Fit setNumber(int column, boolean isDouble, Field field) {
    return switch (field.kind) {
      case INTEGER -> setInteger(column, isDouble, field.integer);
      case FRACTION -> setFraction(column, isDouble, field.fraction, field);
      case TEXT -> setSpelled(column, isDouble, field);
      case HUGE_INTEGER, BOOLEAN, NESTED -> Fit.NOT;
    };
  }

  private Fit setSpelled(int column, boolean isDouble, Field field) {
    if (field.length > Limits.NUMBER_LENGTH) {
      return Fit.NOT;
    }
    String text = field.text();
    if (Values.parseExactly(Simple.BIGINT, text) instanceof Long integer) {
      Fit fit = setInteger(column, isDouble, integer);
      return fit == Fit.WHOLE && hasSignOrZeroInFront(text) ? Fit.PARTLY : fit;
    }
    return Values.parseExactly(Simple.DOUBLE, text) instanceof Double fraction
            && !text.strip().matches("[+-]?\\d+")
        ? setFraction(column, isDouble, fraction, field)
        : Fit.NOT;
  }

  /** As a telephone number or a postcode has. */
  private static boolean hasSignOrZeroInFront(String text) {
    return text.charAt(0) == '+'
        || (text.charAt(0) == '0' && text.length() > 1 && TextCursor.isDigit(text.charAt(1)));
  }

  private Fit setInteger(int column, boolean isDouble, long value) {
    if (isDouble && (value > Column.MAX_EXACT_INTEGER || value < -Column.MAX_EXACT_INTEGER)) {
      return Fit.NOT;
    }
    row.setLong(column, value);
    return Fit.WHOLE;
  }

  private Fit setFraction(int column, boolean isDouble, double value, Field field) {
    boolean overflowed = Double.isInfinite(value) && TextCursor.isDigit(last(field));
    if (!isDouble && value == Math.rint(value) && Math.abs(value) < Column.MAX_EXACT_INTEGER) {
      row.setLong(column, (long) value);
    } else if (!overflowed
        && (isDouble || (evolving && Double.isFinite(value) && writer.widen(column)))) {
      row.setDouble(column, value);
    } else {
      return Fit.NOT;
    }
    return losesDigits(value, field) ? Fit.PARTLY : Fit.WHOLE;
  }

  private static boolean losesDigits(double value, Field field) {
    if (!Double.isFinite(value) || (field.length <= SURE_DIGITS && value != 0)) {
      return false;
    }
    try {
      BigDecimal written = new BigDecimal(field.text().strip());
      return value == 0
          ? written.signum() != 0
          : written.precision() > MAX_DIGITS
              && written.stripTrailingZeros().precision() > MAX_DIGITS;
    } catch (NumberFormatException hugeExponent) {
      return true;
    }
  }

  private static char last(Field field) {
    String text = field.text();
    return text.charAt(text.length() - 1);
  }
}
