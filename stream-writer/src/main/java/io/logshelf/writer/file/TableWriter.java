package io.logshelf.writer.file;

import io.logshelf.catalog.Staging;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows into a table's files: one for each partition and bucket, or more where they outgrow
 * the table's file size. For one thread.
 *
 * <p>Rows wait in memory, and beyond a budget in a scratch file. Only {@link #finish} writes data
 * files, one at a time, so neither descriptors nor column buffers grow with the number of
 * partitions. The writer is then empty, and keeps its memory for the next rows.
 */
public final class TableWriter implements AutoCloseable {
  private static final long BYTES_PER_FILE = 1024;
  private static final long BYTES_PER_COLUMN = 200;
  private static final long BYTES_PER_KEY_CHARACTER = 24;

  /** The rows that share files. */
  private record Group(PartitionKey partition, int bucket) {
    int characters() {
      return partition.values().stream()
          .mapToInt(value -> value == null ? 0 : value.length())
          .sum();
    }
  }

  private record Held(long rows, int groups, Table table) {}

  private final RowSorter rows;
  private final long rowGroupBytes;
  private final List<Group> groups = new ArrayList<>();
  private final Map<Group, Integer> groupNumbers = new HashMap<>();
  private final BitSet largeIntegers = new BitSet();

  private long keyCharacters;
  private Table table;
  private RowRules rules;
  private RowOrder order;
  private @Nullable FileSeries files;
  private @Nullable Held held;

  /** Grows whenever group numbers are given up, so that handles look theirs up again. */
  private long generation = 1;

  /**
   * Creates a writer, which takes memory only as rows come.
   *
   * @param memoryBytes beyond this, rows wait in a file in {@code scratchFolder}
   */
  public TableWriter(Table table, Path scratchFolder, long memoryBytes) {
    rows = new RowSorter(scratchFolder, memoryBytes);
    rowGroupBytes = ParquetEncoder.rowGroupBytesFor(memoryBytes);
    define(table);
  }

  /** Takes the rows of one partition. It may be kept for as long as its writer lives. */
  public final class Partition {
    private final PartitionKey key;
    private long knownIn;
    private int bucket;
    private int group;

    private Partition(PartitionKey key) {
      this.key = key;
    }

    /**
     * Copies a row into its bucket.
     *
     * @throws UnfitValueException having added nothing
     */
    public void append(Row row) {
      rules.check(row, largeIntegers);
      int rowBucket = rules.bucketOf(row);
      if (knownIn != generation || bucket != rowBucket) {
        group = groupNumber(new Group(key, rowBucket));
        bucket = rowBucket;
        knownIn = generation;
      }
      rows.add(group, row);
      if (held == null) {
        makeRoom();
      }
    }
  }

  public Partition partition(PartitionKey key) {
    if (key.depth() != table.partitionColumns().size()) {
      throw new IllegalArgumentException(key + " is no partition of table " + table.name());
    }
    return new Partition(key);
  }

  /** From now on, rows and changes of columns wait for {@link #release} or {@link #takeBack}. */
  public void hold() {
    held = new Held(rows.rows(), groups.size(), table);
  }

  /** Keeps what came since {@link #hold}. */
  public void release() {
    held = null;
    makeRoom();
  }

  /** Undoes what came since {@link #hold}. */
  public void takeBack() {
    if (held == null) {
      throw new IllegalStateException("Nothing is held");
    }
    rows.truncate(held.rows());
    truncateGroups(held.groups());
    if (!held.table().columns().equals(columns())) {
      define(held.table());
    }
    held = null;
  }

  /** The data columns that rows are indexed by. */
  public List<Column> columns() {
    return table.columns();
  }

  /** Adds a column, which is NULL in the rows so far, and returns its index. */
  public int addColumn(Column column) {
    List<Column> columns = new ArrayList<>(columns());
    columns.add(column);
    define(table.withColumns(columns));
    return columns.size() - 1;
  }

  /**
   * Makes a BIGINT column DOUBLE, in the rows so far too.
   *
   * @return false, changing nothing, if it holds an integer beyond 2^53 or chooses the bucket
   */
  public boolean widen(int index) {
    Column column = columns().get(index);
    Buckets buckets = table.buckets();
    if (column.holdsLargeIntegers()
        || largeIntegers.get(index)
        || (buckets != null && buckets.columns().contains(column.name()))) {
      return false;
    }
    List<Column> columns = new ArrayList<>(columns());
    columns.set(index, column.withType(ColumnType.Simple.DOUBLE));
    define(table.withColumns(columns));
    return true;
  }

  /** Takes a newer definition of the table. The writer must be empty. */
  public void redefine(Table newer) {
    if (rows() > 0) {
      throw new IllegalStateException("Rows of the earlier definition are waiting");
    }
    define(newer);
  }

  public long rows() {
    return rows.rows();
  }

  /** The room that the waiting rows take, in memory and on disk. */
  public long bufferedBytes() {
    return rows.sizeBytes();
  }

  /** How many files {@link #finish} would make at least. None holds a descriptor. */
  public int openFiles() {
    return groups.size();
  }

  /**
   * About how much memory a commit takes to describe those files, if no more than that many columns
   * have values.
   */
  public long descriptionBytes(int usedColumns) {
    int columns = columns().size();
    if (table.isEvolving()) {
      columns = Math.min(columns, Math.max(usedColumns, ParquetEncoder.DENSE_COLUMNS));
    }
    return groups.size() * (BYTES_PER_FILE + BYTES_PER_COLUMN * columns)
        + BYTES_PER_KEY_CHARACTER * keyCharacters;
  }

  /**
   * Writes the rows to files that are durable in staging. Whether it succeeds or throws, the writer
   * is then empty; a failure leaves no file.
   */
  public List<NewFile> finish(Staging staging) {
    RowGroupSpill encoded = rows.encoded();
    List<NewFile> staged = new ArrayList<>();
    try {
      if (encoded != null && !encoded.table().equals(table)) {
        // The columns have changed since, and a file has only one set of them.
        staged.addAll(stage(staging, encoded.table(), to -> write(to, encoded, RowCursor.none())));
      }
      RowGroupSpill first = staged.isEmpty() ? encoded : null;
      staged.addAll(
          stage(staging, table, to -> write(to, first, rows.sorted(groups.size(), order))));
      return staged;
    } catch (RuntimeException e) {
      staging.abandonStored(staged);
      throw e;
    } finally {
      abandon();
    }
  }

  /** Drops the waiting rows. */
  public void abandon() {
    truncateGroups(0);
    largeIntegers.clear();
    held = null;
    rows.clear();
  }

  @Override
  public void close() {
    closeFiles();
    abandon();
  }

  private void makeRoom() {
    if (rows.isFull()) {
      // Encoding takes column buffers of its own, and one set is enough.
      closeFiles();
      rows.encodeOrSpill(groups.size(), order, table);
    }
  }

  private void define(Table definition) {
    rules = new RowRules(definition);
    order = new RowOrder(definition);
    table = definition;
  }

  private int groupNumber(Group group) {
    Integer known = groupNumbers.putIfAbsent(group, groups.size());
    if (known != null) {
      return known;
    }
    groups.add(group);
    keyCharacters += group.characters();
    return groups.size() - 1;
  }

  private void truncateGroups(int kept) {
    while (groups.size() > kept) {
      Group last = groups.remove(groups.size() - 1);
      groupNumbers.remove(last);
      keyCharacters -= last.characters();
      generation++;
    }
  }

  private List<NewFile> stage(Staging staging, Table definition, FileSeries.Rows content) {
    if (files == null || !files.table().equals(definition)) {
      closeFiles();
      files = new FileSeries(definition, Effort.FAST, rowGroupBytes);
    }
    return files.stage(staging, content);
  }

  private void write(FileSeries series, @Nullable RowGroupSpill first, RowCursor rest)
      throws IOException {
    boolean more = rest.next();
    for (int group = 0; group < groups.size(); group++) {
      series.moveTo(groups.get(group).partition(), groups.get(group).bucket());
      if (first != null) {
        first.giveTo(series, group);
      }
      if (more && rest.group == group) {
        more = rest.writeGroup(series::write);
      }
    }
  }

  private void closeFiles() {
    if (files != null) {
      files.close();
      files = null;
    }
  }
}
