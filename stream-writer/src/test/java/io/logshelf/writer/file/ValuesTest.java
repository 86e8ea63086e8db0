package io.logshelf.writer.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ValuesTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          int,       ' 30 ',       30
          int,       +007,         7
          int,       -3.9,         -3
          int,       1e3,
          int,       0x10,
          int,       '',
          int,       ٣,
          double,    ' 1e7',       1.0E7
          double,    .5,           0.5
          double,    -Infinity,    -Infinity
          double,    1d,
          float,     0.1,          0.1
          boolean,   TRUE,         true
          boolean,   1,
          decimal,   1.005,        1.01
          decimal,   -800,         -800.00
          decimal,   1e-999999999, 0.00
          date,      2020-2-9,     2020-02-09
          date,      2021-02-30,
          char,      'ab    ',     ab
          timestamp, 2020-02-29T8:00:00.123456789,  2020-02-29 08:00:00.123456
          timestamp, 2018-04-01T06:01:15Z,          2018-04-01 06:01:15
          timestamp, 2018-04-01 06:01:15.5+08:00,   2018-03-31 22:01:15.5
          timestamp, 1969-12-31 23:59:59.75,        1969-12-31 23:59:59.75
          timestamp, 2018-04-01,                    2018-04-01 00:00:00
          timestamp, 2018-04-01 25:00:00,
          timestamp, 1522562475,
          """)
  void readsAndPrints(String typeName, String text, String printed) {
    ColumnType type = type(typeName);
    Object value = Values.parse(type, text);

    assertThat(value == null ? null : Values.format(type, value)).isEqualTo(printed);
  }

  @ParameterizedTest
  @CsvSource({
    "tinyint, 128",
    "int, 2147483648",
    "bigint, 9223372036854775808",
    "float, 1e39",
    "double, 1e999",
    "decimal, 99999.995",
    "decimal, 1e999999999",
    "char, abcd"
  })
  void refusesOverflow(String typeName, String text) {
    ColumnType type = type(typeName);

    assertThatThrownBy(() -> Values.parse(type, text))
        .isInstanceOf(UnfitValueException.class)
        .hasMessageEndingWith("does not fit " + type.hiveName());
    assertThat(Values.parseExactly(type, text)).isNull();
  }

  @ParameterizedTest
  @CsvSource({"int, 3.9,", "int, 3.0, 3", "decimal, 1.005,", "decimal, 1.5, 1.50"})
  void dropsNoDigitWhenExact(String typeName, String text, String value) {
    Object exact = Values.parseExactly(type(typeName), text);

    assertThat(exact == null ? null : exact.toString()).isEqualTo(value);
  }

  private static ColumnType type(String name) {
    return switch (name) {
      case "decimal" -> new ColumnType.Decimal(7, 2);
      case "char" -> new ColumnType.Char(3);
      default -> Simple.valueOf(name.toUpperCase(Locale.ROOT));
    };
  }
}
