package io.logshelf.cli.statement;

import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat;
import io.logshelf.catalog.table.TableName;
import io.logshelf.cli.syntax.StringLiterals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes a table's definition in HiveQL, a clause at a time. */
final class HiveDdl {
  private static final List<Map.Entry<String, String>> DELIMITER_CLAUSES =
      List.of(
          Map.entry(TableFormat.FIELD_DELIMITER, "FIELDS TERMINATED BY"),
          Map.entry(TableFormat.ESCAPE_CHARACTER, "ESCAPED BY"),
          Map.entry(TableFormat.COLLECTION_DELIMITER, "COLLECTION ITEMS TERMINATED BY"),
          Map.entry(TableFormat.MAP_KEY_DELIMITER, "MAP KEYS TERMINATED BY"),
          Map.entry(TableFormat.NULL_FORMAT, "NULL DEFINED AS"));

  private final Table table;
  private final List<String> lines = new ArrayList<>();

  private HiveDdl(Table table) {
    this.table = table;
  }

  /** A CREATE TABLE, without a semicolon, that makes the same table in that folder. */
  static List<String> createTable(Table table, String folder) {
    HiveDdl ddl = new HiveDdl(table);
    ddl.columns();
    ddl.buckets();
    ddl.format();
    ddl.lines.add("LOCATION " + StringLiterals.quote(folder));
    Map<String, String> properties = HiveProperties.shown(table);
    properties.keySet().removeAll(Set.of(Table.COMMENT, HiveProperties.EXTERNAL));
    ddl.properties("TBLPROPERTIES", properties);
    return ddl.lines;
  }

  static String name(TableName name) {
    return (name.database().equals(TableName.DEFAULT_DATABASE) ? "" : quote(name.database()) + ".")
        + quote(name.table());
  }

  static String quote(String name) {
    return StringLiterals.quoteName(name);
  }

  /** Lines for a heading and its items in parentheses, one a line. */
  static List<String> list(String heading, List<String> items) {
    List<String> lines = new ArrayList<>(List.of(heading + " ("));
    for (int i = 0; i < items.size(); i++) {
      lines.add("  " + items.get(i) + (i + 1 < items.size() ? "," : ")"));
    }
    return lines;
  }

  private void columns() {
    String create = table.external() ? "CREATE EXTERNAL TABLE " : "CREATE TABLE ";
    lines.addAll(list(create + name(table.name()), definitions(table.columns())));
    String comment = table.properties().get(Table.COMMENT);
    if (comment != null) {
      lines.add("COMMENT " + StringLiterals.quote(comment));
    }
    if (!table.partitionColumns().isEmpty()) {
      lines.addAll(list("PARTITIONED BY", definitions(table.partitionColumns())));
    }
  }

  private static List<String> definitions(List<Column> columns) {
    return columns.stream().map(column -> definition(column, quote(column.name()) + " ")).toList();
  }

  private static String definition(Column column, String start) {
    return start
        + type(column.type())
        + (column.comment().isEmpty() ? "" : " COMMENT " + StringLiterals.quote(column.comment()));
  }

  private static String type(ColumnType type) {
    if (type instanceof ColumnType.ArrayOf array) {
      return "array<" + type(array.element()) + ">";
    }
    if (type instanceof ColumnType.MapOf map) {
      return "map<" + type(map.key()) + "," + type(map.value()) + ">";
    }
    if (type instanceof ColumnType.Struct struct) {
      return struct.fields().stream()
          .map(field -> definition(field, quote(field.name()) + ":"))
          .collect(Collectors.joining(",", "struct<", ">"));
    }
    return type.hiveName();
  }

  private void buckets() {
    Buckets buckets = table.buckets();
    if (buckets == null) {
      return;
    }
    String columns =
        buckets.columns().stream().map(HiveDdl::quote).collect(Collectors.joining(", "));
    String sortKeys =
        buckets.sortedBy().stream()
            .map(key -> quote(key.column()) + (key.ascending() ? " ASC" : " DESC"))
            .collect(Collectors.joining(", "));
    lines.add(
        "CLUSTERED BY (%s)%s INTO %d BUCKETS"
            .formatted(
                columns,
                sortKeys.isEmpty() ? "" : " SORTED BY (" + sortKeys + ")",
                buckets.count()));
  }

  private void format() {
    Map<String, String> declared = table.format().serdeProperties();
    List<String> delimiters =
        DELIMITER_CLAUSES.stream()
            .filter(clause -> declared.containsKey(clause.getKey()))
            .map(
                clause ->
                    clause.getValue()
                        + " "
                        + StringLiterals.quote(declared.getOrDefault(clause.getKey(), "")))
            .toList();
    if (delimiters.size() < declared.size()) {
      String serde = HiveFormat.of(table.format().fileFormat()).serde();
      lines.add("ROW FORMAT SERDE " + StringLiterals.quote(serde));
      properties("WITH SERDEPROPERTIES", declared);
    } else if (!delimiters.isEmpty()) {
      lines.add("ROW FORMAT DELIMITED " + String.join(" ", delimiters));
    }
    lines.add("STORED AS " + table.format().fileFormat());
  }

  private void properties(String heading, Map<String, String> properties) {
    if (!properties.isEmpty()) {
      lines.addAll(
          list(
              heading,
              properties.entrySet().stream()
                  .map(
                      pair ->
                          StringLiterals.quote(pair.getKey())
                              + "="
                              + StringLiterals.quote(pair.getValue()))
                  .toList()));
    }
  }
}
