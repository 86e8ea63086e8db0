package io.logshelf.catalog.table;

import io.logshelf.catalog.LogshelfException;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** A Hive type. */
public sealed interface ColumnType {
  /** The type as Hive prints it, such as {@code map<string,decimal(7,2)>}. */
  String hiveName();

  /** Whether this is STRING, VARCHAR or CHAR. */
  default boolean isText() {
    return this == Simple.STRING || this instanceof Varchar || this instanceof Char;
  }

  /** Whether this is TINYINT, SMALLINT, INT or BIGINT. */
  default boolean isInteger() {
    return this == Simple.TINYINT
        || this == Simple.SMALLINT
        || this == Simple.INT
        || this == Simple.BIGINT;
  }

  /** Whether this is FLOAT or DOUBLE. */
  default boolean isFloatingPoint() {
    return this == Simple.FLOAT || this == Simple.DOUBLE;
  }

  /** Whether this is an ARRAY, MAP or STRUCT. */
  default boolean isNested() {
    return this instanceof ArrayOf || this instanceof MapOf || this instanceof Struct;
  }

  /** The types without parameters. The journal stores their names. */
  enum Simple implements ColumnType {
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    STRING,
    BINARY,
    DATE,
    TIMESTAMP;

    @Override
    public String hiveName() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  record Decimal(int precision, int scale) implements ColumnType {
    public Decimal {
      if (precision < 1 || precision > 38 || scale < 0 || scale > precision) {
        throw new LogshelfException(
            "DECIMAL(%d,%d) is not valid: give a precision of 1 to 38, and a scale of 0 up to the precision"
                .formatted(precision, scale));
      }
    }

    @Override
    public String hiveName() {
      return "decimal(" + precision + "," + scale + ")";
    }
  }

  record Varchar(int length) implements ColumnType {
    public Varchar {
      checkLength("VARCHAR", length, 65_535);
    }

    @Override
    public String hiveName() {
      return "varchar(" + length + ")";
    }
  }

  record Char(int length) implements ColumnType {
    public Char {
      checkLength("CHAR", length, 255);
    }

    @Override
    public String hiveName() {
      return "char(" + length + ")";
    }
  }

  record ArrayOf(ColumnType element) implements ColumnType {
    @Override
    public String hiveName() {
      return "array<" + element.hiveName() + ">";
    }
  }

  record MapOf(ColumnType key, ColumnType value) implements ColumnType {
    @Override
    public String hiveName() {
      return "map<" + key.hiveName() + "," + value.hiveName() + ">";
    }
  }

  record Struct(List<Column> fields) implements ColumnType {
    public Struct {
      fields = List.copyOf(fields);
    }

    @Override
    public String hiveName() {
      StringJoiner text = new StringJoiner(",", "struct<", ">");
      for (Column field : fields) {
        text.add(field.name() + ":" + field.type().hiveName());
      }
      return text.toString();
    }
  }

  private static void checkLength(String type, int length, int max) {
    if (length < 1 || length > max) {
      throw new LogshelfException(
          "%s(%d) is not valid: give a length of 1 to %d".formatted(type, length, max));
    }
  }
}
