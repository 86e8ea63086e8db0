package io.logshelf.writer.event;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds one {@link Json} tree. That can take fifty times its text's memory, so it has a limit. */
final class TreeReader {
  private final JsonParser parser;
  private final Json.Slice source;
  private final @Nullable String deferredKey;
  private int values;

  TreeReader(JsonParser parser, Json.Slice source, @Nullable String deferredKey) {
    this.parser = parser;
    this.source = source;
    this.deferredKey = deferredKey;
  }

  /** Reads the value that starts with the parser's current token. */
  @Nullable Object read() throws IOException {
    count();
    return switch (parser.currentToken()) {
      case START_OBJECT -> object();
      case START_ARRAY -> array();
      case VALUE_STRING -> Utf8.repair(parser.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Json.Numeral(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  private Map<String, @Nullable Object> object() throws IOException {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      boolean deferred = parser.nextToken() == JsonToken.START_ARRAY && key.equals(deferredKey);
      object.put(Json.freeKey(object, Utf8.repair(key)), deferred ? skip() : read());
    }
    return object;
  }

  private List<@Nullable Object> array() throws IOException {
    List<@Nullable Object> array = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      array.add(read());
    }
    return array;
  }

  private void count() {
    Limits.check(++values, Limits.VALUES_PER_TREE, "values in one field or log record");
  }

  private Json.Slice skip() throws IOException {
    count();
    // The parser has just passed the opening bracket, and afterwards the closing one.
    int start = (int) parser.currentLocation().getByteOffset() - 1;
    int end = (int) parser.skipChildren().currentLocation().getByteOffset();
    return new Json.Slice(source.json(), source.start() + start, end - start);
  }
}
