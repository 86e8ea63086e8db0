package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;

/**
 * The type of an expression: a column's type, or one of the two that no column has.
 *
 * @param column STRING for a bare NULL and for an interval
 */
record SqlType(Kind kind, ColumnType column) {
  static final SqlType VOID = new SqlType(Kind.VOID, Simple.STRING);
  static final SqlType INTERVAL = new SqlType(Kind.INTERVAL, Simple.STRING);

  enum Kind {
    VOID,
    BOOLEAN,
    INTEGER,
    DECIMAL,
    FLOATING,
    TEXT,
    BINARY,
    DATE,
    TIMESTAMP,
    INTERVAL,
    NESTED
  }

  static SqlType of(ColumnType type) {
    return new SqlType(kindOf(type), type);
  }

  private static Kind kindOf(ColumnType type) {
    if (!(type instanceof Simple simple)) {
      return type.isText() ? Kind.TEXT : type.isNested() ? Kind.NESTED : Kind.DECIMAL;
    }
    return switch (simple) {
      case BOOLEAN -> Kind.BOOLEAN;
      case TINYINT, SMALLINT, INT, BIGINT -> Kind.INTEGER;
      case FLOAT, DOUBLE -> Kind.FLOATING;
      case STRING -> Kind.TEXT;
      case BINARY -> Kind.BINARY;
      case DATE -> Kind.DATE;
      case TIMESTAMP -> Kind.TIMESTAMP;
    };
  }

  boolean is(Kind other) {
    return kind == other;
  }

  boolean isNumber() {
    return kind == Kind.INTEGER || kind == Kind.DECIMAL || kind == Kind.FLOATING;
  }

  boolean isTime() {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP;
  }

  /** The DECIMAL that holds every value of an integer or decimal type. */
  ColumnType.Decimal asDecimal() {
    if (column instanceof ColumnType.Decimal decimal) {
      return decimal;
    }
    int digits =
        switch ((Simple) column) {
          case TINYINT -> 3;
          case SMALLINT -> 5;
          case INT -> 10;
          default -> 19;
        };
    return new ColumnType.Decimal(digits, 0);
  }

  String duckName() {
    return kind == Kind.INTERVAL ? "INTERVAL" : DuckSql.type(column);
  }

  @Override
  public String toString() {
    return switch (kind) {
      case VOID -> "NULL";
      case INTERVAL -> "interval";
      default -> column.hiveName();
    };
  }

  // Written out because linking a record's own costs start-up tens of milliseconds.
  boolean sameAs(SqlType other) {
    return toString().equals(other.toString());
  }
}
