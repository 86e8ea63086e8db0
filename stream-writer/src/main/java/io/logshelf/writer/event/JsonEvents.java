package io.logshelf.writer.event;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.logshelf.writer.event.Field.Kind;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects as events: one, several in a row, or an array of them. */
final class JsonEvents {
  private static final int LONG_TEXT = 1 << 20;

  private final Json json;
  private final FieldNames names;
  private final Event event;

  JsonEvents(Json json, FieldNames names, Event event) {
    this.json = json;
    this.names = names;
    this.event = event;
  }

  void read(byte[] record, int start, int end, Consumer<Event> sink) throws IOException {
    try (JsonParser parser = json.parser(record, start, end - start)) {
      boolean inArray = false;
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.END_ARRAY || (token == JsonToken.START_ARRAY && !inArray)) {
          inArray = !inArray;
          continue;
        }
        event.clear();
        if (token == JsonToken.START_OBJECT) {
          for (FieldName name = nextName(parser, names.start());
              name != null;
              name = nextName(parser, name)) {
            parser.nextToken();
            readField(parser, name, record, start);
          }
        } else {
          readField(parser, names.of(Role.MESSAGE), record, start);
        }
        if (event.size() > 0 || token == JsonToken.START_OBJECT) {
          sink.accept(event);
        }
      }
    }
  }

  /** Moves to the object's next key. Gives null at its end. */
  private @Nullable FieldName nextName(JsonParser parser, FieldName previous) throws IOException {
    FieldName expected = previous.follower;
    if (expected == null) {
      parser.nextToken();
    } else if (parser.nextFieldName(expected.spelling)) {
      return expected;
    }
    previous.follower =
        parser.currentToken() == JsonToken.FIELD_NAME ? names.of(parser.currentName()) : null;
    return previous.follower;
  }

  /** Adds a value that is a whole JSON text to the event. */
  void add(FieldName name, byte[] value) throws IOException {
    try (JsonParser parser = json.parser(value, 0, value.length)) {
      parser.nextToken();
      readField(parser, name, value, 0);
    }
  }

  /** The parser's offsets count from the origin. */
  private void readField(JsonParser parser, FieldName name, byte[] source, int origin)
      throws IOException {
    if (!parser.currentToken().isStructStart()) {
      if (!readPlainText(parser, name, source, origin)) {
        readScalar(parser, name);
      }
      return;
    }
    // The parser has just passed the opening bracket, and afterwards the closing one.
    int start = origin + (int) parser.currentLocation().getByteOffset() - 1;
    findRoles(parser, name);
    int end = origin + (int) parser.currentLocation().getByteOffset();
    event.addUndecoded(name, Kind.NESTED, source, start, end - start);
    if (!isPortable(source, start, end)) {
      Field field = event.field(event.size() - 1);
      field.bytes = json.write(Json.Slice.of(field));
      field.start = 0;
      field.length = field.bytes.length;
    }
  }

  /**
   * Leaves a string without escapes where it lies, since a row holds just those bytes. The parser
   * still checks it as it passes. A time and a host are wanted as characters.
   */
  private boolean readPlainText(JsonParser parser, FieldName name, byte[] source, int origin) {
    if (parser.currentToken() != JsonToken.VALUE_STRING
        || name.role == Role.TIME
        || name.role == Role.HOST) {
      return false;
    }
    // The parser has just passed the opening quote.
    int start = origin + (int) parser.currentLocation().getByteOffset();
    int end = Utf8.nextQuoteOrBackslash(source, start);
    if (end == source.length || source[end] != '"') {
      return false;
    }
    event.addUndecoded(name, Kind.TEXT, source, start, end - start);
    return true;
  }

  /** Passes over an object or an array, and adds the values in it that may play a role. */
  private void findRoles(JsonParser parser, FieldName name) throws IOException {
    if (!name.leadsOn || parser.currentToken() != JsonToken.START_OBJECT) {
      parser.skipChildren();
      return;
    }
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      FieldName child = names.inside(name, key);
      if (parser.nextToken().isStructStart()) {
        findRoles(parser, child);
      } else if (child.role != null && readScalar(parser, child)) {
        event.field(event.size() - 1).inner = true;
      }
    }
  }

  /** Returns false for null, which counts as no field. */
  private boolean readScalar(JsonParser parser, FieldName name) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return false;
    }
    int length = parser.getTextLength();
    if (length > LONG_TEXT) {
      event.adoptText(name, longText(parser, length));
      return true;
    }
    Field field =
        event.add(name, Kind.TEXT, parser.getTextCharacters(), parser.getTextOffset(), length);
    if (token == JsonToken.VALUE_NUMBER_INT) {
      boolean huge = parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER;
      field.kind = huge ? Kind.HUGE_INTEGER : Kind.INTEGER;
      field.integer = huge ? 0 : parser.getLongValue();
    } else if (token == JsonToken.VALUE_NUMBER_FLOAT) {
      field.kind = Kind.FRACTION;
      field.fraction = parser.getDoubleValue();
    } else if (token.isBoolean()) {
      field.kind = Kind.BOOLEAN;
      field.integer = token == JsonToken.VALUE_TRUE ? 1 : 0;
    }
    return true;
  }

  /** The parser has it in pieces, which it would join in a further copy. */
  private static char[] longText(JsonParser parser, int length) throws IOException {
    var whole =
        new CharArrayWriter(length) {
          char[] chars() {
            return buf;
          }
        };
    parser.getText(whole);
    return whole.chars();
  }

  /** False if a strict parser might refuse it, for a raw control character or half a pair. */
  private static boolean isPortable(byte[] json, int start, int end) {
    for (int i = start; i < end; i++) {
      byte each = json[i];
      if ((each & 0xE0) == 0
          || (each == '\\' && json[i + 1] == 'u' && (json[i + 2] | 0x20) == 'd')) {
        return false;
      }
    }
    return true;
  }
}
