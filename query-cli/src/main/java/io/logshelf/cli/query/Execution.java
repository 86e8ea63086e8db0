package io.logshelf.cli.query;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.terminal.Progress;
import io.logshelf.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** A query that is running. It owns its connection, its copies of files and its progress line. */
final class Execution implements QueryRows {
  private static final long PROGRESS_INTERVAL_MILLIS = 200;

  private final Planner.Planned planned;
  private final List<Column> columns;
  private final LocalFiles files;
  private final Progress progress;
  private final Runnable checkCancelled;
  private @Nullable Timer timer;
  private volatile @Nullable DuckSession session;
  private volatile @Nullable DuckResult result;

  Execution(Planner.Planned planned, Catalog catalog, Terminal terminal, Runnable checkCancelled) {
    this.planned = planned;
    this.columns = planned.query().columns();
    this.files = new LocalFiles(catalog, checkCancelled);
    this.progress = terminal.progress();
    this.checkCancelled = checkCancelled;
    if (terminal.screen().showsErrors() && !planned.sources().isEmpty()) {
      timer = new Timer("progress", true);
      timer.schedule(new ProgressTask(), PROGRESS_INTERVAL_MILLIS, PROGRESS_INTERVAL_MILLIS);
    }
  }

  /** Brings the files to local disk, and gives their names there. */
  List<LocalFiles.Parquet> localize() {
    List<LocalFiles.Parquet> local = new ArrayList<>();
    for (ScanSource source : planned.sources()) {
      local.addAll(source.localize(files));
    }
    return local;
  }

  /** Takes the session over. */
  void start(DuckSession newSession, String sql) {
    session = newSession;
    if (timer != null) {
      newSession.execute("SET enable_progress_bar = true; SET enable_progress_bar_print = false");
    }
    try {
      for (ScanSource source : planned.sources()) {
        source.define(newSession, files);
      }
      result = newSession.prepare(sql);
    } catch (LogshelfException e) {
      throw files.namingFile(e);
    }
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public boolean next() {
    checkCancelled.run();
    try {
      return result().next();
    } catch (LogshelfException e) {
      throw files.namingFile(e);
    }
  }

  @Override
  public @Nullable Object value(int column) {
    return Transfer.value(result(), column, columns.get(column).type());
  }

  @Override
  public List<DataFile> filesRead(Table table) {
    List<DataFile> read = new ArrayList<>();
    for (ScanSource source : planned.sources()) {
      if (source.scan().table().id().equals(table.id())) {
        read.addAll(source.files());
      }
    }
    return read;
  }

  @Override
  public void hideProgress() {
    progress.close();
  }

  /** From any thread. */
  void interrupt() {
    DuckSession current = session;
    if (current != null) {
      current.interrupt();
    }
  }

  @Override
  public void close() {
    if (timer != null) {
      timer.cancel();
    }
    DuckSession current = session;
    try (files;
        progress) {
      if (current != null) {
        current.close();
      }
    }
  }

  DuckResult result() {
    return Objects.requireNonNull(result);
  }

  private final class ProgressTask extends TimerTask {
    @Override
    public void run() {
      long count = 0;
      for (ScanSource source : planned.sources()) {
        count += source.files().size();
      }
      DuckResult running = result;
      progress.update(
          running == null ? 0 : running.progress(), "reading " + Quantities.count(count, "file"));
    }
  }
}
