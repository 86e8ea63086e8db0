package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.Table;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads Hive's delimited text. Missing fields are NULL, extra ones are dropped, and so is a field
 * that spells no value of its type.
 */
final class LineParser {
  private static final int NO_ESCAPE = -1;

  private final List<Column> columns;
  private final Delimiters delimiters;
  private final int escape;
  private final boolean escapesLineBreaks;
  private final byte[] nullText;
  private final CharsetDecoder strictUtf8 = UTF_8.newDecoder();
  private final Bytes unescaped = new Bytes();
  private final BitSet skipped = new BitSet();
  private byte[] line = {};
  private @Nullable String misfit;

  LineParser(Table table) {
    columns = table.columns();
    delimiters = Delimiters.of(table);
    escape = delimiters.escape().orElse(NO_ESCAPE);
    escapesLineBreaks = delimiters.escapesLineBreaks();
    nullText = delimiters.nullText().getBytes(UTF_8);
  }

  /** Leaves a column NULL from now on, without looking at its text. */
  void skip(int column) {
    skipped.set(column);
  }

  void parse(byte[] text, Row row) {
    line = text;
    misfit = isBlank(text) && columns.size() > 1 ? "the line is blank" : null;
    for (int i = 0, from = 0; i < columns.size() && from <= line.length; i++) {
      int to = end(from, line.length, 0);
      try {
        row.set(i, skipped.get(i) ? null : value(columns.get(i).type(), from, to, 0));
      } catch (UnfitValueException e) {
        throw e.at("column " + columns.get(i).name());
      }
      from = to + 1;
    }
  }

  private @Nullable Object value(ColumnType type, int from, int to, int level) {
    if (from > to || Arrays.equals(line, from, to, nullText, 0, nullText.length)) {
      return null;
    }
    if (type instanceof ColumnType.ArrayOf array) {
      return array(array, from, to, level + 1);
    }
    if (type instanceof ColumnType.MapOf map) {
      return map(map, from, to, level + 1);
    }
    if (type instanceof ColumnType.Struct struct) {
      return struct(struct, from, to, level + 1);
    }
    String text = type.isText() ? text(from, to) : new String(line, from, to - from, UTF_8);
    Object value = Values.parse(type, text);
    if (value == null && misfit == null && !text.isBlank() && !text.equalsIgnoreCase("null")) {
      misfit = UnfitValueException.quoted(text) + " is no " + type.hiveName();
    }
    return value;
  }

  private static boolean isBlank(byte[] text) {
    int spaces = 0;
    while (spaces < text.length && text[spaces] == ' ') {
      spaces++;
    }
    return spaces == text.length;
  }

  /** Why the last line gave a NULL that it did not spell, if it did. */
  @Nullable String misfit() {
    return misfit;
  }

  private List<@Nullable Object> array(ColumnType.ArrayOf type, int from, int to, int level) {
    List<@Nullable Object> elements = new ArrayList<>();
    for (int start = from; start <= to && from < to; ) {
      int end = end(start, to, level);
      elements.add(value(type.element(), start, end, level));
      start = end + 1;
    }
    return elements;
  }

  private List<@Nullable Object> struct(ColumnType.Struct type, int from, int to, int level) {
    List<@Nullable Object> fields = new ArrayList<>();
    int start = from;
    for (Column field : type.fields()) {
      int end = end(start, to, level);
      fields.add(value(field.type(), start, end, level));
      start = end + 1;
    }
    return fields;
  }

  private Map<Object, @Nullable Object> map(ColumnType.MapOf type, int from, int to, int level) {
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (int start = from; start <= to && from < to; ) {
      int end = end(start, to, level);
      int keyEnd = end(start, end, level + 1);
      Object key = value(type.key(), start, keyEnd, level + 1);
      if (key != null && !entries.containsKey(key)) {
        entries.put(key, value(type.value(), keyEnd + 1, end, level + 1));
      }
      start = end + 1;
    }
    return entries;
  }

  /** Where the next separator of that level is, or {@code to} if none is left. */
  private int end(int from, int to, int level) {
    int separator = delimiters.separator(level);
    int at = from;
    while (at < to && (line[at] & 0xFF) != separator) {
      at += (line[at] & 0xFF) == escape ? 2 : 1;
    }
    return Math.min(at, to);
  }

  private String text(int from, int to) {
    if (escape == NO_ESCAPE) {
      return decode(line, from, to - from);
    }
    unescaped.clear();
    for (int at = from; at < to; at++) {
      int value = line[at] & 0xFF;
      if (value == escape && at + 1 < to) {
        value = line[++at];
        if (escapesLineBreaks && (value == 'n' || value == 'r')) {
          value = value == 'n' ? '\n' : '\r';
        }
      }
      unescaped.write(value);
    }
    return decode(unescaped.array(), 0, unescaped.size());
  }

  private String decode(byte[] bytes, int offset, int length) {
    try {
      return strictUtf8.decode(ByteBuffer.wrap(bytes, offset, length)).toString();
    } catch (CharacterCodingException notUtf8) {
      throw new UnfitValueException(
          UnfitValueException.quoted(new String(bytes, offset, length, UTF_8))
              + " is not UTF-8; save the file as UTF-8");
    }
  }
}
