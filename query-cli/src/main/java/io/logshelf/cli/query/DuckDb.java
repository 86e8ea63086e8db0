package io.logshelf.cli.query;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.cli.dialect.DuckSql;
import io.logshelf.cli.dialect.JavaFunctions;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicReference;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * An in-memory DuckDB that can read only some folders, loads no extension and cannot be set up
 * otherwise afterwards. The translation never lets a query name a file; this is the second fence.
 */
final class DuckDb implements AutoCloseable {
  private static final String URL = "jdbc:duckdb:";

  private final DuckDBConnection root;
  private final List<Path> folders;

  private final AtomicReference<@Nullable LogshelfException> functionFailure =
      new AtomicReference<>();
  private volatile JavaFunctions functions = new JavaFunctions();
  private boolean hasFunctions;

  /** DuckDB makes the spill folder if it needs it, and removes it again. */
  DuckDb(Collection<Path> folders, Path spillFolder) throws SQLException {
    this.folders = List.copyOf(folders);
    Properties options = new Properties();
    options.setProperty("autoinstall_known_extensions", "false");
    options.setProperty("autoload_known_extensions", "false");
    options.setProperty("temp_directory", spillFolder.toString());
    this.root = (DuckDBConnection) new DuckDBDriver().connect(URL, options);
    StringJoiner allowed = new StringJoiner(", ", "[", "]");
    for (Path folder : folders) {
      allowed.add(DuckSql.text(folder.toString())).add(DuckSql.text(glob(folder)));
    }
    try (java.sql.Statement statement = root.createStatement()) {
      statement.execute(
          "SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian';"
              + " SET GLOBAL ieee_floating_point_ops = false;"
              + " SET GLOBAL enable_external_file_cache = false;"
              + " SET allowed_directories = "
              + allowed
              + ";"
              + " SET allowed_configs = ['disabled_optimizers', 'enable_progress_bar', 'enable_progress_bar_print'];"
              + " SET enable_external_access = false; SET lock_configuration = true");
    }
  }

  /** Loads the native library and the driver's classes, which takes longer than most queries. */
  static void load() {
    try {
      Class.forName("org.duckdb.DuckDBDriver");
      Class.forName("org.duckdb.DuckDBNative");
    } catch (ClassNotFoundException | LinkageError reportedWhenOpened) {
      return;
    }
  }

  /** DuckDB takes each file's name for a glob: this is the one that matches only that file. */
  static String glob(Path file) {
    return file.toString().replace("[", "[[]").replace("*", "[*]").replace("?", "[?]");
  }

  boolean mayRead(Path file) {
    for (Path folder : folders) {
      if (file.startsWith(folder)) {
        return true;
      }
    }
    return false;
  }

  /** One session is in use at a time. */
  DuckSession connect() {
    functions = new JavaFunctions();
    functionFailure.set(null);
    try {
      return new DuckSession(this, root.duplicate());
    } catch (SQLException e) {
      throw explain(e);
    }
  }

  /** Registers the function that calls back into Java, which most queries can start without. */
  void provideFunctionsFor(String sql) throws SQLException {
    if (hasFunctions || !sql.contains(JavaFunctions.NAME)) {
      return;
    }
    try (DuckDBLogicalType text = DuckDBLogicalType.of(DuckDBColumnType.VARCHAR)) {
      DuckDBFunctions.scalarFunction()
          .withName(JavaFunctions.NAME)
          .withVarArgs(text)
          .withReturnType(text)
          .withVectorizedFunction(this::callJava)
          .register(root);
    }
    hasFunctions = true;
  }

  /** The failure without DuckDB's own SQL, which the user has not written. */
  LogshelfException explain(SQLException failure) {
    LogshelfException inJava = functionFailure.getAndSet(null);
    if (inJava != null) {
      return inJava;
    }
    String message = String.valueOf(failure.getMessage());
    if (message.contains("INTERRUPT Error")) {
      return QueryEngine.cancelled();
    }
    return new LogshelfException(DuckMessages.reworded(message), failure);
  }

  @Override
  public void close() {
    try {
      root.close();
    } catch (SQLException e) {
      throw explain(e);
    }
  }

  private void callJava(DuckDBDataChunkReader input, DuckDBWritableVector output) {
    String function = input.vector(0).getString(0);
    List<@Nullable String> arguments = Arrays.asList(new String[(int) input.columnCount() - 1]);
    String[] results = new String[(int) input.rowCount()];
    for (int row = 0; row < results.length; row++) {
      for (int i = 0; i < arguments.size(); i++) {
        arguments.set(i, input.vector(i + 1).getString(row));
      }
      try {
        results[row] = functions.apply(function, arguments);
      } catch (RuntimeException | StackOverflowError e) {
        String cause =
            e instanceof StackOverflowError
                ? "the pattern is too complex for so long a text"
                : e.getMessage();
        LogshelfException failure = new LogshelfException(function + ": " + cause, e);
        functionFailure.set(failure);
        throw failure;
      }
    }
    output.setStrings(0, results);
  }
}
