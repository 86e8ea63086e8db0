package io.logshelf.cli.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.Housekeeping;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.TableName;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.output.OutputFormat;
import io.logshelf.cli.output.ResultOutput;
import io.logshelf.cli.query.QueryEngine;
import io.logshelf.cli.query.QuerySettings;
import io.logshelf.cli.query.SystemTable;
import io.logshelf.cli.script.Setting;
import io.logshelf.cli.script.Settings;
import io.logshelf.cli.terminal.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The state that statements share, and what they work with. For one thread, but for cancelling. */
public final class Session implements AutoCloseable {
  private final Catalog catalog;
  private final Terminal terminal;
  private final ResultOutput output;
  private final Settings settings;
  private final QueryEngine engine;
  private String database = TableName.DEFAULT_DATABASE;
  private boolean silent;
  private @Nullable Long firstCommit;
  private volatile boolean cancelled;

  /** The caller closes the catalog and the output. */
  public Session(Catalog catalog, Terminal terminal, ResultOutput output) {
    this.catalog = catalog;
    this.terminal = terminal;
    this.output = output;
    this.settings = new Settings(terminal.environment(), catalog.location().toString());
    this.engine = new QueryEngine(catalog, terminal);
  }

  public Catalog catalog() {
    return catalog;
  }

  public Settings settings() {
    return settings;
  }

  /** Changes a setting or a variable, with a note if it is one that only tunes Hive. */
  public void set(String name, String value) {
    settings.set(name, value);
    if (Settings.isIgnored(name)) {
      status("Note: " + name + " does nothing here");
    }
  }

  public String database() {
    return database;
  }

  public void use(String name) {
    String wanted = TableName.database(name);
    if (!wanted.equals(SystemTable.DATABASE)) {
      read(view -> database(view, wanted));
    }
    database = wanted;
  }

  /** Leaves out status lines from now on. Errors are still printed. */
  public void silence() {
    silent = true;
  }

  /** Stops the statement that is running, which then changes nothing. From any thread. */
  public void cancel() {
    cancelled = true;
    engine.cancel();
  }

  /**
   * Empties the trash and trims the journal, if this session has committed and that is due. A
   * failure is only a warning, because the statements have succeeded.
   */
  public void tidyUp() {
    if (firstCommit == null) {
      return;
    }
    try {
      Housekeeping housekeeping = catalog.housekeeping();

      if (housekeeping.isDue(firstCommit - 1)) {
        housekeeping.run();
      }
    } catch (LogshelfException failure) {
      terminal.status(
          "Warning: the trash and the journal were not tidied: " + failure.getMessage());
    }
  }

  @Override
  public void close() {
    engine.close();
  }

  void beginStatement() {
    cancelled = false;
  }

  void checkCancelled() {
    if (cancelled) {
      throw new LogshelfException("Cancelled; nothing was changed");
    }
  }

  Terminal terminal() {
    return terminal;
  }

  Storage storage() {
    return catalog.storage();
  }

  QueryEngine engine() {
    return engine;
  }

  QuerySettings querySettings() {
    return new QuerySettings(database, settings.isStrict(Setting.QUERY_MODE));
  }

  /** The place that a path names. A relative one is in the warehouse. */
  Location place(String path) {
    return catalog.location().resolve(path);
  }

  <T> T read(Function<CatalogView, T> reader) {
    try (CatalogView view = catalog.read()) {
      return reader.apply(view);
    }
  }

  /** Commits a statement's whole change. After a lost race, the change is made again. */
  void change(String what, Consumer<Transaction> change) {
    checkCancelled();
    long version = catalog.commit(what, change);
    firstCommit = firstCommit == null ? version : firstCommit;
  }

  /** As {@link #change}, and gives the result of the try that was committed. */
  <T> T commit(String what, Function<Transaction, T> change) {
    List<T> results = new ArrayList<>();
    change(what, transaction -> results.add(change.apply(transaction)));
    return results.get(results.size() - 1);
  }

  static Database database(CatalogView view, String name) {
    return view.database(name)
        .orElseThrow(
            () ->
                new LogshelfException(
                    "Database %s does not exist; SHOW DATABASES lists those that do"
                        .formatted(name)));
  }

  ResultOutput output() {
    return settings.isOn(Setting.PRINT_HEADER)
        ? new ResultOutput(output.stream(), output.options().withHeader())
        : output;
  }

  /** Prints lines of tab-separated cells, meant to be read or copied, so never in a box. */
  void printReport(String name, List<List<String>> lines) {
    OutputFormat format = output.options().format();
    if (format == OutputFormat.CSV || format == OutputFormat.JSONL) {
      output.printLines(name, lines.stream().map(cells -> String.join("\t", cells)).toList());
      return;
    }
    StringBuilder text = new StringBuilder();
    for (List<String> cells : lines) {
      text.append(String.join("\t", cells.stream().map(TerminalText::escape).toList()));
      text.append('\n');
    }
    try {
      output.stream().write(text.toString().getBytes(UTF_8));
      output.stream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void printText(String name, List<String> lines) {
    printReport(name, lines.stream().map(List::of).toList());
  }

  void status(String message) {
    if (!silent) {
      terminal.status(message);
    }
  }
}
