package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.cli.dialect.SqlType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Those of Hive's text functions whose translation depends on their arguments. */
final class TextFunctions {
  private static final ColumnType STRINGS = new ColumnType.ArrayOf(Simple.STRING);

  private TextFunctions() {}

  /** Null for a function that is not here. */
  static @Nullable Value apply(Invocation call) {
    return switch (call.name()) {
      case "concat" -> concat(call.takingAtLeast(1));
      case "concat_ws" -> concatWithSeparator(call.takingAtLeast(2));
      case "length", "char_length", "character_length" -> length(call.taking(1, 1));
      case "substr", "substring", "mid" -> substring(call.taking(2, 3));
      case "hex" -> {
        boolean number = call.taking(1, 1).argument(0).is(Kind.INTEGER);
        yield call.as(number ? Simple.BIGINT : Simple.BINARY).giving(Simple.STRING, "hex($1)");
      }
      case "like", "ilike" -> like(call.taking(2, 3).as(Simple.STRING));
      case "rlike", "regexp" -> matches(call.taking(2, 2).as(Simple.STRING));
      case "regexp_extract" -> extract(call.taking(2, 3));
      case "regexp_replace" -> replace(call.taking(3, 3).as(Simple.STRING));
      case "split" -> split(call.taking(2, 2).as(Simple.STRING));
      case "str_to_map" -> toMap(call.taking(1, 3).as(Simple.STRING));
      case "get_json_object" -> JsonPaths.translate(call.taking(2, 2).as(Simple.STRING));
      case "elt" -> {
        Value index = Casts.to(call.takingAtLeast(2).argument(0), Simple.INT);
        Value choices =
            NestedFunctions.array(
                call.with(call.arguments().subList(1, call.count())).as(Simple.STRING).arguments());
        yield Invocation.of("elt", choices, index)
            .giving(Simple.STRING, "CASE WHEN $2 > 0 THEN list_extract($1, $2) END");
      }
      default -> null;
    };
  }

  private static Value concat(Invocation call) {
    boolean binary = true;
    for (Value argument : call.arguments()) {
      binary &= argument.is(Kind.BINARY);
    }
    ColumnType type = binary ? Simple.BINARY : Simple.STRING;
    return Value.of("(" + Value.join(" || ", call.as(type).arguments()) + ")", type);
  }

  private static Value concatWithSeparator(Invocation call) {
    Value separator = Casts.to(call.argument(0), Simple.STRING);
    List<Value> parts = new ArrayList<>(List.of(separator));
    for (Value part : call.arguments().subList(1, call.count())) {
      parts.add(
          part.is(Kind.NESTED)
              ? Invocation.of(call.name(), Casts.to(part, STRINGS), separator)
                  .giving(Simple.STRING, "list_aggregate($1, 'string_agg', $2)")
              : Casts.to(part, Simple.STRING));
    }
    return call.with(parts).giving(Simple.STRING, "concat_ws($*)");
  }

  private static Value length(Invocation call) {
    return call.argument(0).is(Kind.BINARY)
        ? call.giving(Simple.INT, "CAST(octet_length($1) AS INTEGER)")
        : call.as(Simple.STRING).giving(Simple.INT, "CAST(length($1) AS INTEGER)");
  }

  /** Position 0 acts as 1, and a position or a length out of range gives the empty string. */
  private static Value substring(Invocation call) {
    Value position = Casts.to(call.argument(1), Simple.INT);
    Value length =
        call.count() == 3
            ? Casts.to(call.argument(2), Simple.INT)
            : Value.integer(Integer.MAX_VALUE, Simple.INT);
    boolean plain =
        position.constant() instanceof Long from
            && from > 0
            && length.constant() instanceof Long count
            && count >= 0;
    return Invocation.of(call.name(), Casts.to(call.argument(0), Simple.STRING), position, length)
        .giving(
            Simple.STRING,
            plain
                ? "substring($1, $2, $3)"
                : "substring($1, CASE WHEN $2 = 0 THEN 1 ELSE $2 END, CASE WHEN $3 < 0 OR $2 < -length($1) THEN 0 * $3 ELSE $3 END)");
  }

