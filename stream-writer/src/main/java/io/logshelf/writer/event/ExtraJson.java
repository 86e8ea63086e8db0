package io.logshelf.writer.event;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.logshelf.writer.event.Field.Kind;
import java.util.LinkedHashMap;
import java.util.Map;

/** Collects the fields of one event that no column holds, as the JSON object for {@code extra}. */
final class ExtraJson {
  private static final int PUNCTUATION = 8;

  private Map<String, Field> fields = new LinkedHashMap<>();

  /** About that of the text. */
  private int length;

  void add(Field field) {
    length += field.name.text.length() + field.length + PUNCTUATION;
    fields.put(Json.freeKey(fields, field.name.text), field);
  }

  boolean isEmpty() {
    return fields.isEmpty();
  }

  void clear() {
    if (!isEmpty()) {
      fields = new LinkedHashMap<>();
      length = 0;
    }
  }

  String text() {
    StringBuilder json = new StringBuilder(length + length / 16);
    fields.forEach(
        (key, field) -> {
          quote(key, json.append(json.isEmpty() ? '{' : ',')).append(':');
          // JSON has no NaN.
          if (field.kind == Kind.TEXT
              || (field.kind == Kind.FRACTION
                  && !TextCursor.isDigit(field.chars[field.start + field.length - 1]))) {
            quote(field.text(), json);
          } else {
            json.append(field.text());
          }
        });
    return json.append('}').toString();
  }

  private static StringBuilder quote(String text, StringBuilder json) {
    JsonStringEncoder.getInstance().quoteAsString(text, json.append('"'));
    return json.append('"');
  }
}
