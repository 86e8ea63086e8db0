package io.logshelf.cli.query;

import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.cli.dialect.DuckSql;
import io.logshelf.cli.dialect.Scan;
import io.logshelf.cli.query.LocalFiles.Parquet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes the SELECT that reads a scan's columns from Parquet files. */
final class ParquetScan {
  /**
   * Up to this many files, partition values are looked up in a list, which keeps the rows in the
   * files' order. DuckDB copies the list for each vector of rows, so more files need a join.
   */
  private static final int MAX_LISTED_FILES = 500;

  private final Scan scan;
  private final DuckSession session;

  ParquetScan(Scan scan, DuckSession session) {
    this.scan = scan;
    this.session = session;
  }

  /**
   * Reads each file in the types that it has, and converts above the scan. Told to widen a column
   * while reading, DuckDB rounds a condition's constant to the file's type, and loses rows.
   */
  String select(List<Parquet> files) {
    List<Column> columns = scan.dataColumns();
    Map<List<String>, List<Parquet>> byTypes = new LinkedHashMap<>();
    for (Parquet file : files) {
      List<String> types = new ArrayList<>();
      for (Column column : columns) {
        StoredColumn stored =
            column.type().isNested() ? null : file.content().column(column.name()).orElse(null);
        types.add(DuckSql.type(stored == null ? column.type() : stored.type()));
      }
      byTypes.computeIfAbsent(types, unseen -> new ArrayList<>()).add(file);
    }
    StringJoiner groups = new StringJoiner(" UNION ALL ").setEmptyValue(nothing());
    int number = 0;
    for (Map.Entry<List<String>, List<Parquet>> group : byTypes.entrySet()) {
      groups.add(group(scan.relation() + "_files" + number++, group.getKey(), group.getValue()));
    }
    return groups.toString();
  }

  private String nothing() {
    StringJoiner select = selectList();
    for (List<Column> columns : List.of(scan.dataColumns(), scan.pathColumns())) {
      for (Column column : columns) {
        add(select, "NULL", column);
      }
    }
    return select + " WHERE false";
  }

  private String group(String name, List<String> storedTypes, List<Parquet> files) {
    StringJoiner select = selectList();
    // Under names of our own: a column called file_index would hide DuckDB's.
    StringJoiner schema =
        new StringJoiner(", ", "MAP {", "}")
            .setEmptyValue("MAP {" + field("no column", "none", "BOOLEAN") + "}");
    List<Column> columns = scan.dataColumns();
    for (int i = 0; i < columns.size(); i++) {
      schema.add(field(columns.get(i).name(), "d" + i, storedTypes.get(i)));
      add(select, "r.d" + i, columns.get(i));
    }
    String join = addPathColumns(select, name, files);
    StringJoiner paths = new StringJoiner("\0");
    long rows = 0;
    for (Parquet file : files) {
      paths.add(DuckDb.glob(file.path()));
      // Never as few as there are files, or DuckDB would hold the rows in memory to join them.
      rows += Math.max(10, file.content().rows());
    }
    session.execute(
        "SET VARIABLE " + name + " = string_split(CAST(? AS VARCHAR), chr(0))", paths.toString());
    return select
        + " FROM read_parquet(getvariable('"
        + name
        + "'), hive_partitioning = false, explicit_cardinality = "
        + rows
        + ", schema = "
        + schema
        + ") AS r"
        + join;
  }

  /** Adds the columns that have one value in each file, and gives the join that they need. */
  private String addPathColumns(StringJoiner select, String name, List<Parquet> files) {
    List<List<@Nullable String>> joined = new ArrayList<>();
    for (Column column : scan.pathColumns()) {
      int level = scan.levelOf(column);
      List<@Nullable String> values = new ArrayList<>();
      for (Parquet file : files) {
        values.add(level < 0 ? file.place() : file.partition().value(level));
      }
      if (Collections.frequency(values, values.get(0)) == values.size()) {
        add(select, DuckSql.literal(Simple.STRING, values.get(0)), column);
      } else if (files.size() <= MAX_LISTED_FILES) {
        StringJoiner list =
            new StringJoiner(", ", "list_extract([", "], CAST(r.file_index AS BIGINT) + 1)");
        for (String value : values) {
          list.add(value == null ? "NULL" : DuckSql.text(value));
        }
        add(select, list.toString(), column);
      } else {
        add(select, "p.c" + joined.size(), column);
        joined.add(values);
      }
    }
    if (joined.isEmpty()) {
      return "";
    }
    try (DuckSession.Loader table = session.load(name, joined.size())) {
      for (int file = 0; file < files.size(); file++) {
        List<@Nullable String> row = new ArrayList<>();
        for (List<@Nullable String> values : joined) {
          row.add(values.get(file));
        }
        table.add(row);
      }
    }
    return " JOIN " + name + " AS p ON p.i = CAST(r.file_index AS BIGINT)";
  }

  private static StringJoiner selectList() {
    return new StringJoiner(", ", "SELECT ", "").add("CAST(1 AS BIGINT) AS " + Scan.WEIGHT);
  }

  private static void add(StringJoiner select, String sql, Column column) {
    select.add(DuckSql.cast(sql, column.type()) + " AS " + DuckSql.name(column.name()));
  }

  private static String field(String stored, String name, String type) {
    return DuckSql.text(stored)
        + ": {name: '"
        + name
        + "', type: "
        + DuckSql.text(type)
        + ", default_value: NULL}";
  }
}
