package io.logshelf.cli.command;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Where options come from when the command line lacks them: a {@code LOGSHELF_*} variable, or else
 * the config file. It serves only the options of {@code run}, to every command that shares them.
 */
final class Configuration implements IDefaultValueProvider {
  static final String OPTION = "--config";

  static final List<String> KEYS =
      List.of(
          "warehouse",
          "bootstrap-servers",
          "topic",
          "topic-pattern",
          "table",
          "time-field",
          "host-field",
          "commit-interval",
          "until-caught-up",
          "start-from",
          "group-id",
          "threads",
          "memory-budget",
          "upkeep",
          "metrics-address",
          "broker-port",
          "broker-data");

  private static final String PREFIX = "LOGSHELF_";
  private static final String KAFKA_PREFIX = PREFIX + "KAFKA_";
  private static final String KAFKA_LINES = PREFIX + "KAFKA_PROPERTY";
  private static final String TABLE_LINES = PREFIX + "TABLE_PROPERTY";

  private final Map<String, String> environment;
  private ConfigFile file = ConfigFile.NONE;
  private @Nullable String loadedPath;
  private @Nullable LogshelfException unreadable;

  Configuration(Terminal terminal) {
    this.environment = terminal.environment();
  }

  /** The one that a command with {@link KafkaOptions} was parsed with. */
  static Configuration of(CommandSpec command) {
    return (Configuration) command.defaultValueProvider();
  }

  @Override
  public @Nullable String defaultValue(ArgSpec argument) {
    if (!(argument instanceof OptionSpec option)) {
      return null;
    }
    String key = option.longestName().replaceFirst("^-+", "");
    if (!KEYS.contains(key)) {
      return null;
    }
    String variable = variable(key);
    // Picocli would swallow a failure here; file() throws it once the command runs.
    return variable != null ? variable : load(option.command()).option(key);
  }

  /** 3 for a flag, 2 for a variable, 1 for a key in the file, and 0 if the option is not set. */
  int rank(CommandSpec command, String key) {
    if (command.commandLine().getParseResult().hasMatchedOption("--" + key)) {
      return 3;
    }
    if (variable(key) != null) {
      return 2;
    }
    return file(command).option(key) != null ? 1 : 0;
  }

  /** The file's, overridden by the environment's, overridden by the flags'. */
  Map<String, String> kafkaProperties(CommandSpec command, List<String> flags) {
    Map<String, String> properties = new TreeMap<>(file(command).kafkaProperties());
    environment.forEach(
        (name, value) -> {
          if (name.startsWith(KAFKA_PREFIX) && !name.equals(KAFKA_LINES)) {
            String key = name.substring(KAFKA_PREFIX.length()).toLowerCase(Locale.ROOT);
            properties.put(key.replace('_', '.'), value.strip());
          }
        });
    addPairs(properties, KAFKA_LINES, lines(KAFKA_LINES));
    addPairs(properties, "--kafka-property", flags);
    return properties;
  }

  Map<String, String> tableProperties(CommandSpec command, List<String> flags) {
    Map<String, String> properties = new TreeMap<>(file(command).tableProperties());
    addPairs(properties, TABLE_LINES, lines(TABLE_LINES));
    addPairs(properties, "--table-property", flags);
    return properties;
  }

  private ConfigFile file(CommandSpec command) {
    ConfigFile loaded = load(command);
    if (unreadable != null) {
      throw unreadable;
    }
    return loaded;
  }

  /** Reads a file once, since it may be a pipe. Picocli may ask before it has met the option. */
  private ConfigFile load(CommandSpec command) {
    String flag = command.findOption(OPTION).getValue();
    String path = flag != null ? flag : variable("config");
    if (path != null && !path.equals(loadedPath)) {
      loadedPath = path;
      file = ConfigFile.NONE;
      unreadable = null;
      try {
        file = ConfigFile.read(Path.of(path));
        file.requireOnly(KEYS);
      } catch (LogshelfException e) {
        unreadable = e;
      }
    }
    return file;
  }

  /** An empty variable counts as unset, as a template leaves it. */
  private @Nullable String variable(String key) {
    String value = environment.get(PREFIX + key.toUpperCase(Locale.ROOT).replace('-', '_'));
    return value == null || value.isBlank() ? null : value.strip();
  }

  private List<String> lines(String variable) {
    return environment.getOrDefault(variable, "").lines().filter(line -> !line.isBlank()).toList();
  }

  private static void addPairs(Map<String, String> properties, String origin, List<String> pairs) {
    for (String pair : pairs) {
      int equals = pair.indexOf('=');
      if (equals <= 0) {
        throw new LogshelfException(origin + " takes NAME=VALUE, and one has no name before an =");
      }
      properties.put(pair.substring(0, equals).strip(), pair.substring(equals + 1).strip());
    }
  }
}
