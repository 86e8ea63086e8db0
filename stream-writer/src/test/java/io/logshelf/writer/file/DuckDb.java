package io.logshelf.writer.file;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** DuckDB, as a reader and writer of Parquet that shares no code with ours. */
public final class DuckDb {
  private static final Connection CONNECTION = connect();

  private DuckDb() {}

  /** Runs a statement, and gives each row of its result as its values with bars between them. */
  public static synchronized List<String> query(String sql) {
    try (Statement statement = CONNECTION.createStatement()) {
      List<String> rows = new ArrayList<>();
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        int columns = result.getMetaData().getColumnCount();
        while (result.next()) {
          StringJoiner row = new StringJoiner("|");
          for (int i = 1; i <= columns; i++) {
            row.add(result.getString(i));
          }
          rows.add(row.toString());
        }
      }
      return rows;
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
  }

  /** A FROM clause's term for the files. */
  public static String parquet(List<Path> files) {
    return files.stream()
        .map(file -> "'" + file + "'")
        .collect(
            Collectors.joining(
                ",", "read_parquet([", "], hive_partitioning=false, union_by_name=true)"));
  }

  private static Connection connect() {
    try {
      return DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }
}
