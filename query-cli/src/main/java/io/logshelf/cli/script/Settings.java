package io.logshelf.cli.script;

import io.logshelf.catalog.LogshelfException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What SET has set in a session: Hive's configuration, and variables under {@code hivevar:}. */
public final class Settings {
  public static final String VARIABLE = "hivevar:";
  private static final String CONFIGURATION = "hiveconf:";
  private static final String IMPALA_VARIABLE = "var:";
  private static final String ENVIRONMENT = "env:";
  private static final String WAREHOUSE = "hive.metastore.warehouse.dir";
  private static final String SYSTEM = "system:";
  private static final List<String> ENGINE_PREFIXES =
      List.of("hive.", "mapred.", "mapreduce.", "tez.", "metastore.");

  private final Map<String, String> environment;
  private final String warehouse;
  private final Map<String, String> values = new TreeMap<>();

  public Settings(Map<String, String> environment, String warehouse) {
    this.warehouse = warehouse;
    this.environment = Map.copyOf(environment);
    reset();
  }

  /** Whether the name is one of those that tune Hive and have no effect here. */
  public static boolean isIgnored(String name) {
    String key = key(name);
    return Setting.named(key).isEmpty() && ENGINE_PREFIXES.stream().anyMatch(key::startsWith);
  }

  public void set(String name, String value) {
    String key = key(name);
    values.put(key, Setting.named(key).map(setting -> setting.checked(value)).orElse(value));
  }

  /** Puts the configuration back to its defaults. As in Hive, variables stay. */
  public void reset() {
    values.keySet().removeIf(key -> !key.startsWith(VARIABLE));
    for (Setting setting : Setting.values()) {
      values.put(setting.key(), setting.defaultValue());
    }
  }

  public void reset(String name) {
    String key = key(name);
    values.remove(key);
    Setting.named(key).ifPresent(setting -> values.put(key, setting.defaultValue()));
  }

  /** The value of a setting, or of a variable with or without its namespace. */
  public Optional<String> find(String name) {
    if (key(name).equals(WAREHOUSE)) {
      return Optional.of(warehouse);
    }
    String value = values.getOrDefault(VARIABLE + name, values.get(key(name)));
    if (value == null && name.startsWith(ENVIRONMENT)) {
      value = environment.get(name.substring(ENVIRONMENT.length()));
    }
    if (value == null && name.startsWith(SYSTEM) && !name.equals(SYSTEM)) {
      value = System.getProperty(name.substring(SYSTEM.length()));
    }
    return Optional.ofNullable(value);
  }

  public Map<String, String> all() {
    return new TreeMap<>(values);
  }

  public String value(Setting setting) {
    return values.getOrDefault(setting.key(), setting.defaultValue());
  }

  public boolean isOn(Setting setting) {
    return value(setting).equals("true");
  }

  public boolean isStrict(Setting setting) {
    return value(setting).equals("strict");
  }

  public long limit(Setting setting) {
    return Long.parseLong(value(setting));
  }

  /**
   * Replaces each <code>${name}</code> that has a value. One without stays as it is, since logs are
   * searched for such text, unless its namespace shows that a variable was meant.
   */
  public String substitute(String statement) {
    if (!statement.contains("${") || !isOn(Setting.SUBSTITUTE_VARIABLES)) {
      return statement;
    }
    return Pattern.compile("\\$\\{([^}$\\s]+)}")
        .matcher(statement)
        .replaceAll(reference -> Matcher.quoteReplacement(replacement(reference)));
  }

  private String replacement(MatchResult reference) {
    String name = reference.group(1);
    Optional<String> value = find(name);
    if (value.isEmpty() && (key(name).startsWith(VARIABLE) || name.startsWith(CONFIGURATION))) {
      throw new LogshelfException(
          "%s has no value; give it one with SET %s=VALUE, --hivevar or --hiveconf"
              .formatted(reference.group(), name));
    }
    return value.orElse(reference.group());
  }

  private static String key(String name) {
    if (name.regionMatches(true, 0, IMPALA_VARIABLE, 0, IMPALA_VARIABLE.length())) {
      return VARIABLE + name.substring(IMPALA_VARIABLE.length());
    }
    String key = name.startsWith(CONFIGURATION) ? name.substring(CONFIGURATION.length()) : name;
    return Setting.named(key).map(Setting::key).orElse(key);
  }
}
