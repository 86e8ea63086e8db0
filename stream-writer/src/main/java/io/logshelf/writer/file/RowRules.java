package io.logshelf.writer.file;

import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat.FileFormat;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one definition of a table says about an arriving row: whether it fits, and its bucket. */
final class RowRules {
  private static final int NEEDS_A_LOOK = 0;

  private final List<Column> columns;
  private final @Nullable Buckets buckets;
  private final int[] bucketColumns;
  private final @Nullable LineWriter lines;

  /** For each column, a bit for each kind of cell that fits it whatever the value. */
  private final int[] fittingKinds;

  RowRules(Table table) {
    columns = table.columns();
    buckets = table.buckets();
    List<String> clusteredBy = buckets == null ? List.of() : buckets.columns();
    bucketColumns = new int[clusteredBy.size()];
    for (int i = 0; i < bucketColumns.length; i++) {
      bucketColumns[i] = columns.indexOf(table.column(clusteredBy.get(i)).orElseThrow());
    }
    lines = table.format().fileFormat() == FileFormat.PARQUET ? null : new LineWriter(table);
    fittingKinds = new int[columns.size()];
    for (int i = 0; i < fittingKinds.length; i++) {
      fittingKinds[i] = fittingKinds(columns.get(i).type());
    }
  }

  /**
   * Refuses a row now, where it spoils no other, if writing its file would fail.
   *
   * @param largeIntegers gains the columns in which the row has an integer beyond 2^53
   */
  void check(Row row, BitSet largeIntegers) {
    byte[] cells = row.array();
    for (int cell = 0; cell < row.sizeBytes(); cell = Cells.next(cells, cell)) {
      int index = Cells.column(cells, cell);
      int kind = Cells.kind(cells, cell);
      if ((fittingKinds[index] >> kind & 1) == 0) {
        checkValue(columns.get(index), cells, cell);
      } else if (kind == Cells.LONG && isLarge(Cells.longValue(cells, cell))) {
        largeIntegers.set(index);
      }
    }
    if (lines != null) {
      lines.line(row);
    }
  }

  int bucketOf(Row row) {
    if (buckets == null) {
      return FileContent.UNKNOWN;
    }
    int hash = 0;
    for (int column : bucketColumns) {
      ColumnType type = columns.get(column).type();
      hash = 31 * hash + BucketHash.hash(buckets.version(), type, row.get(column, type));
    }
    return BucketHash.bucket(hash, buckets.count());
  }

  private static boolean isLarge(long value) {
    return value > Column.MAX_EXACT_INTEGER || value < -Column.MAX_EXACT_INTEGER;
  }

  private static void checkValue(Column column, byte[] cells, int cell) {
    try {
      Values.check(column.type(), Cells.value(cells, cell, column.type()));
    } catch (UnfitValueException e) {
      throw e.at("Column " + column.name());
    }
  }

  private static int fittingKinds(ColumnType type) {
    if (!(type instanceof Simple simple)) {
      return NEEDS_A_LOOK;
    }
    return switch (simple) {
      case BOOLEAN, BIGINT, TIMESTAMP -> 1 << Cells.LONG;
      case DOUBLE -> 1 << Cells.LONG | 1 << Cells.DOUBLE;
      case STRING, BINARY -> 1 << Cells.BYTES;
      case TINYINT, SMALLINT, INT, DATE, FLOAT -> NEEDS_A_LOOK;
    };
  }
}
