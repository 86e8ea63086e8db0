package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.cli.syntax.HiveLexer;
import io.logshelf.cli.syntax.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;

/** Reads the type of a CAST. */
final class TypeParser {
  private TypeParser() {}

  static ColumnType type(Tokens tokens) {
    Token token = tokens.peek();
    String name = tokens.name("a type");
    return switch (name) {
      case "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "float",
          "string",
          "binary",
          "date",
          "timestamp" ->
          Simple.valueOf(name.toUpperCase(Locale.ROOT));
      case "integer" -> Simple.INT;
      case "real" -> Simple.FLOAT;
      case "double" -> {
        tokens.accept("precision");
        yield Simple.DOUBLE;
      }
      case "decimal", "numeric", "dec" -> decimal(tokens);
      case "varchar" ->
          tokens.at(HiveLexer.OPEN) ? new ColumnType.Varchar(length(tokens)) : Simple.STRING;
      case "char" -> new ColumnType.Char(length(tokens));
      case "array", "map", "struct" -> nested(tokens, name);
      default ->
          throw SqlText.errorAt(
              token,
              "there is no type "
                  + name
                  + "; use STRING, INT, BIGINT, DOUBLE, DECIMAL(p,s), BOOLEAN, DATE or TIMESTAMP");
    };
  }

  private static ColumnType decimal(Tokens tokens) {
    if (!tokens.accept(HiveLexer.OPEN)) {
      return new ColumnType.Decimal(10, 0);
    }
    int precision = tokens.smallNumber();
    int scale = tokens.accept(HiveLexer.COMMA) ? tokens.smallNumber() : 0;
    tokens.close();
    return new ColumnType.Decimal(precision, scale);
  }

  private static int length(Tokens tokens) {
    tokens.open();
    int length = tokens.smallNumber();
    tokens.close();
    return length;
  }

  private static ColumnType nested(Tokens tokens, String kind) {
    int level = tokens.enter();
    tokens.expect(HiveLexer.LESS, "<");
    ColumnType type;
    if (kind.equals("array")) {
      type = new ColumnType.ArrayOf(type(tokens));
    } else if (kind.equals("map")) {
      ColumnType key = type(tokens);
      tokens.expect(HiveLexer.COMMA, "a comma");
      type = new ColumnType.MapOf(key, type(tokens));
    } else {
      List<Column> fields = new ArrayList<>();
      do {
        String name = tokens.anyName("a field's name");
        tokens.expect(HiveLexer.COLON, "a colon");
        fields.add(Column.of(name, type(tokens)));
      } while (tokens.accept(HiveLexer.COMMA));
      type = new ColumnType.Struct(fields);
    }
    tokens.expect(HiveLexer.GREATER, ">");
    tokens.leave(level);
    return type;
  }
}
