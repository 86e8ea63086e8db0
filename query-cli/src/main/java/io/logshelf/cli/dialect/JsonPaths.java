package io.logshelf.cli.dialect;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.text.TerminalText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code get_json_object}. DuckDB follows plain paths. What only Hive's paths do is done here:
 * {@code [*]}, and a key that is looked up in every element of an array.
 */
final class JsonPaths {
  private static final Pattern STEP = Pattern.compile("\\G(?:\\.([^.\\[]++)|\\[(\\d{1,9}|\\*)])");

  private JsonPaths() {}

  /** Either a key, or an index, which may be {@code *}. */
  private record Step(@Nullable String key, @Nullable String index) {}

  static Value translate(Invocation call) {
    String inJava = JavaFunctions.call("get_json_object", call.arguments());
    String path = call.argument(1).constantText();
    if (path == null) {
      return Value.of(inJava, Simple.STRING);
    }
    List<Step> steps = steps(path);
    if (steps == null) {
      throw new Refusal(
          "'"
              + TerminalText.excerpt(path)
              + "' is no JSON path; write one such as '$.user.roles[0]'");
    }
    StringBuilder duckPath = new StringBuilder("$");
    for (Step step : steps) {
      String key = step.key();
      if ("*".equals(step.index())
          || (key != null && (key.equals("*") || key.contains("\"") || key.contains("\\")))) {
        return Value.of(inJava, Simple.STRING);
      }
      duckPath.append(key != null ? ".\"" + key + '"' : "[" + step.index() + "]");
    }
    Value json = call.argument(0);
    String mayMeetArray = (steps.size() > 1 ? "contains(" : "prefix(") + json.sql() + ", '[')";
    return Value.of(
        "coalesce("
            + extract(json, duckPath.toString())
            + ", CASE WHEN "
            + mayMeetArray
            + " THEN "
            + inJava
            + " END)",
        Simple.STRING);
  }

  /** The text at one of DuckDB's paths, and NULL for what is not JSON. */
  static String extract(Value json, String duckPath) {
    String path = DuckSql.text(duckPath);
    // TRY saves parsing twice, but takes only what has no aggregate, subquery or chance in it.
    return json.sql().contains("(")
        ? "json_extract_string(TRY_CAST(" + json.sql() + " AS JSON), " + path + ")"
        : "TRY(json_extract_string(" + json.sql() + ", " + path + "))";
  }

  static @Nullable String evaluate(String json, String path) {
    List<Step> steps = steps(path);
    if (steps == null) {
      return null;
    }
    JsonNode node;
    try {
      node = Mapper.INSTANCE.readTree(json);
    } catch (JsonProcessingException notJson) {
      return null;
    }
    for (Step step : steps) {
      if (step.key() != null) {
        node = member(node, step.key());
      } else if (!"*".equals(step.index())) {
        node = node.path(Integer.parseInt(Objects.requireNonNull(step.index())));
      } else if (node.isArray() && node.size() <= 1) {
        node = node.path(0);
      }
    }
    return node.isMissingNode() || node.isNull()
        ? null
        : node.isValueNode() ? node.asText() : node.toString();
  }

  /** A list or a map as JSON. */
  static String write(Object value) {
    return Mapper.INSTANCE.valueToTree(value).toString();
  }

  private static JsonNode member(JsonNode node, String key) {
    if (!node.isArray()) {
      return node.path(key);
    }
    ArrayNode found = Mapper.INSTANCE.createArrayNode();
    for (JsonNode element : node) {
      JsonNode member = element.path(key);
      if (member instanceof ArrayNode members) {
        found.addAll(members);
      } else if (!member.isMissingNode() && !member.isNull()) {
        found.add(member);
      }
    }
    return found.isEmpty() ? found.path(0) : found;
  }

  private static @Nullable List<Step> steps(String path) {
    if (!path.startsWith("$")) {
      return null;
    }
    List<Step> steps = new ArrayList<>();
    Matcher step = STEP.matcher(path.substring(1));
    int end = 0;
    while (step.find()) {
      steps.add(new Step(step.group(1), step.group(2)));
      end = step.end();
    }
    return end == path.length() - 1 ? steps : null;
  }

  /** A class of its own, so that only a query that needs it pays for building it. */
  private static final class Mapper {
    static final ObjectMapper INSTANCE = new ObjectMapper();
  }
}
