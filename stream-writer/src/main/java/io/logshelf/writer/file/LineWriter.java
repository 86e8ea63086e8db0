package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat.FileFormat;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Spells rows as Hive's delimited text. Where Hive would write something that reads back as another
 * value, this throws {@link UnfitValueException}.
 */
final class LineWriter {
  private static final int NO_ESCAPE = -1;
  private static final int KEPT_BYTES = 1 << 20;
  private static final String USE_PARQUET = "store the table AS PARQUET";

  private final List<Column> columns;
  private final Delimiters delimiters;
  private final int escape;
  private final boolean escapesLineBreaks;
  private final boolean endsAtLineBreak;
  private final byte[] nullText;
  private final Bytes line = new Bytes();

  /** For each byte, the shallowest level that it separates. */
  private final int[] levelOf = new int[256];

  LineWriter(Table table) {
    columns = table.columns();
    delimiters = Delimiters.of(table);
    escape = delimiters.escape().orElse(NO_ESCAPE);
    escapesLineBreaks = delimiters.escapesLineBreaks();
    endsAtLineBreak = table.format().fileFormat() == FileFormat.TEXTFILE;
    nullText = delimiters.nullText().getBytes(UTF_8);
    Arrays.fill(levelOf, Integer.MAX_VALUE);
    for (int level = Delimiters.LEVELS - 1; level >= 0; level--) {
      levelOf[delimiters.separator(level)] = level;
    }
  }

  /** The row's text without a line break, valid until the next call. */
  Bytes line(Row row) {
    line.clearKeeping(KEPT_BYTES);
    for (int i = 0; i < columns.size(); i++) {
      if (i > 0) {
        line.write(delimiters.field());
      }
      try {
        writeColumn(row, i);
      } catch (UnfitValueException e) {
        throw e.at("Column " + columns.get(i).name());
      }
    }
    if (endsAtLineBreak && TextLines.startsWithByteOrderMark(line.array(), line.size())) {
      throw refusal("a line that starts with a byte order mark", USE_PARQUET);
    }
    return line;
  }

  private void writeColumn(Row row, int index) {
    ColumnType type = columns.get(index).type();
    int cell = row.cell(index);
    if (cell != Row.UNSET && type.isText()) {
      int start = line.size();
      writeText(row.array(), Cells.start(cell), Cells.next(row.array(), cell), 0);
      refuseNullText(start);
    } else {
      write(type, row.get(index, type), 0);
    }
  }

  /** Writes a value that the separators up to that level may end. */
  private void write(ColumnType type, @Nullable Object value, int level) {
    if (value == null) {
      line.write(nullText);
      return;
    }
    int start = line.size();
    if (type instanceof ColumnType.MapOf map) {
      writeMap(map, (Map<?, ?>) value, level + 1);
    } else if (value instanceof List<?> items) {
      writeItems(type, items, level + 1);
    } else if (type.isText()) {
      byte[] text = ((String) value).getBytes(UTF_8);
      writeText(text, 0, text.length, level);
    } else {
      String text = Values.format(type, value);
      if ((type == Simple.DATE || type == Simple.TIMESTAMP) && !Character.isDigit(text.charAt(0))) {
        throw refusal(text + ", whose year is not one of 0 to 9999", USE_PARQUET);
      }
      writeUnescaped(text, level);
    }
    refuseNullText(start);
  }

  private void writeItems(ColumnType type, List<?> items, int level) {
    int separator = ownSeparator(level);
    int start = line.size();
    for (int i = 0; i < items.size(); i++) {
      if (i > 0) {
        line.write(separator);
      }
      write(
          type instanceof ColumnType.Struct struct
              ? struct.fields().get(i).type()
              : ((ColumnType.ArrayOf) type).element(),
          items.get(i),
          level);
    }
    if (type instanceof ColumnType.ArrayOf && !items.isEmpty() && line.size() == start) {
      throw refusal("an array of one empty item, which reads as an empty array", USE_PARQUET);
    }
  }

  private void writeMap(ColumnType.MapOf type, Map<?, ?> map, int level) {
    boolean first = true;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (!first) {
        line.write(ownSeparator(level));
      }
      first = false;
      write(type.key(), entry.getKey(), level + 1);
      line.write(ownSeparator(level + 1));
      write(type.value(), entry.getValue(), level + 1);
    }
  }

  private int ownSeparator(int level) {
    int separator = delimiters.separator(level);
    if (levelOf[separator] < level) {
      throw refusal(
          "a nested value while " + Delimiters.shown(separator) + " separates two levels",
          "give each level a delimiter of its own");
    }
    return separator;
  }

  private void writeText(byte[] text, int from, int to, int level) {
    for (int i = from; i < to; i++) {
      int value = text[i] & 0xFF;
      if ((value == '\n' || value == '\r') && escapesLineBreaks) {
        line.write(escape);
        value = value == '\n' ? 'n' : 'r';
      } else if ((value == '\n' || value == '\r') && endsAtLineBreak) {
        throw refusal("a line break", USE_PARQUET + " or AS SEQUENCEFILE");
      } else if (escape != NO_ESCAPE && (value == escape || levelOf[value] < Delimiters.LEVELS)) {
        line.write(escape);
      } else if (levelOf[value] <= level) {
        throw holdsDelimiter(
            new String(text, from, to - from, UTF_8),
            value,
            "declare ESCAPED BY, or " + USE_PARQUET);
      }
      line.write(value);
    }
  }

  /** Hive neither escapes nor unescapes what is not text. */
  private void writeUnescaped(String ascii, int level) {
    for (int i = 0; i < ascii.length(); i++) {
      char c = ascii.charAt(i);
      if (levelOf[c] <= level || c == escape) {
        throw holdsDelimiter(ascii, c, "choose another delimiter, or " + USE_PARQUET);
      }
      line.write(c);
    }
  }

  private void refuseNullText(int start) {
    if (Arrays.equals(line.array(), start, line.size(), nullText, 0, nullText.length)) {
      throw refusal(
          "a value that is written '" + delimiters.nullText() + "', which reads as NULL",
          "choose another NULL DEFINED AS, or " + USE_PARQUET);
    }
  }

  private static UnfitValueException holdsDelimiter(String value, int delimiter, String fix) {
    return refusal(
        UnfitValueException.quoted(value)
            + ", which has the delimiter "
            + Delimiters.shown(delimiter),
        fix);
  }

  private static UnfitValueException refusal(String what, String fix) {
    return new UnfitValueException("delimited text cannot hold " + what + "; " + fix);
  }
}
