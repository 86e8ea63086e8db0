package io.logshelf.cli.dialect;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.cli.syntax.SqlText;
import io.logshelf.writer.file.BucketHash;
import io.logshelf.writer.file.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.MalformedURLException;
import java.net.URL;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What only Java computes as Hive does: its regular expressions, time patterns, hashes and digits.
 * DuckDB calls back, from many threads, through one function that takes and gives text. An instance
 * serves one query.
 */
public final class JavaFunctions {
  /** That function. Its first argument names what to compute. */
  public static final String NAME = "in_java";

  private static final int MAX_KEPT_PATTERNS = 1000;
  private static final int MAX_ROUNDED_DIGITS = 400;

  private final Map<String, Pattern> regexes = new ConcurrentHashMap<>();
  private final Map<String, DateTimeFormatter> timePatterns = new ConcurrentHashMap<>();
  private final Map<String, ZoneId> zones = new ConcurrentHashMap<>();
  private final Map<String, Random> sequences = new ConcurrentHashMap<>();
  private final Map<String, ColumnType> types = new ConcurrentHashMap<>();

  static String call(String function, Value... arguments) {
    return call(function, List.of(arguments));
  }

  static String call(String function, List<Value> arguments) {
    StringJoiner sql = new StringJoiner(", ", NAME + "(", ")").add(DuckSql.text(function));
    for (Value argument : arguments) {
      sql.add(DuckSql.cast(argument.sql(), Simple.STRING));
    }
    return sql.toString();
  }

  /** The result as text, or null for NULL. */
  public @Nullable String apply(String function, List<@Nullable String> arguments) {
    if (function.equals("hash")) {
      return Integer.toString(hash(arguments));
    }
    String[] texts = new String[arguments.size()];
    for (int i = 0; i < texts.length; i++) {
      String argument = arguments.get(i);
      if (argument == null) {
        return null;
      }
      texts[i] = argument;
    }
    Object result = compute(function, texts);
    return result == null ? null : result.toString();
  }

  private @Nullable Object compute(String function, String[] a) {
    return switch (function) {
      case "format_double" -> number(a[0]);
      case "format_float" -> (float) number(a[0]);
      case "round" -> round(number(a[0]), Integer.parseInt(a[1]));
      case "divide" -> divide(new BigDecimal(a[0]), new BigDecimal(a[1]), Integer.parseInt(a[2]));
      case "rlike" -> !a[1].isEmpty() && regex(a[1]).matcher(a[0]).find();
      case "regexp_extract" -> {
        Matcher matcher = regex(a[1]).matcher(a[0]);
        yield matcher.find() ? matcher.group(Integer.parseInt(a[2])) : "";
      }
      case "regexp_replace" -> regex(a[1]).matcher(a[0]).replaceAll(a[2]);
      case "split" -> JsonPaths.write(regex(a[1]).split(a[0], -1));
      case "str_to_map" -> JsonPaths.write(toMap(a[0], regex(a[1]), regex(a[2])));
      case "initcap" ->
          regex("(?<!\\S)\\S")
              .matcher(a[0].toLowerCase(Locale.ROOT))
              .replaceAll(
                  first -> Matcher.quoteReplacement(first.group().toUpperCase(Locale.ROOT)));
      case "parse_url" -> urlPart(a);
      case "get_json_object" -> JsonPaths.evaluate(a[0], a[1]);
      case "date_format" -> timePattern(a[1]).format(time(a[0]).atZone(ZoneId.of("UTC")));
      case "from_utc" ->
          shifted(a[0], zone(a[1]).getRules().getOffset(time(a[0])).getTotalSeconds());
      case "to_utc" ->
          shifted(
              a[0],
              -LocalDateTime.ofInstant(time(a[0]), ZoneOffset.UTC)
                  .atZone(zone(a[1]))
                  .getOffset()
                  .getTotalSeconds());
      case "rand" ->
          sequences.computeIfAbsent(a[1], site -> new Random(Long.parseLong(a[0]))).nextDouble();
      case "unix_timestamp" -> TimeFunctions.parseSeconds(a[0], timePattern(a[1]));
      default -> throw new LogshelfException("There is no function " + function);
    };
  }

