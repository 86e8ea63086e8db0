package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes rows as delimited text, into the container that a subclass provides. */
abstract class DelimitedEncoder implements FileEncoder {
  private final List<Column> columns;
  private final Delimiters delimiters;
  private final LineWriter lines;
  private final Row row = new Row();
  private final ValueRange[] ranges;
  private final long[] valueCounts;
  private long rows;

  DelimitedEncoder(Table table) {
    columns = table.columns();
    delimiters = Delimiters.of(table);
    lines = new LineWriter(table);
    ranges = new ValueRange[columns.size()];
    Arrays.setAll(ranges, i -> new ValueRange(columns.get(i).type()));
    valueCounts = new long[columns.size()];
  }

  abstract void beginContainer() throws IOException;

  abstract void writeLine(Bytes line) throws IOException;

  void endContainer() throws IOException {}

  @Override
  public void begin(PartitionKey partition) throws IOException {
    rows = 0;
    Arrays.fill(valueCounts, 0);
    for (ValueRange range : ranges) {
      range.clear();
    }
    beginContainer();
    writeSkippedLines(delimiters.headerLines());
  }

  @Override
  public void write(byte[] cells, int from, int to) throws IOException {
    row.load(cells, from, to);
    writeLine(lines.line(row));
    rows++;
    for (int cell = from; cell < to; cell = Cells.next(cells, cell)) {
      int index = Cells.column(cells, cell);
      ColumnType type = columns.get(index).type();
      valueCounts[index]++;
      if (type.isText()) {
        ranges[index].addText(cells, Cells.start(cell), Cells.length(cells, cell));
      } else if (type.isFloatingPoint()) {
        double value = Cells.doubleValue(cells, cell);
        ranges[index].addDouble(type == ColumnType.Simple.FLOAT ? (float) value : value);
      } else if (Cells.kind(cells, cell) == Cells.LONG) {
        ranges[index].addLong(Cells.longValue(cells, cell));
      }
    }
  }

  @Override
  public List<StoredColumn> end() throws IOException {
    writeSkippedLines(delimiters.footerLines());
    endContainer();
    List<StoredColumn> stored = new ArrayList<>();
    for (int i = 0; i < ranges.length; i++) {
      Column column = columns.get(i);
      stored.add(
          new StoredColumn(
              column.name(), column.type(), rows - valueCounts[i], ranges[i].bounds()));
    }
    return stored;
  }

  /** Readers skip the table's header and footer lines in every file, so ours need them too. */
  private void writeSkippedLines(int count) throws IOException {
    for (int written = 0; written < count; written++) {
      Bytes names = new Bytes();
      for (Column column : columns) {
        if (names.size() > 0) {
          names.write(delimiters.field());
        }
        names.write(column.name().replace('\n', ' ').replace('\r', ' ').getBytes(UTF_8));
      }
      writeLine(names);
    }
  }
}
