package io.logshelf.cli.query;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON that DuckDB has written. Jackson's own tree would add a tenth of a second to every query.
 *
 * @param value a map or a list of {@code Json}, the text of a scalar, or null if there is none
 */
record Json(@Nullable Object value) {
  private static final Json MISSING = new Json(null);
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  static Json parse(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      parser.nextToken();
      return read(parser);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isMissing() {
    return value == null;
  }

  Json get(String key) {
    return value instanceof Map<?, ?> members && members.get(key) instanceof Json member
        ? member
        : MISSING;
  }

  /** A scalar's text; empty for anything else. */
  String text() {
    return value instanceof String text ? text : "";
  }

  String text(String key) {
    return get(key).text();
  }

  @SuppressWarnings("unchecked") // Only read() makes the list.
  List<Json> elements() {
    return value instanceof List<?> list ? (List<Json>) list : List.of();
  }

  List<Json> elements(String key) {
    return get(key).elements();
  }

  private static Json read(JsonParser parser) throws IOException {
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      Map<String, Json> members = new HashMap<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        members.put(key, read(parser));
      }
      return new Json(members);
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      List<Json> elements = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        elements.add(read(parser));
      }
      return new Json(elements);
    }
    return parser.hasToken(JsonToken.VALUE_NULL) ? MISSING : new Json(parser.getText());
  }
}
