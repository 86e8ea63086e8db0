package io.logshelf.writer.event;

import io.logshelf.writer.event.Field.Kind;
import java.util.Arrays;

/** The fields of the event being read, in their order. It allocates nothing once it has grown. */
final class Event {
  private static final int KEPT_CHARS = 1 << 16;
  private static final int KEPT_FIELDS = 1 << 11;

  private Field[] fields = new Field[32];
  private int size;
  private char[] chars = new char[KEPT_CHARS];
  private int used;

  void clear() {
    if (chars.length > KEPT_CHARS || fields.length > KEPT_FIELDS) {
      chars = new char[KEPT_CHARS];
      fields = new Field[32];
    }
    size = 0;
    used = 0;
  }

  /** Clears, and lets go of all that earlier events have left behind. */
  void release() {
    for (Field field : fields) {
      if (field != null) {
        field.release();
      }
    }
    clear();
  }

  int size() {
    return size;
  }

  Field field(int index) {
    return fields[index];
  }

  /** Adds a value other than a nested one, and copies its text. */
  Field add(FieldName name, Kind kind, char[] text, int start, int length) {
    if (length > chars.length - used) {
      // Earlier fields keep the array that they are in.
      chars = new char[Math.max(length, KEPT_CHARS + 1)];
      used = 0;
    }
    System.arraycopy(text, start, chars, used, length);
    Field field = next(name, kind, used, length);
    field.chars = chars;
    used += length;
    return field;
  }

  void addText(FieldName name, String text) {
    add(name, Kind.TEXT, text.toCharArray(), 0, text.length());
  }

  /** Adds text without a copy. */
  void adoptText(FieldName name, char[] text) {
    chars = text;
    used = text.length;
    next(name, Kind.TEXT, 0, text.length).chars = text;
  }

  /** The array must not change while the event is in use. */
  void addUndecoded(FieldName name, Kind kind, byte[] utf8, int start, int length) {
    Field field = next(name, kind, start, length);
    field.bytes = utf8;
    field.undecoded = true;
  }

  private Field next(FieldName name, Kind kind, int start, int length) {
    if (size == fields.length) {
      Limits.check(size + 1L, Limits.FIELDS_PER_EVENT, "fields in one event");
      fields = Arrays.copyOf(fields, Math.min(2 * size, Limits.FIELDS_PER_EVENT));
    }
    Field field = fields[size];
    if (field == null) {
      field = new Field(name);
      fields[size] = field;
    }
    size++;
    field.name = name;
    field.kind = kind;
    field.inner = false;
    field.undecoded = false;
    field.start = start;
    field.length = length;
    return field;
  }
}
