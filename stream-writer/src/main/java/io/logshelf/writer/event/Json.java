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
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Our dialect of JSON, and trees of it for the few values that need one. A tree is made of maps,
 * lists, strings, booleans, {@link Numeral}s, {@link Slice}s and nulls.
 */
final class Json {
  /** A number as it was written, so that no digit is lost. */
  record Numeral(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  /** An object or an array that has been read once, and so is known to be well formed. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  record Slice(byte[] json, int start, int length) {
    static Slice of(Field nested) {
      return new Slice(nested.bytes, nested.start, nested.length);
    }
  }

  interface TreeSink {
    void accept(@Nullable Object tree) throws IOException;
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
                  .maxNumberLength(Limits.NUMBER_LENGTH)
                  .maxStringLength(Limits.RECORD_BYTES)
                  .build())
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Limits.NESTING + 1).build())
          .build();

  JsonParser parser(byte[] json, int start, int length) throws IOException {
    return factory.createParser(json, start, length);
  }

  /** Of keys that repeat, the later ones are numbered. */
  @Nullable Object tree(Slice value) throws IOException {
    try (JsonParser parser = open(value)) {
      return new TreeReader(parser, value, null).read();
    }
  }

  /**
   * Hands on the tree of each element of an array, so that only one is in memory at a time. An
   * array under the deferred key stays a {@link Slice}.
   */
  void forEachTree(Slice array, @Nullable String deferredKey, TreeSink sink) throws IOException {
    try (JsonParser parser = open(array)) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        sink.accept(new TreeReader(parser, array, deferredKey).read());
      }
    }
  }

  private JsonParser open(Slice value) throws IOException {
    JsonParser parser = parser(value.json(), value.start(), value.length());
    parser.nextToken();
    return parser;
  }

  /** The key or, if the object has it already, the key and the new member's place, as in a#3. */
  static String freeKey(Map<String, ?> object, String key) {
    String free = key;
    while (object.containsKey(free)) {
      free = free + "#" + (object.size() + 1);
    }
    return free;
  }

  /** Writes what a strict parser reads: no raw control character, and no half of a pair. */
  byte[] write(@Nullable Object tree) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = factory.createGenerator(bytes)) {
      write(tree, out);
    }
    return bytes.toByteArray();
  }

  private void write(@Nullable Object tree, JsonGenerator out) throws IOException {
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
    } else if (tree instanceof Slice slice) {
      copy(slice, out);
    } else if (tree instanceof Numeral number) {
      out.writeNumber(number.text());
    } else {
      out.writeObject(tree);
    }
  }

  private void copy(Slice value, JsonGenerator out) throws IOException {
    try (JsonParser in = open(value)) {
      for (JsonToken token = in.currentToken(); token != null; token = in.nextToken()) {
        switch (token) {
          case FIELD_NAME -> out.writeFieldName(Utf8.repair(in.getText()));
          case VALUE_STRING -> out.writeString(Utf8.repair(in.getText()));
          case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> out.writeNumber(in.getText());
          default -> out.copyCurrentEvent(in);
        }
      }
    }
  }
}
