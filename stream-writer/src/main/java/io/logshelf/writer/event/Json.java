package io.logshelf.writer.event;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Our dialect of JSON, and trees of it for the few values that need one. A tree is made of maps,
 * lists, strings, booleans, {@link Numeral}s and nulls.
 */
final class Json {
  /** A number as it was written, so that no digit is lost. */
  record Numeral(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  /** Takes what loggers really write: raw tabs and line breaks in text, and Python's NaN. */
  private final JsonFactory factory =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.NESTING)
                  .maxStringLength(Limits.RECORD_BYTES)
                  .build())
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Limits.NESTING + 1).build())
          .build();

  JsonParser parser(byte[] json, int start, int length) throws IOException {
    return factory.createParser(json, start, length);
  }

  /** Of keys that repeat, the later ones are numbered. */
  @Nullable Object tree(Field nested) throws IOException {
    try (JsonParser parser = parser(nested.json, nested.start, nested.length)) {
      parser.nextToken();
      return tree(parser);
    }
  }

  private static @Nullable Object tree(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        object.put(freeKey(object, Utf8.repair(key)), tree(parser));
      }
      return object;
    }
    if (token == JsonToken.START_ARRAY) {
      List<@Nullable Object> array = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(tree(parser));
      }
      return array;
    }
    if (token == JsonToken.VALUE_STRING) {
      return Utf8.repair(parser.getText());
    }
    if (token.isNumeric()) {
      return new Numeral(parser.getText());
    }
    return token.isBoolean() ? token == JsonToken.VALUE_TRUE : null;
  }

  /** The key or, if the object has it already, the key and the new member's place, as in a#3. */
  static String freeKey(Map<String, ?> object, String key) {
    String free = key;
    for (int place = object.size() + 1; object.containsKey(free); place++) {
      free = key + "#" + place;
    }
    return free;
  }

  byte[] write(@Nullable Object tree) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = factory.createGenerator(bytes)) {
      write(tree, out);
    }
    return bytes.toByteArray();
  }

  private static void write(@Nullable Object tree, JsonGenerator out) throws IOException {
    if (tree instanceof Map<?, ?> object) {
      out.writeStartObject();
      for (Map.Entry<?, ?> member : object.entrySet()) {
        out.writeFieldName(member.getKey().toString());
        write(member.getValue(), out);
      }
      out.writeEndObject();
    } else if (tree instanceof List<?> array) {
      out.writeStartArray();
      for (Object element : array) {
        write(element, out);
      }
      out.writeEndArray();
    } else if (tree instanceof Numeral number) {
      out.writeNumber(number.text());
    } else {
      out.writeObject(tree);
    }
  }
}
