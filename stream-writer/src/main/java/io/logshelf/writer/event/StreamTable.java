package io.logshelf.writer.event;

import static java.util.Objects.requireNonNull;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.CommitRejectedException;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Database;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.writer.TableProperties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A table that events are written to, and what its writer's threads share. */
public final class StreamTable {
  static final List<Column> DAY_COLUMNS =
      List.of(
          Column.of("year", Simple.STRING),
          Column.of("month", Simple.STRING),
          Column.of("day", Simple.STRING));

  private final Catalog catalog;
  private final Table table;
  private final PartitionQuota quota;
  private final Lock largeRecords = new ReentrantLock();
  private final Notices notices;

  private StreamTable(Catalog catalog, Table table) {
    this.catalog = catalog;
    this.table = table;
    this.quota = new PartitionQuota(catalog, table);
    this.notices = new Notices(table.name(), catalog.clock());
  }

  /**
   * Opens a table, and creates what is missing: its database, the table itself with the default
   * columns, and its rejected table. Properties are added, unless they contradict the table's.
   */
  public static StreamTable open(Catalog catalog, TableName name, Map<String, String> properties) {
    AtomicReference<Table> opened = new AtomicReference<>();
    catalog.commit(
        "prepare " + name + " for events",
        entry -> {
          Table table =
              entry
                  .table(name)
                  .orElseGet(() -> create(catalog, entry, defaultTable(name, entry, properties)));
          table = withProperties(entry, table, properties);
          table
              .partitionColumns()
              .forEach(it -> TimePart.of(it).ifPresent(part -> part.value(it, TimePart.LATEST)));
          TableProperties.check(table);
          entry.alterTable(table);
          RejectedRecords.ensure(catalog, entry, name);
          opened.set(table);
        });
    return new StreamTable(catalog, requireNonNull(opened.get()));
  }

  private static Table defaultTable(TableName name, Transaction entry, Map<String, String> given) {
    List<Column> partitionColumns = new ArrayList<>(DAY_COLUMNS);
    partitionColumns.add(Column.of(Role.HOST.column(), Simple.STRING));
    Map<String, String> properties = new HashMap<>(given);
    properties.putIfAbsent(Table.EVOLVING, "true");
    List<Column> columns =
        List.of(
            Column.of(Role.TIME.column(), Simple.TIMESTAMP),
            Column.of(Role.LEVEL.column(), Simple.STRING),
            Column.of(Role.MESSAGE.column(), Simple.STRING),
            Column.of(RowBuilder.EXTRA, Simple.STRING));
    return Table.managed(name, columns, partitionColumns, entry.time()).withProperties(properties);
  }

  /** Creates a table in its database's folder, and first the database if need be. */
  static Table create(Catalog catalog, Transaction entry, Table table) {
    TableName name = table.name();
    if (entry.database(name.database()).isEmpty()) {
      entry.putDatabase(Database.named(name.database()));
    }
    Location folder =
        catalog
            .location()
            .resolve(entry.database(name.database()).orElseThrow().location())
            .child(name.table());
    List<Table> others = entry.tablesOverlapping(folder);
    if (!others.isEmpty()) {
      throw new LogshelfException(
          "Cannot create table %s: its folder %s overlaps that of table %s. Choose another name with --table"
              .formatted(name, folder, others.get(0).name()));
    }
    Table placed = table.withLocation(catalog.location().relativize(folder));
    entry.createTable(placed);
    return placed;
  }

  private static Table withProperties(CatalogView view, Table table, Map<String, String> given) {
    Map<String, String> properties = new HashMap<>(table.properties());
    given.forEach(
        (name, value) -> {
          String has = properties.putIfAbsent(name, value);
          // The days that it holds were cut in its zone, named or not.
          if (name.equals(EventProperties.TIME_ZONE)
              && (has != null || view.totals(table).files() > 0)) {
            boolean same =
                EventProperties.zone(given).equals(EventProperties.zone(table.properties()));
            has = same ? value : has == null ? "UTC" : has;
          }
          if (has != null && !has.equals(value)) {
            throw new LogshelfException(
                "Table %s has %s='%s', which '%s' contradicts. Leave the option out, or change the table with ALTER TABLE %s SET TBLPROPERTIES"
                    .formatted(table.name(), name, has, value, table.name()));
          }
        });
    return table.withProperties(properties);
  }

  /** The table as it was when opened. */
  public Table table() {
    return table;
  }

  /** A buffer whose rows beyond that much memory wait in a scratch file. */
  public EventBuffer newBuffer(long memoryBytes) {
    return new EventBuffer(catalog, this, memoryBytes);
  }

  /** The table as it is now. */
  Table current() {
    try (CatalogView view = catalog.read()) {
      return view.table(table.id())
          .orElseThrow(
              () -> new CommitRejectedException("Table " + table.name() + " has been dropped"));
    }
  }

  /** Its rejected table, made again if it has been dropped. */
  Table rejectedTable() {
    AtomicReference<Table> rejected = new AtomicReference<>();
    catalog.commit(
        "create " + RejectedRecords.nameFor(table.name()),
        entry -> rejected.set(RejectedRecords.ensure(catalog, entry, entry.current(table).name())));
    return requireNonNull(rejected.get());
  }

  PartitionQuota quota() {
    return quota;
  }

  /** Held by the thread that is reading a large record. */
  Lock largeRecords() {
    return largeRecords;
  }

  Notices notices() {
    return notices;
  }
}