  /** The URL, the name of a part, and for QUERY perhaps a key. URL takes what URI would refuse. */
  private @Nullable String urlPart(String[] a) {
    URL url;
    try {
      url = new URL(a[0]);
    } catch (MalformedURLException noUrl) {
      return null;
    }
    if (a.length > 2) {
      if (!a[1].equals("QUERY") || url.getQuery() == null) {
        return null;
      }
      Matcher value = regex("(?:&|^)" + a[2] + "=([^&]*)").matcher(url.getQuery());
      return value.find() ? value.group(1) : null;
    }
    return switch (a[1]) {
      case "PROTOCOL" -> url.getProtocol();
      case "AUTHORITY" -> url.getAuthority();
      case "USERINFO" -> url.getUserInfo();
      case "HOST" -> url.getHost();
      case "PATH" -> url.getPath();
      case "QUERY" -> url.getQuery();
      case "FILE" -> url.getFile();
      case "REF" -> url.getRef();
      default -> null;
    };
  }

  /** The version, then each value after its type. */
  private int hash(List<@Nullable String> arguments) {
    int version = Integer.parseInt(Objects.requireNonNull(arguments.get(0)));
    int hash = 0;
    for (int i = 1; i < arguments.size(); i += 2) {
      ColumnType type =
          types.computeIfAbsent(
              arguments.get(i), name -> TypeParser.type(new Tokens(SqlText.of(name))));
      String text = arguments.get(i + 1);
      Object value =
          text == null
              ? null
              : type.isFloatingPoint() ? Double.valueOf(number(text)) : Values.parse(type, text);
      hash = 31 * hash + BucketHash.hash(version, type, value);
    }
    return hash;
  }

  private static Instant time(String micros) {
    return Instant.EPOCH.plus(Long.parseLong(micros), ChronoUnit.MICROS);
  }

  private static long shifted(String micros, int seconds) {
    return Long.parseLong(micros) + seconds * 1_000_000L;
  }

  private ZoneId zone(String name) {
    return kept(zones, name, id -> ZoneId.of(id, ZoneId.SHORT_IDS));
  }

  /** Reads DuckDB's text of a double. */
  private static double number(String text) {
    return Double.parseDouble(text.replace("inf", "Infinity").replace("nan", "NaN"));
  }

  private static double round(double number, int digits) {
    int scale = Math.max(-MAX_ROUNDED_DIGITS, Math.min(MAX_ROUNDED_DIGITS, digits));
    return Double.isFinite(number)
        ? BigDecimal.valueOf(number).setScale(scale, RoundingMode.HALF_UP).doubleValue()
        : number;
  }

  private static @Nullable String divide(BigDecimal dividend, BigDecimal divisor, int scale) {
    return divisor.signum() == 0
        ? null
        : dividend.divide(divisor, scale, RoundingMode.HALF_UP).toPlainString();
  }

  private static Map<String, @Nullable String> toMap(String text, Pattern pairs, Pattern keys) {
    Map<String, @Nullable String> map = new LinkedHashMap<>();
    for (String pair : pairs.split(text, 0)) {
      String[] parts = keys.split(pair, 2);
      map.put(parts[0], parts.length == 2 ? parts[1] : null);
    }
    return map;
  }

  private Pattern regex(String pattern) {
    return kept(regexes, pattern, Regexes::compile);
  }

  private DateTimeFormatter timePattern(String pattern) {
    return kept(timePatterns, pattern, TimeFunctions::formatter);
  }

  private static <T> T kept(Map<String, T> cache, String pattern, Function<String, T> compiler) {
    if (cache.size() > MAX_KEPT_PATTERNS) {
      cache.clear();
    }
    return cache.computeIfAbsent(pattern, compiler);
  }
}
