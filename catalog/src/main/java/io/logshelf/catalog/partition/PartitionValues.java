package io.logshelf.catalog.partition;

import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;

/** Gives each partition value one spelling, so that {@code month=04} and {@code 4} are one INT. */
public final class PartitionValues {
  private PartitionValues() {}

  /** The value as Hive prints it, or empty if the text is no value of that type. */
  public static Optional<String> canonical(ColumnType type, String text) {
    if (type == Simple.STRING) {
      return Optional.of(text);
    }
    if (type instanceof ColumnType.Varchar varchar) {
      return fitting(text, varchar.length());
    }
    if (type instanceof ColumnType.Char fixed) {
      return fitting(text.stripTrailing(), fixed.length());
    }
    try {
      return type instanceof ColumnType.Decimal decimal
          ? decimal(decimal, text.strip())
          : simple((Simple) type, text.strip());
    } catch (NumberFormatException | DateTimeException | ArithmeticException notAValue) {
      return Optional.empty();
    }
  }

  private static Optional<String> fitting(String text, int length) {
    return text.codePointCount(0, text.length()) <= length ? Optional.of(text) : Optional.empty();
  }

  private static Optional<String> decimal(ColumnType.Decimal type, String text) {
    BigDecimal value = new BigDecimal(text);
    // Scaling 1e999999999 would take minutes.
    if (Math.abs((long) value.scale()) > 1000) {
      return Optional.empty();
    }
    value = value.setScale(type.scale(), RoundingMode.HALF_UP);
    return value.precision() <= type.precision()
        ? Optional.of(value.stripTrailingZeros().toPlainString())
        : Optional.empty();
  }

  private static Optional<String> simple(Simple type, String text) {
    return switch (type) {
      case BOOLEAN ->
          text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
              ? Optional.of(text.toLowerCase(Locale.ROOT))
              : Optional.empty();
      case TINYINT -> Optional.of(Byte.toString(Byte.parseByte(text)));
      case SMALLINT -> Optional.of(Short.toString(Short.parseShort(text)));
      case INT -> Optional.of(Integer.toString(Integer.parseInt(text)));
      case BIGINT -> Optional.of(Long.toString(Long.parseLong(text)));
      // Adding zero turns -0.0 into 0.0, which SQL takes for the same value.
      case FLOAT -> Optional.of(Float.toString(Float.parseFloat(text) + 0.0f));
      case DOUBLE -> Optional.of(Double.toString(Double.parseDouble(text) + 0.0));
      case DATE -> Optional.of(LocalDate.parse(text, Times.READ).toString());
      case TIMESTAMP ->
          Optional.of(
              Times.PRINT.format(
                  LocalDateTime.parse(text.replace('T', ' '), Times.READ)
                      .truncatedTo(ChronoUnit.MICROS)));
      case STRING, BINARY -> Optional.of(text);
    };
  }

  /** A class of its own, so that only a table with such columns pays for building these. */
  private static final class Times {
    static final DateTimeFormatter READ =
        new DateTimeFormatterBuilder()
            .appendPattern("uuuu-M-d[ H:m:s")
            .optionalStart()
            .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
            .optionalEnd()
            .optionalEnd()
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);
    static final DateTimeFormatter PRINT =
        new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
            .toFormatter(Locale.ROOT);
  }
}
