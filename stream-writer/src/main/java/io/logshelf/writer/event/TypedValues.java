package io.logshelf.writer.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.writer.file.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts a field to a type that only CREATE TABLE gives a column, unless something would be lost.
 */
final class TypedValues {
  private final Json json;
  private final EventTimes times;
  private long recordMicros;
  private boolean partial;

  TypedValues(Json json, EventTimes times) {
    this.json = json;
    this.times = times;
  }

  /** The value as {@link Values} lists them, or null if it does not fit. */
  @Nullable Object convert(ColumnType type, Field field, long nearMicros) {
    recordMicros = nearMicros;
    partial = false;
    try {
      return convert(
          type, field.kind == Field.Kind.NESTED ? json.tree(Json.Slice.of(field)) : field.text());
    } catch (IOException readBefore) {
      throw new UncheckedIOException(readBefore);
    }
  }

  /** Whether the last value had members for which a STRUCT has no field. */
  boolean wasPartial() {
    return partial;
  }

  /**
   * The text of journald's form for a message that is not printable: an array of its bytes. Null
   * for any other value.
   */
  @Nullable String journaldText(Field field) {
    if (field.name.text.equals("MESSAGE")
        && convert(new ColumnType.ArrayOf(Simple.SMALLINT), field, 0) instanceof List<?> numbers
        && numbers.stream().allMatch(each -> each instanceof Long value && value >> 8 == 0)) {
      byte[] bytes = new byte[numbers.size()];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = ((Long) numbers.get(i)).byteValue();
      }
      return new String(bytes, UTF_8);
    }
    return null;
  }

  private @Nullable Object convert(ColumnType type, @Nullable Object tree) throws IOException {
    if (tree == null) {
      return null;
    }
    if (type instanceof ColumnType.ArrayOf array) {
      return tree instanceof List<?> elements ? array(array, elements) : null;
    }
    if (type instanceof ColumnType.MapOf map) {
      return tree instanceof Map<?, ?> members ? map(map, members) : null;
    }
    if (type instanceof ColumnType.Struct struct) {
      return tree instanceof Map<?, ?> members ? struct(struct, members) : null;
    }
    if (tree instanceof List<?> || tree instanceof Map<?, ?>) {
      return type.isText() ? Values.parseExactly(type, new String(json.write(tree), UTF_8)) : null;
    }
    String text = tree.toString();
    if (text.length() > Limits.NUMBER_LENGTH && !type.isText() && type != Simple.BINARY) {
      return null;
    }
    long time =
        type == Simple.TIMESTAMP
            ? times.parse(text.toCharArray(), 0, text.length(), recordMicros)
            : EventTimes.NONE;
    return time != EventTimes.NONE ? Long.valueOf(time) : Values.parseExactly(type, text);
  }

  private @Nullable Object array(ColumnType.ArrayOf type, List<?> elements) throws IOException {
    List<@Nullable Object> values = new ArrayList<>();
    for (Object element : elements) {
      Object value = convert(type.element(), element);
      if (value == null && element != null) {
        return null;
      }
      values.add(value);
    }
    return values;
  }

  private @Nullable Object map(ColumnType.MapOf type, Map<?, ?> members) throws IOException {
    Map<Object, @Nullable Object> values = new LinkedHashMap<>();
    for (Map.Entry<?, ?> member : members.entrySet()) {
      Object key = convert(type.key(), member.getKey());
      Object value = convert(type.value(), member.getValue());
      if (key == null || values.containsKey(key) || (value == null && member.getValue() != null)) {
        return null;
      }
      values.put(key, value);
    }
    return values;
  }

  private @Nullable Object struct(ColumnType.Struct type, Map<?, ?> members) throws IOException {
    List<String> names = type.fields().stream().map(Column::name).toList();
    @Nullable Object[] values = new Object[names.size()];
    for (Map.Entry<?, ?> member : members.entrySet()) {
      int index = names.indexOf(member.getKey().toString().toLowerCase(Locale.ROOT));
      if (index < 0 || values[index] != null) {
        partial = true;
        continue;
      }
      values[index] = convert(type.fields().get(index).type(), member.getValue());
      if (values[index] == null && member.getValue() != null) {
        return null;
      }
    }
    return Arrays.asList(values);
  }
}
