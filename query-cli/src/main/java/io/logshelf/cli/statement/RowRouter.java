package io.logshelf.cli.statement;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.Staging;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionValues;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.script.Setting;
import io.logshelf.cli.terminal.Progress;
import io.logshelf.writer.file.Row;
import io.logshelf.writer.file.TableWriter;
import io.logshelf.writer.file.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Takes a statement's rows to their partitions in a {@link TableWriter}, within Hive's limits. */
final class RowRouter implements AutoCloseable {
  private static final int ROWS_BETWEEN_CHECKS = 4096;

  /** The share of the heap that rows may take before they spill to disk. */
  private static final int HEAP_DIVISOR = 4;

  private final Session session;
  private final Target target;
  private final TableWriter writer;
  private final Progress progress;
  private final List<Column> dynamicColumns;
  private final int[] dataSources;
  private final int[] keySources;
  private final Map<List<@Nullable Object>, TableWriter.Partition> byValues = new HashMap<>();
  private final Map<PartitionKey, TableWriter.Partition> byKey = new HashMap<>();
  private final List<@Nullable Object> keyValues;
  private final Row row = new Row();
  private long rows;

  RowRouter(Session session, Target target) {
    this.session = session;
    this.target = target;
    this.dynamicColumns = target.spec().dynamicColumns();
    this.dataSources = sources(target.table().columns());
    this.keySources = sources(dynamicColumns);
    this.keyValues = Arrays.asList(new Object[keySources.length]);
    this.writer =
        new TableWriter(
            target.table(),
            session.catalog().context().scratchFolder(),
            Runtime.getRuntime().maxMemory() / HEAP_DIVISOR);
    this.progress = session.terminal().progress();
  }

  /** Adds a row, whose values come in the order of {@link Target#given}. */
  void add(IntFunction<@Nullable Object> values) {
    row.clear();
    for (int column = 0; column < dataSources.length; column++) {
      if (dataSources[column] >= 0) {
        row.set(column, values.apply(dataSources[column]));
      }
    }
    for (int i = 0; i < keySources.length; i++) {
      keyValues.set(i, keySources[i] < 0 ? null : values.apply(keySources[i]));
    }
    TableWriter.Partition partition = byValues.get(keyValues);
    if (partition == null) {
      partition = byKey.computeIfAbsent(key(), writer::partition);
      byValues.put(new ArrayList<>(keyValues), partition);
      checkPartitions();
    }
    partition.append(row);
    if (++rows % ROWS_BETWEEN_CHECKS == 0) {
      session.checkCancelled();
      progress.update("Writing " + Quantities.count(rows, "row"));
    }
  }

  /** Writes the files, and makes them durable in staging. */
  List<NewFile> finish(Staging staging) {
    check(Setting.MAX_CREATED_FILES, writer.openFiles(), "files");
    return writer.finish(staging);
  }

  @Override
  public void close() {
    progress.close();
    writer.close();
  }

  private int[] sources(List<Column> columns) {
    List<String> given = target.given().stream().map(Column::name).toList();
    return columns.stream().mapToInt(column -> given.indexOf(column.name())).toArray();
  }

  private PartitionKey key() {
    PartitionKey key = target.spec().fixed();
    for (int i = 0; i < dynamicColumns.size(); i++) {
      Object value = keyValues.get(i);
      key = key.child(value == null ? null : text(dynamicColumns.get(i), value));
    }
    return key;
  }

  private static String text(Column column, Object value) {
    String text = Values.format(column.type(), value);
    return PartitionValues.canonical(column.type(), text)
        .orElseThrow(
            () ->
                new LogshelfException(
                    "'%s' does not fit partition column %s, which is %s"
                        .formatted(
                            TerminalText.excerpt(text), column.name(), column.type().hiveName())));
  }

  private void checkPartitions() {
    if (target.isDynamic()) {
      check(Setting.MAX_DYNAMIC_PARTITIONS, byKey.size(), "partitions");
      check(Setting.MAX_PARTITIONS_PER_NODE, byKey.size(), "partitions");
    }
  }

  private void check(Setting setting, long count, String things) {
    long limit = session.settings().limit(setting);
    if (count > limit) {
      throw new LogshelfException(
          "The rows would fill more than %d %s of %s; if that is meant, raise %s with SET"
              .formatted(limit, things, target.table().name(), setting.key()));
    }
  }
}
