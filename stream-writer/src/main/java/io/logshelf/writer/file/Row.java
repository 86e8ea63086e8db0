package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.table.ColumnType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One row's data columns, by their index in the table, to be filled, appended and cleared again and
 * again. A column that is not set is NULL and costs nothing. Setters copy their argument and
 * replace an earlier value; those for numbers and text allocate nothing.
 */
public final class Row {
  static final int UNSET = -1;
  private static final int KEPT_BYTES = 1 << 20;

  private final Bytes cells = new Bytes();
  private final char[] characters = new char[256];

  /** Where each of the first {@link #width} columns has its cell. */
  private int[] offsets = new int[32];

  private int width;

  /** Makes every column NULL. */
  public void clear() {
    cells.clearKeeping(KEPT_BYTES);
    width = 0;
  }

  public boolean isSet(int column) {
    return cell(column) != UNSET;
  }

  /** Sets an integer, a DATE (days since 1970), a TIMESTAMP (microseconds) or a whole DOUBLE. */
  public void setLong(int column, long value) {
    begin(column, Cells.LONG);
    cells.writeLong(value);
  }

  /** Sets a FLOAT or a DOUBLE. */
  public void setDouble(int column, double value) {
    begin(column, Cells.DOUBLE);
    cells.writeLong(Double.doubleToLongBits(value));
  }

  public void setBoolean(int column, boolean value) {
    setLong(column, value ? 1 : 0);
  }

  /** Sets text. Half a surrogate pair becomes U+FFFD. */
  public void setChars(int column, char[] chars, int offset, int length) {
    int cell = beginSized(column, Cells.BYTES);
    cells.writeUtf8(chars, offset, length);
    endSized(cell);
  }

  public void setString(int column, String text) {
    int length = text.length();
    char[] chars = length <= characters.length ? characters : new char[length];
    text.getChars(0, length, chars, 0);
    setChars(column, chars, 0, length);
  }

  /** Sets text. What is not UTF-8 becomes U+FFFD. */
  public void setUtf8(int column, byte[] bytes, int offset, int length) {
    int seen = 0;
    for (int i = 0; i < length; i++) {
      seen |= bytes[offset + i];
    }
    if (seen >= 0) {
      setBinary(column, bytes, offset, length);
    } else {
      setString(column, new String(bytes, offset, length, UTF_8));
    }
  }

  public void setBinary(int column, byte[] bytes, int offset, int length) {
    begin(column, Cells.BYTES);
    cells.writeInt(length);
    cells.write(bytes, offset, length);
  }

  /** Sets a value of any type, decimals and nested ones too, as {@link Values} lists them. */
  public void set(int column, @Nullable Object value) {
    if (value == null) {
      setNull(column);
    } else if (value instanceof String text) {
      setString(column, text);
    } else if (value instanceof Long number) {
      setLong(column, number);
    } else if (value instanceof Double number) {
      setDouble(column, number);
    } else if (value instanceof Boolean flag) {
      setBoolean(column, flag);
    } else if (value instanceof byte[] bytes) {
      setBinary(column, bytes, 0, bytes.length);
    } else {
      int cell = beginSized(column, Cells.OBJECT);
      Cells.writeObject(value, cells);
      endSized(cell);
    }
  }

  public void setNull(int column) {
    int cell = cell(column);
    if (cell == UNSET) {
      return;
    }
    byte[] array = cells.array();
    int end = Cells.next(array, cell);
    System.arraycopy(array, end, array, cell, cells.size() - end);
    cells.resize(cells.size() - (end - cell));
    offsets[column] = UNSET;
    for (int moved = cell; moved < cells.size(); moved = Cells.next(array, moved)) {
      offsets[Cells.column(array, moved)] = moved;
    }
  }

  /** The value of a column of that type, as {@link Values} lists them. */
  public @Nullable Object get(int column, ColumnType type) {
    int cell = cell(column);
    return cell == UNSET ? null : Cells.value(cells.array(), cell, type);
  }

  /** The offset of a column's cell in {@link #array}, or {@link #UNSET}. */
  int cell(int column) {
    return column < width ? offsets[column] : UNSET;
  }

  byte[] array() {
    return cells.array();
  }

  int sizeBytes() {
    return cells.size();
  }

  /** Becomes a copy of the row whose cells lie there. */
  void load(byte[] source, int from, int to) {
    clear();
    cells.write(source, from, to - from);
    for (int cell = from; cell < to; cell = Cells.next(source, cell)) {
      place(Cells.column(source, cell), cell - from);
    }
  }

  private void begin(int column, int kind) {
    if (isSet(column)) {
      setNull(column);
    }
    place(column, cells.size());
    cells.writeInt(Cells.header(column, kind));
  }

  private void place(int column, int cell) {
    if (column >= offsets.length) {
      offsets = Arrays.copyOf(offsets, column * 2);
    }
    while (width <= column) {
      offsets[width++] = UNSET;
    }
    offsets[column] = cell;
  }

  private int beginSized(int column, int kind) {
    begin(column, kind);
    cells.writeInt(0);
    return offsets[column];
  }

  private void endSized(int cell) {
    Bytes.putInt(cells.array(), cell + Cells.HEADER_BYTES, cells.size() - Cells.start(cell));
  }
}
