package io.logshelf.cli.script;

import io.logshelf.catalog.LogshelfException;
import java.util.Locale;
import java.util.Optional;

/** The settings of Hive's that have an effect here. */
public enum Setting {
  DYNAMIC_PARTITION("hive.exec.dynamic.partition", Kind.SWITCH, "true"),
  DYNAMIC_PARTITION_MODE("hive.exec.dynamic.partition.mode", Kind.MODE, "nonstrict"),
  MAX_DYNAMIC_PARTITIONS("hive.exec.max.dynamic.partitions", Kind.LIMIT, "1000"),
  // Hive's default of 100 is for one task among many. Here one task writes every partition.
  MAX_PARTITIONS_PER_NODE("hive.exec.max.dynamic.partitions.pernode", Kind.LIMIT, "2147483647"),
  MAX_CREATED_FILES("hive.exec.max.created.files", Kind.LIMIT, "100000"),
  ERROR_ON_EMPTY_PARTITION("hive.error.on.empty.partition", Kind.SWITCH, "false"),
  DROP_IGNORES_MISSING("hive.exec.drop.ignorenonexistent", Kind.SWITCH, "true"),
  QUERY_MODE("hive.mapred.mode", Kind.MODE, "nonstrict"),
  MSCK_PATH_VALIDATION("hive.msck.path.validation", Kind.VALIDATION, "throw"),
  DEFAULT_FILE_FORMAT("hive.default.fileformat", Kind.FORMAT, "textfile"),
  PRINT_HEADER("hive.cli.print.header", Kind.SWITCH, "false"),
  IGNORE_ERRORS("hive.cli.errors.ignore", Kind.SWITCH, "false"),
  SUBSTITUTE_VARIABLES("hive.variable.substitute", Kind.SWITCH, "true");

  private enum Kind {
    SWITCH("true|false", "true or false"),
    MODE("strict|non?-?strict", "strict or nonstrict"),
    LIMIT("\\d{1,18}", "a whole number"),
    VALIDATION("throw|skip|ignore", "throw, skip or ignore"),
    FORMAT("textfile|sequencefile|parquet", "TEXTFILE, SEQUENCEFILE or PARQUET");

    final String pattern;
    final String description;

    Kind(String pattern, String description) {
      this.pattern = pattern;
      this.description = description;
    }
  }

  private final String key;
  private final Kind kind;
  private final String defaultValue;

  Setting(String key, Kind kind, String defaultValue) {
    this.key = key;
    this.kind = kind;
    this.defaultValue = defaultValue;
  }

  static Optional<Setting> named(String key) {
    for (Setting setting : values()) {
      if (setting.key.equalsIgnoreCase(key)) {
        return Optional.of(setting);
      }
    }
    return Optional.empty();
  }

  public String key() {
    return key;
  }

  String defaultValue() {
    return defaultValue;
  }

  /** The value in lower case and without quotes, or an error if this setting does not take it. */
  String checked(String value) {
    String plain = value.replaceAll("^['\"]|['\"]$", "").toLowerCase(Locale.ROOT);
    if (!plain.matches(kind.pattern)) {
      throw new LogshelfException(
          "%s cannot be '%s'; give %s".formatted(key, value, kind.description));
    }
    return plain;
  }
}
