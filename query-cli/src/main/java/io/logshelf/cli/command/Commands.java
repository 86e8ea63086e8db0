package io.logshelf.cli.command;

import io.logshelf.catalog.text.Durations;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.terminal.Colours;
import io.logshelf.cli.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/**
 * The tree of commands. A command, or a mixin, has a constructor that takes the {@link Terminal} or
 * nothing; {@code --help} and {@code --debug} are added to each.
 */
public final class Commands {
  public static final String DEBUG_OPTION = "--debug";

  private static final List<String> NAMES =
      List.of("demo", "run", "send", "sql", "search", "tail", "catalog", "compact", "completion");
  private static final List<String> CATALOG_NAMES =
      List.of("tables", "partitions", "files", "offsets", "history", "verify", "rebuild", "backup");

  private Commands() {}

  /** A parser that knows only the command that the arguments name: building one takes time. */
  public static CommandLine parserFor(Terminal terminal, String... arguments) {
    CommandLine.IFactory factory = new Factory(terminal);
    CommandLine root = new CommandLine(root(), factory);
    for (String name : wanted(NAMES, arguments, 0)) {
      CommandLine command = new CommandLine(type(name), factory);
      root.addSubcommand(command);
      if (name.equals("catalog")) {
        for (String part : wanted(CATALOG_NAMES, arguments, 1)) {
          command.addSubcommand(new CommandLine(type(part), factory));
        }
      }
    }
    Ansi ansi = terminal.colours() == Colours.ON ? Ansi.ON : Ansi.OFF;
    return root.setColorScheme(CommandLine.Help.defaultColorScheme(ansi))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .registerConverter(Duration.class, Commands::duration);
  }

  private static List<String> wanted(List<String> names, String[] arguments, int index) {
    boolean named = index < arguments.length && names.contains(arguments[index]);
    return named ? List.of(arguments[index]) : names;
  }

  private static Class<?> type(String name) {
    return switch (name) {
      case "demo" -> DemoCommand.class;
      case "run" -> RunCommand.class;
      case "send" -> SendCommand.class;
      case "sql" -> SqlCommand.class;
      case "search" -> SearchCommand.class;
      case "tail" -> TailCommand.class;
      case "catalog" -> CatalogCommand.class;
      case "compact" -> CompactCommand.class;
      case "completion" -> CompletionCommand.class;
      case "tables" -> CatalogTablesCommand.class;
      case "partitions" -> CatalogPartitionsCommand.class;
      case "files" -> CatalogFilesCommand.class;
      case "offsets" -> CatalogOffsetsCommand.class;
      case "history" -> CatalogHistoryCommand.class;
      case "verify" -> CatalogVerifyCommand.class;
      case "rebuild" -> CatalogRebuildCommand.class;
      case "backup" -> CatalogBackupCommand.class;
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static CommandSpec root() {
    CommandSpec root = CommandSpec.create().name("logshelf").versionProvider(Commands::version);
    root.usageMessage()
        .synopsisSubcommandLabel("COMMAND")
        .description(
            "Shelves log events from Kafka into Hive-style partition directories, exactly once,"
                + " and answers SQL by opening only the files that can match.")
        .footerHeading("%nExamples:%n")
        .footer(
            "  logshelf demo",
            "  logshelf run --bootstrap-servers kafka:9092 --topic logs",
            "  logshelf search timeout --since 15m --level error",
            "  logshelf sql -q \"SELECT host, count(*) FROM logs GROUP BY host\"");
    return root.addOption(
            OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .scopeType(ScopeType.INHERIT)
                .description("Show this help.")
                .build())
        .addOption(
            OptionSpec.builder(DEBUG_OPTION)
                .scopeType(ScopeType.INHERIT)
                .description("Log in detail, and print stack traces.")
                .build())
        .addOption(
            OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
  }

  private static String[] version() throws IOException {
    Properties build = new Properties();
    try (InputStream in = Commands.class.getResourceAsStream("build.properties")) {
      build.load(Objects.requireNonNull(in));
    }
    return new String[] {"logshelf " + build.getProperty("version")};
  }

  private static Duration duration(String text) {
    return Durations.parse(text)
        .orElseThrow(
            () ->
                new TypeConversionException(
                    "'" + TerminalText.excerpt(text) + "' is not " + Durations.EXAMPLES));
  }

  private record Factory(Terminal terminal) implements CommandLine.IFactory {
    @Override
    public <T> T create(Class<T> type) throws Exception {
      for (Constructor<?> constructor : type.getDeclaredConstructors()) {
        if (constructor.getParameterCount() == 1
            && constructor.getParameterTypes()[0] == Terminal.class) {
          constructor.setAccessible(true);
          return type.cast(constructor.newInstance(terminal));
        }
      }
      return CommandLine.defaultFactory().create(type);
    }
  }
}
