package io.logshelf.cli.statement;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.syntax.HiveParser.ColumnContext;
import io.logshelf.cli.syntax.HiveParser.ColumnsContext;
import io.logshelf.cli.syntax.HiveParser.CommentContext;
import io.logshelf.cli.syntax.HiveParser.FieldContext;
import io.logshelf.cli.syntax.HiveParser.NameContext;
import io.logshelf.cli.syntax.HiveParser.TypeContext;
import io.logshelf.cli.syntax.SqlException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads columns and their types. */
final class ColumnDefinitions {
  private static final int DEFAULT_PRECISION = 10;

  private ColumnDefinitions() {}

  static List<Column> of(ColumnsContext columns) {
    return columns.column().stream().map(ColumnDefinitions::of).toList();
  }

  static Column of(ColumnContext column) {
    return column(column.name(), column.type(), column.comment());
  }

  private static Column column(
      NameContext name, TypeContext type, @Nullable CommentContext comment) {
    return Clauses.at(name, () -> Column.of(Clauses.name(name), type(type)))
        .withComment(Clauses.comment(comment));
  }

  private static ColumnType type(TypeContext type) {
    return Clauses.at(type, () -> type.LESS() == null ? primitive(type) : nested(type));
  }

  private static ColumnType primitive(TypeContext type) {
    String name = Clauses.name(type.name());
    List<Integer> sizes = type.INTEGER().stream().map(Clauses::integer).toList();
    if (name.equals("decimal") || name.equals("numeric") || name.equals("dec")) {
      return new ColumnType.Decimal(
          sizes.isEmpty() ? DEFAULT_PRECISION : sizes.get(0), sizes.size() < 2 ? 0 : sizes.get(1));
    }
    if (name.equals("varchar") || name.equals("char")) {
      if (sizes.size() != 1) {
        throw Clauses.error(type, "give a length, as in %s(20), or use STRING".formatted(name));
      }
      return name.equals("char")
          ? new ColumnType.Char(sizes.get(0))
          : new ColumnType.Varchar(sizes.get(0));
    }
    String usual = Map.of("integer", "int", "real", "float").getOrDefault(name, name);
    for (Simple simple : Simple.values()) {
      if (simple.hiveName().equals(usual) && sizes.isEmpty()) {
        return simple;
      }
    }
    throw unknown(type);
  }

  private static ColumnType nested(TypeContext type) {
    String name = Clauses.name(type.name());
    List<ColumnType> parts = type.type().stream().map(ColumnDefinitions::type).toList();
    if (name.equals("array") && parts.size() == 1) {
      return new ColumnType.ArrayOf(parts.get(0));
    }
    if (name.equals("map") && parts.size() == 2) {
      if (parts.get(0).isNested()) {
        throw Clauses.error(type.type(0), "a MAP's key needs a primitive type");
      }
      return new ColumnType.MapOf(parts.get(0), parts.get(1));
    }
    if (name.equals("struct") && parts.isEmpty()) {
      Map<String, Column> fields = new LinkedHashMap<>();
      for (FieldContext field : type.field()) {
        Column column = column(field.name(), field.type(), field.comment());
        if (fields.put(column.name(), column) != null) {
          throw Clauses.error(field, "field %s is declared twice".formatted(column.name()));
        }
      }
      return new ColumnType.Struct(List.copyOf(fields.values()));
    }
    throw unknown(type);
  }

  private static SqlException unknown(TypeContext type) {
    return Clauses.error(
        type,
        "type %s is not supported; use BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, DECIMAL(p,s), STRING, VARCHAR(n), CHAR(n), BINARY, DATE, TIMESTAMP, ARRAY<t>, MAP<k,v> or STRUCT<name:t>"
            .formatted(TerminalText.excerpt(type.getText())));
  }
}
