package io.logshelf.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.cli.output.OutputFormat;
import io.logshelf.cli.output.OutputOptions;
import io.logshelf.cli.output.ResultOutput;
import io.logshelf.cli.script.Setting;
import io.logshelf.cli.script.Settings;
import io.logshelf.cli.shell.Shell;
import io.logshelf.cli.statement.ScriptRunner;
import io.logshelf.cli.statement.Session;
import io.logshelf.cli.syntax.StringLiterals;
import io.logshelf.cli.terminal.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs HiveQL, with the options of Hive's and Impala's own command lines. */
@Command(
    name = "sql",
    description = {
      "Run HiveQL statements and queries.",
      "Without -q or -f it opens a shell, or runs the script on standard input."
    },
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  logshelf sql",
      "  logshelf sql -q \"SELECT host, count(*) FROM logs GROUP BY host\"",
      "  logshelf sql -q \"SHOW CREATE TABLE logs FOR TRINO\"",
      "  logshelf sql -f report.sql --hivevar day=07 --format csv -o report.csv"
    })
final class SqlCommand implements Callable<Integer> {
  private static final String STANDARD_INPUT = "-";

  private final Terminal terminal;

  @Option(
      names = {"-q", "--query", "-e"},
      paramLabel = "TEXT",
      description = "Statements to run, separated by semicolons.")
  private List<String> queries = new ArrayList<>();

  @Option(
      names = {"-f", "--query_file"},
      paramLabel = "FILE",
      description = "A script to run; - is standard input.")
  private @Nullable String file;

  @Option(
      names = {"-d", "--database"},
      paramLabel = "DB",
      description = "The database to start in. As in Hive, -d NAME=VALUE sets a variable instead.")
  private List<String> databasesAndVariables = new ArrayList<>();

  @Mixin private final WarehouseOption warehouse;
  @Mixin private final FormatOption format;

  @Option(
      names = {"-B", "--delimited"},
      description = "Print delimited rows, as --format tsv does.")
  private boolean delimited;

  @Option(
      names = "--output_delimiter",
      paramLabel = "CHAR",
      description = "The character between values, such as , or \\t.")
  private @Nullable String delimiter;

  @Option(names = "--print_header", description = "Print column names above delimited rows.")
  private boolean header;

  @Option(
      names = {"-o", "--output_file"},
      paramLabel = "FILE",
      description = "Write results to this file, which is emptied first.")
  private @Nullable Path outputFile;

  @Option(
      names = {"--hiveconf", "-hiveconf"},
      paramLabel = "NAME=VALUE",
      description = "Change a setting, as SET does.")
  private Map<String, String> configuration = new LinkedHashMap<>();

  @Option(
      names = {"--hivevar", "-hivevar", "--define", "--var"},
      paramLabel = "NAME=VALUE",
      description = "Give $${hivevar:NAME} and $${NAME} a value.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = {"-c", "--ignore_query_failure"},
      description = "Go on after a statement fails. The exit code still shows the failure.")
  private boolean ignoreFailures;

  @Option(
      names = {"-S", "--silent", "--quiet"},
      description = "Leave out status lines.")
  private boolean silent;

  SqlCommand(Terminal terminal) {
    this.terminal = terminal;
    this.warehouse = new WarehouseOption(terminal);
    this.format = new FormatOption(terminal);
  }

  @Override
  public Integer call() throws IOException {
    String script = script();
    OutputOptions options = outputOptions();
    try (Catalog catalog = warehouse.open();
        OutputStream toFile = outputFile == null ? null : Files.newOutputStream(outputFile);
        Session session =
            new Session(
                catalog,
                terminal,
                new ResultOutput(toFile == null ? terminal.out() : toFile, options))) {
      configure(session);
      boolean succeeded = true;
      if (script == null) {
        new Shell(session, terminal).run();
      } else {
        String origin = file == null || file.equals(STANDARD_INPUT) ? "" : file;
        succeeded = new ScriptRunner(session).run(script, origin);
      }
      session.tidyUp();
      return succeeded ? ExitCode.OK : ExitCode.SOFTWARE;
    }
  }

  /** The statements to run, or null if a person is to type them. */
  private @Nullable String script() throws IOException {
    if (!queries.isEmpty()) {
      if (file != null) {
        throw new LogshelfException("Give either -q or -f, not both");
      }
      return String.join("\n;", queries);
    }
    if (file == null && terminal.screen().typesInput()) {
      return null;
    }
    String name = file == null ? STANDARD_INPUT : file;
    if (Files.isDirectory(Path.of(name))) {
      throw new LogshelfException(name + " is a folder; -f takes a script");
    }
    if (outputFile != null
        && Files.exists(outputFile)
        && Files.exists(Path.of(name))
        && Files.isSameFile(outputFile, Path.of(name))) {
      throw new LogshelfException("-o would overwrite the script " + name);
    }
    byte[] bytes =
        name.equals(STANDARD_INPUT)
            ? terminal.in().readAllBytes()
            : Files.readAllBytes(Path.of(name));
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new LogshelfException("The script " + name + " is not in UTF-8; save it as that", e);
    }
  }

  private OutputOptions outputOptions() {
    boolean plain = delimited || delimiter != null || outputFile != null;
    OutputFormat chosen = plain && !format.isGiven() ? OutputFormat.TSV : format.format();
    OutputOptions options = OutputOptions.of(chosen);
    if (delimiter != null) {
      String character =
          delimiter.length() == 1 ? delimiter : StringLiterals.value("'" + delimiter + "'");
      if (character.length() != 1) {
        throw new LogshelfException(
            "--output_delimiter is '%s'; give one character, such as , or \\t"
                .formatted(delimiter));
      }
      options = options.withDelimiter(character.charAt(0));
    }
    return header ? options.withHeader() : options;
  }

  private void configure(Session session) {
    if (silent) {
      session.silence();
    }
    configuration.forEach(session::set);
    variables.forEach((name, value) -> session.set(Settings.VARIABLE + name, value));
    if (ignoreFailures) {
      session.set(Setting.IGNORE_ERRORS.key(), "true");
    }
    for (String argument : databasesAndVariables) {
      String[] parts = argument.split("=", 2);
      if (parts.length == 2) {
        session.set(Settings.VARIABLE + parts[0], parts[1]);
      } else {
        session.use(argument);
      }
    }
  }
}
