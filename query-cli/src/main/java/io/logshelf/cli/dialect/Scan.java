package io.logshelf.cli.dialect;

import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One mention of a table in a query. The translation reads it from a relation of its own, {@link
 * #relation}, which the caller provides with {@link #dataColumns}, {@link #pathColumns} and {@link
 * #WEIGHT}.
 */
public final class Scan {
  /** A BIGINT: how many rows a row stands for. It is 1 unless the scan {@link #takesTotals}. */
  public static final String WEIGHT = "\"rows counted\"";

  /** Hive's virtual column for the file that a row comes from. */
  public static final String FILE_NAME = "input__file__name";

  private final String relation;
  private final Table table;
  private final Set<String> used = new HashSet<>();
  private Relation.@Nullable Sample sample;
  private boolean takesTotals;
  private long rowsNeeded = Long.MAX_VALUE;

  Scan(String relation, Table table) {
    this.relation = relation;
    this.table = table;
  }

  public String relation() {
    return relation;
  }

  public Table table() {
    return table;
  }

  /** Those that the query uses. */
  public List<Column> dataColumns() {
    return usedAmong(table.columns());
  }

  /** Those that the query uses. */
  public List<Column> partitionColumns() {
    return usedAmong(table.partitionColumns());
  }

  /** Those used that have one value in each file: partition columns, and {@link #FILE_NAME}. */
  public List<Column> pathColumns() {
    List<Column> columns = partitionColumns();
    if (usesFileName()) {
      columns.add(Column.of(FILE_NAME, Simple.STRING));
    }
    return columns;
  }

  /** A column's place among the table's partition columns, or -1. */
  public int levelOf(Column column) {
    int level = table.partitionColumns().size() - 1;
    while (level >= 0 && !table.partitionColumns().get(level).name().equals(column.name())) {
      level--;
    }
    return level;
  }

  private boolean usesFileName() {
    return used.contains(FILE_NAME) && table.column(FILE_NAME).isEmpty();
  }

  /** Whether the query only counts, so that one row with a weight may stand for many. */
  public boolean takesTotals() {
    return takesTotals;
  }

  /** How many rows are enough, whichever they are. */
  public long rowsNeeded() {
    return rowsNeeded;
  }

  /** Whether TABLESAMPLE can take rows from a bucket, counted from 0. */
  public boolean samplesBucket(int bucket) {
    Buckets buckets = table.buckets();
    if (buckets == null || !(sample instanceof Relation.Sample.Bucket wanted)) {
      return true;
    }
    int period =
        BigInteger.valueOf(buckets.count()).gcd(BigInteger.valueOf(wanted.outOf())).intValue();
    return bucket % period == (wanted.bucket() - 1) % period;
  }

  /** How much of the table's bytes TABLESAMPLE asks for at least, in whole files. */
  public double sampledPercent() {
    return sample instanceof Relation.Sample.Percent share ? share.percent() : 100;
  }

  void use(String column) {
    used.add(column);
  }

  void limit(long rows) {
    rowsNeeded = rows;
  }

  /** Sets a sample that rules out whole files. */
  void sample(Relation.Sample ofFiles) {
    sample = ofFiles;
  }

  /** Makes the scan take totals, if only its partition columns are used. */
  boolean tryTotals() {
    takesTotals = sample == null && dataColumns().isEmpty() && !usesFileName();
    return takesTotals;
  }

  private List<Column> usedAmong(List<Column> columns) {
    List<Column> found = new ArrayList<>();
    for (Column column : columns) {
      if (used.contains(column.name())) {
        found.add(column);
      }
    }
    return found;
  }
}
