package io.logshelf.cli.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogContext;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.cli.Cli;
import io.logshelf.cli.output.OutputFormat;
import io.logshelf.cli.output.OutputOptions;
import io.logshelf.cli.output.ResultOutput;
import io.logshelf.cli.terminal.Screen;
import io.logshelf.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.function.UnaryOperator;

/** One session on a warehouse in a test's folder, which statements know as the variable dir. */
public final class TestSession implements AutoCloseable {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final Terminal terminal;
  private final Catalog catalog;
  private final Session session;

  public TestSession(Path folder) {
    this(folder, storage -> storage);
  }

  /** With a storage that the test has wrapped, to make it fail. */
  public TestSession(Path folder, UnaryOperator<Storage> wrapper) {
    terminal =
        new Terminal(
            InputStream.nullInputStream(),
            out,
            new PrintStream(err, true, UTF_8),
            Screen.NONE,
            Map.of(
                "XDG_CACHE_HOME", folder.resolve("cache").toString(),
                "XDG_STATE_HOME", folder.resolve("state").toString()),
            Clock.systemUTC());
    CatalogContext usual = CatalogContext.of(terminal.environment(), terminal.clock());
    catalog =
        Catalog.open(
            Location.of(folder.resolve("warehouse")),
            new CatalogContext(wrapper.apply(usual.storage()), usual.cacheFolder(), usual.clock()));
    session =
        new Session(catalog, terminal, new ResultOutput(out, OutputOptions.of(OutputFormat.TSV)));
    session.set("hivevar:dir", folder.toString());
  }

  public Session session() {
    return session;
  }

  public Terminal terminal() {
    return terminal;
  }

  public Cli.Result run(String script) {
    boolean succeeded = new ScriptRunner(session).run(script, "");
    Cli.Result result = new Cli.Result(succeeded ? 0 : 1, out.toString(UTF_8), err.toString(UTF_8));
    out.reset();
    err.reset();
    return result;
  }

  @Override
  public void close() {
    session.close();
    catalog.close();
  }
}
