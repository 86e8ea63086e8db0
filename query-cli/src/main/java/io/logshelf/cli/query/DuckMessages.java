package io.logshelf.cli.query;

import java.util.Map;
import java.util.regex.Pattern;

/** DuckDB's error messages in Hive's terms, without the SQL and settings that a user never sees. */
final class DuckMessages {
  private static final Pattern TYPE =
      Pattern.compile("(?<=does not fit |Overflow in \\w{1,20} of )(INT\\d+|DECIMAL|FLOAT|DOUBLE)");
  private static final Map<String, String> HIVE_TYPES =
      Map.of(
          "INT8",
          "tinyint",
          "INT16",
          "smallint",
          "INT32",
          "int",
          "INT64",
          "bigint",
          "INT128",
          "decimal(38,0)",
          "DECIMAL",
          "decimal",
          "FLOAT",
          "float",
          "DOUBLE",
          "double");

  private DuckMessages() {}

  static String reworded(String message) {
    String plain =
        message
            .replaceFirst("(?s)\\s*\nLINE \\d+:.*", "")
            .replaceFirst("(?s)\n(Either add it to the GROUP BY list|Use \"SET ).*", "")
            .replaceFirst(
                "(?s)^.*?(Binder|Catalog|Conversion|Invalid Input|IO|Not implemented|Out of Range) Error: ",
                "")
            .replaceFirst(
                "(?s)( when casting from source column |\\. You might want to add an explicit cast).*",
                "")
            .replaceFirst(
                "^Type \\w+ with value (\\S+) can't be cast .* destination type (\\w+)",
                "$1 does not fit $2")
            .replaceFirst(
                "^(?:Casting value|Could not cast value|Could not convert string|Failed to cast decimal value) [\"']?([-+.\\deE]+)[\"']? to (?:type )?(INT\\d+|DECIMAL\\(\\d+,\\d+\\)).*",
                "$1 does not fit $2")
            .replaceFirst(
                "^Scalar Function with name (\\S+) does not exist!\\s*",
                "there is no function $1. ")
            .replace("\n\t", "\n  ")
            .strip();
    return TYPE.matcher(plain).replaceAll(type -> HIVE_TYPES.getOrDefault(type.group(), "$0"));
  }
}