  /** A backslash escapes only {@code %} and {@code _}; without one, DuckDB sees a plain prefix. */
  private static Value like(Invocation call) {
    String operator = call.name().toUpperCase(Locale.ROOT);
    if (call.count() == 3) {
      return call.giving(Simple.BOOLEAN, "($1 " + operator + " $2 ESCAPE $3)");
    }
    String pattern = call.argument(1).constantText();
    if (pattern != null && pattern.indexOf('\\') < 0) {
      return call.giving(Simple.BOOLEAN, "($1 " + operator + " $2)");
    }
    String escaped = "replace(replace(replace($2, '\\', '\\\\'), '\\\\%', '\\%'), '\\\\_', '\\_')";
    return call.giving(Simple.BOOLEAN, "($1 " + operator + " " + escaped + " ESCAPE '\\')");
  }

  private static Value matches(Invocation call) {
    String pattern = constantPattern(call);
    String re2 = pattern == null ? null : Regexes.inRe2(pattern);
    return re2 == null
        ? Value.condition(
            DuckSql.cast(JavaFunctions.call("rlike", call.arguments()), Simple.BOOLEAN))
        : Invocation.of(call.name(), call.argument(0), Value.text(re2))
            .giving(Simple.BOOLEAN, "regexp_matches($1, $2)");
  }

  private static Value extract(Invocation call) {
    Value group =
        call.count() == 3 ? Casts.to(call.argument(2), Simple.INT) : Value.integer(1, Simple.INT);
    Invocation texts = call.with(call.arguments().subList(0, 2)).as(Simple.STRING);
    String pattern = constantPattern(texts);
    if (pattern != null && group.constant() instanceof Long number) {
      int groups = Regexes.compile(pattern).matcher("").groupCount();
      if (number < 0 || number > groups) {
        throw new Refusal("the pattern has no group " + number + "; give 0 for the whole match");
      }
      String re2 = Regexes.inRe2ForGroups(pattern);
      if (re2 != null && number <= 9) {
        return Invocation.of(call.name(), texts.argument(0), Value.text(re2), group)
            .giving(Simple.STRING, "regexp_extract($1, $2, $3)");
      }
    }
    return Value.of(
        JavaFunctions.call("regexp_extract", texts.argument(0), texts.argument(1), group),
        Simple.STRING);
  }

  private static Value replace(Invocation call) {
    String pattern = constantPattern(call);
    String plain = pattern == null ? null : Regexes.asPlainText(pattern);
    String replacement = call.argument(2).constantText();
    if (plain != null
        && replacement != null
        && !replacement.contains("$")
        && !replacement.contains("\\")) {
      return Invocation.of(call.name(), call.argument(0), Value.text(plain), call.argument(2))
          .giving(Simple.STRING, "replace($*)");
    }
    return Value.of(JavaFunctions.call("regexp_replace", call.arguments()), Simple.STRING);
  }

  private static Value split(Invocation call) {
    String pattern = constantPattern(call);
    String plain = pattern == null ? null : Regexes.asPlainText(pattern);
    return plain != null
        ? Invocation.of(call.name(), call.argument(0), Value.text(plain))
            .giving(STRINGS, "string_split($*)")
        : fromJson(JavaFunctions.call("split", call.arguments()), STRINGS);
  }

  private static Value toMap(Invocation call) {
    Value pairs = call.count() > 1 ? call.argument(1) : Value.text(",");
    Value keys = call.count() > 2 ? call.argument(2) : Value.text(":");
    return fromJson(
        JavaFunctions.call("str_to_map", call.argument(0), pairs, keys),
        new ColumnType.MapOf(Simple.STRING, Simple.STRING));
  }

  private static Value fromJson(String sql, ColumnType type) {
    return Value.of(DuckSql.cast("CAST(" + sql + " AS JSON)", type), type);
  }

  /** The second argument if it is a constant, refused now if it is no regular expression. */
  private static @Nullable String constantPattern(Invocation call) {
    String pattern = call.argument(1).constantText();
    return pattern == null ? null : Regexes.compile(pattern).pattern();
  }
}
