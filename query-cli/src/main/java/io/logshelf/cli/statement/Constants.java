package io.logshelf.cli.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.partition.PartitionValues;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.cli.syntax.HiveParser.ConstantContext;
import io.logshelf.cli.syntax.SqlText;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns the constants of partition clauses into partition values. */
final class Constants {
  private Constants() {}

  /** The value in the column's one spelling; null for NULL and for Hive's default marker. */
  static @Nullable String value(Column column, ConstantContext constant) {
    String text = text(constant);
    if (text == null || text.equals(PartitionPaths.DEFAULT_MARKER)) {
      return null;
    }
    return PartitionValues.canonical(column.type(), text)
        .orElseThrow(
            () ->
                Clauses.error(
                    constant,
                    "'%s' is not a value of partition column %s, which is %s"
                        .formatted(text, column.name(), column.type().hiveName())));
  }

  /** The constant as Hive prints it, so that an unquoted 04 is 4. */
  static @Nullable String text(ConstantContext constant) {
    if (constant.NULL() != null) {
      return null;
    }
    if (constant.number != null) {
      return (constant.MINUS() == null ? "" : "-") + number(constant.number);
    }
    String word = constant.WORD() == null ? "" : SqlText.name(constant.WORD().getSymbol());
    if (constant.text() != null && Set.of("", "date", "timestamp").contains(word)) {
      return Clauses.text(constant.text());
    }
    if (constant.text() == null && Set.of("true", "false").contains(word)) {
      return word;
    }
    throw Clauses.error(
        constant,
        "a partition value is a constant; put %s in quotes if it is text".formatted(word));
  }

  /** The order of a type's values, which are in their one spelling. */
  static Comparator<String> order(ColumnType type) {
    if (type.isInteger() || type instanceof ColumnType.Decimal) {
      return Comparator.comparing(BigDecimal::new);
    }
    if (type.isFloatingPoint()) {
      return Comparator.comparingDouble(Double::parseDouble);
    }
    return (one, other) -> Arrays.compareUnsigned(one.getBytes(UTF_8), other.getBytes(UTF_8));
  }

  private static String number(Token number) {
    String digits = number.getText().replaceFirst("(?i)[ysldf]$|bd$", "");
    return digits.replaceFirst("^0+(?=\\d)", "");
  }
}
