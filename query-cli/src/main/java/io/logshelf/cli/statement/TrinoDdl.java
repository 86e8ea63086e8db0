package io.logshelf.cli.statement;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat;
import io.logshelf.catalog.table.TableFormat.FileFormat;
import io.logshelf.catalog.table.TableName;
import io.logshelf.catalog.text.TerminalText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a table's definition for Trino's Hive connector, in a catalog named {@code hive}. */
record TrinoDdl(Table table) {
  /**
   * The CREATE TABLE, and the calls that register the partitions.
   *
   * @param unusual the folders of the partitions that a listing would not find
   */
  List<String> statements(String folder, Map<PartitionKey, String> unusual) {
    TableName name = table.name();
    List<String> lines =
        HiveDdl.list(
            "CREATE TABLE hive." + quote(name.database()) + "." + quote(name.table()),
            Columns.all(table).stream().map(TrinoDdl::definition).toList());
    lines.addAll(HiveDdl.list("WITH", properties(folder)));
    lines.add(lines.remove(lines.size() - 1) + ";");
    String which = text(name.database()) + ", " + text(name.table());
    unusual.forEach(
        (key, place) -> {
          Stream<String> values =
              key.values().stream()
                  .map(value -> Objects.requireNonNullElse(value, PartitionPaths.DEFAULT_MARKER));
          lines.add(
              "CALL hive.system.register_partition(%s, %s, %s, %s);"
                  .formatted(which, partitionNames(), array(values), text(place)));
        });
    if (!table.partitionColumns().isEmpty()) {
      lines.add("CALL hive.system.sync_partition_metadata(" + which + ", 'FULL');");
    }
    return lines;
  }

  private List<String> properties(String folder) {
    List<String> properties = new ArrayList<>();
    properties.add("external_location = " + text(folder));
    properties.add("format = " + text(table.format().fileFormat().name()));
    if (!table.partitionColumns().isEmpty()) {
      properties.add("partitioned_by = " + partitionNames());
    }
    Buckets buckets = table.buckets();
    if (buckets != null) {
      properties.add("bucketed_by = " + array(buckets.columns().stream()));
      properties.add("bucket_count = " + buckets.count());
      properties.add("bucketing_version = " + buckets.version());
    }
    if (table.format().fileFormat() != FileFormat.PARQUET) {
      properties.addAll(textProperties());
    }
    return properties;
  }

  private List<String> textProperties() {
    Map<String, String> declared = new TreeMap<>(table.format().serdeProperties());
    declared.putAll(HiveProperties.reading(table));
    List<String> properties = new ArrayList<>();
    declared.forEach(
        (key, value) ->
            properties.add(
                switch (key) {
                  case "skip.header.line.count" -> "skip_header_line_count = " + value.strip();
                  case "skip.footer.line.count" -> "skip_footer_line_count = " + value.strip();
                  case TableFormat.NULL_FORMAT -> "null_format = " + text(value);
                  case TableFormat.FIELD_DELIMITER -> "textfile_field_separator = " + text(value);
                  case TableFormat.ESCAPE_CHARACTER ->
                      "textfile_field_separator_escape = " + text(value);
                  default ->
                      throw new LogshelfException(
                          "Trino's CREATE TABLE cannot set %s; run the statements FOR HIVE against its metastore"
                              .formatted(key));
                }));
    return properties;
  }

  private String partitionNames() {
    return array(table.partitionColumns().stream().map(Column::name));
  }

  private static String definition(Column column) {
    return quote(column.name())
        + " "
        + type(column.type())
        + (column.comment().isEmpty() ? "" : " COMMENT " + text(column.comment()));
  }

  private static String type(ColumnType type) {
    if (type instanceof ColumnType.ArrayOf array) {
      return "array(" + type(array.element()) + ")";
    }
    if (type instanceof ColumnType.MapOf map) {
      return "map(" + type(map.key()) + ", " + type(map.value()) + ")";
    }
    if (type instanceof ColumnType.Struct struct) {
      return struct.fields().stream()
          .map(field -> quote(field.name()) + " " + type(field.type()))
          .collect(Collectors.joining(", ", "row(", ")"));
    }
    return switch (type.hiveName()) {
      case "string" -> "varchar";
      case "binary" -> "varbinary";
      case "float" -> "real";
      case "int" -> "integer";
      default -> type.hiveName();
    };
  }

  private static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private static String array(Stream<String> values) {
    return values.map(TrinoDdl::text).collect(Collectors.joining(", ", "ARRAY[", "]"));
  }

  /** A string literal, with Unicode escapes if it holds a control character. */
  private static String text(String value) {
    String quoted = "'" + value.replace("'", "''") + "'";
    if (value.chars().noneMatch(c -> TerminalText.isControl((char) c))) {
      return quoted;
    }
    return quoted
        .chars()
        .mapToObj(
            c ->
                c == '\\' || TerminalText.isControl((char) c)
                    ? "\\%04X".formatted(c)
                    : String.valueOf((char) c))
        .collect(Collectors.joining("", "U&", ""));
  }
}
