package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values of Hive's types, and their text. In Java they are:
 *
 * <ul>
 *   <li>{@code Long}: the integers, DATE (days since 1970) and TIMESTAMP (microseconds, UTC)
 *   <li>{@code Double}: FLOAT and DOUBLE
 *   <li>{@code Boolean}, {@code String} (STRING, VARCHAR, CHAR), {@code byte[]}, {@code BigDecimal}
 *   <li>{@code List}: an ARRAY's elements or a STRUCT's fields, in order; {@code Map}: a MAP
 * </ul>
 */
public final class Values {
  private static final Pattern INTEGER = Pattern.compile("[+-]?\\d++(\\.\\d*+)?");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d++(\\.\\d*+)?|\\.\\d++)([eE][+-]?\\d{1,9})?");
  private static final Pattern NOT_FINITE = Pattern.compile("NaN|[+-]?Infinity");

  /** Reading a longer number would take time that grows with the square of its length. */
  private static final int MAX_NUMBER_LENGTH = 1000;

  private Values() {}

  /**
   * Reads a value of a primitive type as Hive does, except that it may have spaces around it and a
   * time may have a zone. An integer drops its fraction, and a DECIMAL is rounded.
   *
   * @return null if the text spells no such value
   * @throws UnfitValueException if it spells one that is too large or too long for the type
   */
  public static @Nullable Object parse(ColumnType type, String text) {
    Object value;
    if (type.isText()) {
      value = type instanceof ColumnType.Char ? withoutPadding(text) : text;
    } else if (type instanceof Simple simple) {
      value = simple == Simple.BINARY ? binary(text) : simple(simple, text.strip());
    } else if (type instanceof ColumnType.Decimal decimal) {
      value = isNumber(text.strip()) ? scaled(decimal, new BigDecimal(text.strip())) : null;
    } else {
      throw new IllegalArgumentException(type.hiveName() + " is not a primitive type");
    }
    check(type, value);
    return value;
  }

  /** As {@link #parse}, but null wherever the type cannot hold the value with all its digits. */
  public static @Nullable Object parseExactly(ColumnType type, String text) {
    try {
      Object value = parse(type, text);
      boolean exact =
          value == null
              || !(type.isInteger() || type instanceof ColumnType.Decimal)
              || (isNumber(text.strip())
                  && new BigDecimal(text.strip()).compareTo(new BigDecimal(value.toString())) == 0);
      return exact ? value : null;
    } catch (UnfitValueException tooLarge) {
      return null;
    }
  }

  /** A value of a primitive type, as Hive writes it in a text file. */
  public static String format(ColumnType type, Object value) {
    if (type instanceof ColumnType.Decimal decimal) {
      return scaled(decimal, (BigDecimal) value).toPlainString();
    }
    if (!(type instanceof Simple simple)) {
      return value.toString();
    }
    return switch (simple) {
      case FLOAT -> Float.toString(((Number) value).floatValue());
      case DOUBLE -> Double.toString(((Number) value).doubleValue());
      case BINARY -> Base64.getEncoder().encodeToString((byte[]) value);
      case DATE -> LocalDate.ofEpochDay((Long) value).toString();
      case TIMESTAMP -> TimeText.format((Long) value);
      default -> value.toString();
    };
  }

  /** Throws {@link UnfitValueException} unless the type holds the value. */
  static void check(ColumnType type, @Nullable Object value) {
    if (value != null && !fits(type, value)) {
      throw tooLarge(type, value);
    }
  }

  /** The value with the type's scale, rounded half away from zero. */
  static BigDecimal scaled(ColumnType.Decimal type, BigDecimal value) {
    // Decided before scaling, which would take minutes for 1e999999999.
    long integerDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || integerDigits < -type.scale()) {
      return BigDecimal.valueOf(0, type.scale());
    }
    if (integerDigits <= type.precision()) {
      BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
      if (rounded.precision() <= type.precision()) {
        return rounded;
      }
    }
    throw tooLarge(type, value);
  }

  static String withoutPadding(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  private static boolean fits(ColumnType type, Object value) {
    if (type instanceof Simple simple) {
      return fitsSimple(simple, value);
    }
    if (type instanceof ColumnType.Varchar varchar) {
      return value instanceof String text && characters(text) <= varchar.length();
    }
    if (type instanceof ColumnType.Char fixed) {
      return value instanceof String text && characters(withoutPadding(text)) <= fixed.length();
    }
    if (type instanceof ColumnType.Decimal decimal && value instanceof BigDecimal number) {
      scaled(decimal, number);
    } else if (type instanceof ColumnType.ArrayOf array && value instanceof List<?> elements) {
      for (Object element : elements) {
        check(array.element(), element);
      }
    } else if (type instanceof ColumnType.MapOf map && value instanceof Map<?, ?> entries) {
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        if (entry.getKey() == null) {
          throw new UnfitValueException("a map's key cannot be NULL");
        }
        check(map.key(), entry.getKey());
        check(map.value(), entry.getValue());
      }
    } else if (type instanceof ColumnType.Struct struct
        && value instanceof List<?> fields
        && fields.size() == struct.fields().size()) {
      for (int i = 0; i < fields.size(); i++) {
        check(struct.fields().get(i).type(), fields.get(i));
      }
    } else {
      return false;
    }
    return true;
  }

  private static boolean fitsSimple(Simple type, Object value) {
    return switch (type) {
      case BOOLEAN -> value instanceof Boolean;
      case TINYINT -> value instanceof Long number && number == number.byteValue();
      case SMALLINT -> value instanceof Long number && number == number.shortValue();
      case INT, DATE -> value instanceof Long number && number == number.intValue();
      case BIGINT, TIMESTAMP -> value instanceof Long;
      case FLOAT ->
          value instanceof Double number
              && Float.isInfinite(number.floatValue()) == number.isInfinite();
      case DOUBLE -> value instanceof Double;
      case STRING -> value instanceof String;
      case BINARY -> value instanceof byte[];
    };
  }

  private static @Nullable Object simple(Simple type, String text) {
    return switch (type) {
      case BOOLEAN ->
          (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))
              ? Boolean.valueOf(text)
              : null;
      case TINYINT, SMALLINT, INT, BIGINT -> integer(type, text);
      case FLOAT, DOUBLE -> floatingPoint(type, text);
      case DATE -> TimeText.parseDays(text);
      case TIMESTAMP -> TimeText.parseMicros(text);
      case STRING, BINARY -> text;
    };
  }

  private static @Nullable Long integer(Simple type, String text) {
    if (!INTEGER.matcher(text).matches()) {
      return null;
    }
    int point = text.indexOf('.');
    try {
      return Long.parseLong(text, 0, point < 0 ? text.length() : point, 10);
    } catch (NumberFormatException overflow) {
      throw tooLarge(type, text);
    }
  }

  private static @Nullable Double floatingPoint(Simple type, String text) {
    if (!isNumber(text)) {
      return NOT_FINITE.matcher(text).matches() ? Double.valueOf(text) : null;
    }
    double value = type == Simple.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
    if (Double.isInfinite(value)) {
      throw tooLarge(type, text);
    }
    return value;
  }

  /** Hive writes Base64, and reads whatever else it finds as the bytes themselves. */
  private static byte[] binary(String text) {
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException notBase64) {
      return text.getBytes(UTF_8);
    }
  }

  private static boolean isNumber(String text) {
    return text.length() <= MAX_NUMBER_LENGTH && NUMBER.matcher(text).matches();
  }

  private static int characters(String text) {
    return text.codePointCount(0, text.length());
  }

  private static UnfitValueException tooLarge(ColumnType type, Object value) {
    return new UnfitValueException(
        UnfitValueException.quoted(value) + " does not fit " + type.hiveName());
  }
}
