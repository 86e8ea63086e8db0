package io.logshelf.cli.query;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Durations;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.dialect.Translation;
import io.logshelf.cli.output.ResultColumn;
import io.logshelf.cli.output.ResultOutput;
import io.logshelf.cli.output.ResultWriter;
import io.logshelf.cli.query.Planner.Planned;
import io.logshelf.cli.syntax.SqlText;
import io.logshelf.cli.terminal.Terminal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs Hive's SELECT, WITH and VALUES, one query at a time. A query sees one version of the
 * catalog, and lets go of the catalog before its first row. DuckDB opens with the first query.
 */
public final class QueryEngine implements AutoCloseable {
  private final Catalog catalog;
  private final Terminal terminal;
  private @Nullable FutureTask<DuckDb> database;
  private volatile @Nullable Execution running;
  private volatile boolean cancelled;

  public QueryEngine(Catalog catalog, Terminal terminal) {
    this.catalog = catalog;
    this.terminal = terminal;
  }

  /** Loads the libraries that a query needs on a thread of its own, while the caller goes on. */
  public static Thread preload() {
    Thread loading =
        new Thread(
            () -> {
              SqlText.of("SELECT * FROM logs WHERE n >= 1 AND s = 'a'");
              DuckDb.load();
              Json.parse("{}");
            },
            "preload");
    loading.start();
    return loading;
  }

  /** Prints a query's rows, and gives its status line: how many, and what was read for them. */
  public String print(SqlText query, QuerySettings settings, ResultOutput output) {
    long start = terminal.clock().millis();
    Planned planned = plan(query, settings, null);
    List<ResultColumn> heading = new ArrayList<>();
    for (Column column : planned.query().columns()) {
      heading.add(
          new ResultColumn(planned.query().label(heading.size()), Transfer.kind(column.type())));
    }
    long count = 0;
    JoinedText text = new JoinedText(planned.query().columns());
    try (Execution rows = execute(planned, Transfer.forPrinting(planned.query(), text))) {
      // A query that fails at once prints nothing, not even a header.
      boolean more = rows.next();
      if (terminal.screen().showsOutput()) {
        rows.hideProgress();
      }
      @Nullable String[] values = new String[heading.size()];
      List<@Nullable String> row = Arrays.asList(values);
      try (ResultWriter writer = output.open(heading)) {
        for (; more; more = rows.next()) {
          text.read(rows.result(), values);
          writer.row(row);
          count++;
        }
      }
    }
    Duration taken = Duration.ofMillis(terminal.clock().millis() - start);
    StringJoiner status =
        new StringJoiner("; ")
            .add("Fetched " + Quantities.count(count, "row") + " in " + Durations.format(taken));
    for (ScanSource source : planned.sources()) {
      status.add(source.scan().table().name() + ": " + source.summary());
    }
    return status.toString();
  }

  /** What the query would read, down to each file. No data file is opened. */
  public List<String> explain(SqlText query, QuerySettings settings) {
    List<String> lines = new ArrayList<>();
    for (ScanSource source : plan(query, settings, null).sources()) {
      Table table = source.scan().table();
      lines.add(table.name() + ": " + source.summary());
      String partition = "";
      for (DataFile file : source.files()) {
        String name = PartitionPaths.name(table, file.partition());
        if (!name.equals(partition)) {
          lines.add("  " + name);
          partition = name;
        }
        lines.add("    " + file.name() + "  " + Quantities.size(file.content().sizeBytes()));
      }
    }
    return lines.isEmpty() ? List.of("No table is read") : lines;
  }

  /** The query's columns, named as Hive names them. The query is not run. */
  public List<Column> describe(SqlText query, QuerySettings settings) {
    try (Preparation preparation = new Preparation(settings)) {
      return Translation.of(query, preparation.planner).columns();
    }
  }

  /** The query's rows, converted to the given types as INSERT converts them. */
  public QueryRows rows(SqlText query, QuerySettings settings, List<ColumnType> types) {
    return rows(plan(query, settings, translation -> translation.convertedTo(types)));
  }

  /**
   * As {@link #rows}, for a table's columns: a value that is too large fails with its column's
   * name.
   */
  public QueryRows rowsFor(SqlText query, QuerySettings settings, List<Column> columns) {
    return rows(plan(query, settings, translation -> translation.storedIn(columns)));
  }

  private QueryRows rows(Planned planned) {
    return execute(planned, Transfer.forValues(planned.query()));
  }

  /** Makes the query that is running, if any, fail soon. From any thread. */
  public void cancel() {
    cancelled = true;
    Execution execution = running;
    if (execution != null) {
      execution.interrupt();
    }
  }

  @Override
  public void close() {
    if (database != null) {
      database().close();
      database = null;
    }
  }

  static LogshelfException cancelled() {
    return new LogshelfException("Cancelled");
  }

  private Planned plan(
      SqlText query, QuerySettings settings, @Nullable UnaryOperator<Translation> conversion) {
    cancelled = false;
    open(List.of());
    try (Preparation preparation = new Preparation(settings)) {
      Translation translation = Translation.of(query, preparation.planner);
      return preparation.planner.plan(
          conversion == null ? translation : conversion.apply(translation));
    }
  }

  private Execution execute(Planned planned, String sql) {
    Execution execution = new Execution(planned, catalog, terminal, this::checkCancelled);
    running = execution;
    try {
      Set<Path> elsewhere = new HashSet<>();
      for (LocalFiles.Parquet file : execution.localize()) {
        if (!database().mayRead(file.path())) {
          elsewhere.add(file.path().getParent());
        }
      }
      if (!elsewhere.isEmpty()) {
        close();
        open(elsewhere);
      }
      execution.start(database().connect(), sql);
      return execution;
    } catch (RuntimeException e) {
      execution.close();
      throw e;
    }
  }

  private void checkCancelled() {
    if (cancelled) {
      throw cancelled();
    }
  }

  /** Starts opening DuckDB, unless it is open, so that the catalog can be read meanwhile. */
  private void open(Collection<Path> otherFolders) {
    if (database != null) {
      return;
    }
    database =
        new FutureTask<>(
            () -> {
              Path scratch = Files.createDirectories(catalog.context().scratchFolder());
              List<Path> folders = new ArrayList<>(List.of(catalog.cacheFolder().toRealPath()));
              if (catalog.location().isLocal() && Files.exists(catalog.location().toPath())) {
                folders.add(catalog.location().toPath().toRealPath());
              }
              folders.addAll(otherFolders);
              return new DuckDb(
                  folders,
                  scratch.resolve(
                      "spill-" + Long.toHexString(ThreadLocalRandom.current().nextLong())));
            });
    new Thread(database, "duckdb-open").start();
  }

  private DuckDb database() {
    open(List.of());
    try {
      return Objects.requireNonNull(database).get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw cancelled();
    } catch (ExecutionException e) {
      database = null;
      throw new LogshelfException("Cannot start DuckDB: " + e.getCause(), e);
    }
  }

  /** What planning may need, each opened when it first does. */
  private final class Preparation implements AutoCloseable {
    private final Planner planner;
    private @Nullable CatalogView view;
    private @Nullable DuckSession session;

    Preparation(QuerySettings settings) {
      planner = new Planner(catalog, settings, this::view, this::session);
    }

    private CatalogView view() {
      view = view != null ? view : catalog.read();
      return view;
    }

    private DuckSession session() {
      session = session != null ? session : database().connect();
      return session;
    }

    @Override
    public void close() {
      if (view != null) {
        view.close();
      }
      if (session != null) {
        session.close();
      }
    }
  }
}
