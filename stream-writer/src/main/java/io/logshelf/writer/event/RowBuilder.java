package io.logshelf.writer.event;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.writer.event.ColumnSetter.Fit;
import io.logshelf.writer.event.Field.Kind;
import io.logshelf.writer.file.Row;
import io.logshelf.writer.file.TableWriter;
import io.logshelf.writer.file.UnfitValueException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns records into rows of one definition of a table, all of a record's or none. For one thread.
 *
 * <p>A field's target is a data column's index, {@link #NOWHERE}, {@link #NEW_COLUMN}, or a
 * partition column counted down from {@link #FIRST_PARTITION_COLUMN}.
 */
final class RowBuilder {
  static final String EXTRA = "extra";

  private static final int NOWHERE = -1;
  private static final int NEW_COLUMN = -2;
  private static final int FIRST_PARTITION_COLUMN = -3;

  private final Table table;
  private final TableWriter writer;
  private final FieldNames names;
  private final RecordReader reader;
  private final Roles roles;
  private final Router router;
  private final TypedValues typed;
  private final ColumnSetter setter;
  private final Row row = new Row();
  private final ExtraJson extra = new ExtraJson();
  private final Leftovers leftovers;

  /** By column name. Those that only a role or the time may fill lead nowhere. */
  private final Map<String, Integer> targets = new HashMap<>();

  private final int timeTarget;
  private final int hostTarget;
  private final int levelTarget;
  private final int messageTarget;
  private final int extraColumn;
  private final boolean grows;
  private final BitSet used = new BitSet();
  private int usedColumns;
  private long recordMicros;
  private long bytesBefore;
  private int filesBefore;

  /** Of the last record. */
  int events;

  int untimed;

  RowBuilder(Table table, TableWriter writer, PartitionQuota quota, Notices notices) {
    Json json = new Json();
    EventTimes times = new EventTimes(EventProperties.zone(table.properties()));
    this.table = table;
    this.writer = writer;
    this.names = new FieldNames(table.properties());
    this.roles = new Roles(times);
    this.router = new Router(table, writer, quota);
    this.typed = new TypedValues(json, times);
    this.setter = new ColumnSetter(writer, row, typed, table.isEvolving());
    for (int i = 0; i < table.columns().size(); i++) {
      targets.put(table.columns().get(i).name(), i);
    }
    for (int i = 0; i < table.partitionColumns().size(); i++) {
      Column column = table.partitionColumns().get(i);
      targets.put(
          column.name(), TimePart.of(column).isPresent() ? NOWHERE : FIRST_PARTITION_COLUMN - i);
    }
    this.timeTarget =
        has(Table.TIME_COLUMN, Simple.TIMESTAMP) ? reserve(Role.TIME.column()) : NOWHERE;
    this.hostTarget = reserve(Role.HOST.column());
    this.levelTarget = reserve(Role.LEVEL.column());
    this.messageTarget = reserve(Role.MESSAGE.column());
    this.extraColumn = has(EXTRA, Simple.STRING) ? reserve(EXTRA) : NOWHERE;
    this.leftovers = new Leftovers(extraColumn == NOWHERE ? null : extra, notices);
    this.grows = table.isEvolving();
    this.reader = new RecordReader(json, names, times, this::append);
  }

  private boolean has(String column, Simple type) {
    return table.column(column).filter(found -> found.type() == type).isPresent();
  }

  private int reserve(String column) {
    Integer target = targets.replace(column, NOWHERE);
    return target == null ? NOWHERE : target;
  }

  /** Adds the record's rows, or throws {@link Rejection} having added nothing. */
  void add(byte[] record, long timeMicros) {
    recordMicros = timeMicros;
    bytesBefore = writer.bufferedBytes();
    filesBefore = writer.openFiles();
    events = 0;
    untimed = 0;
    leftovers.unplaced = 0;
    writer.hold();
    try {
      reader.read(record, timeMicros);
    } catch (Rejection e) {
      takeBack();
      // The parser takes half a surrogate pair in a value, but not in a key.
      byte[] repaired = e.reason() == RejectReason.MALFORMED ? Utf8.repairEscapes(record) : record;
      if (Arrays.equals(repaired, record)) {
        throw e;
      }
      add(repaired, timeMicros);
      return;
    } catch (UnfitValueException e) {
      takeBack();
      throw new Rejection(RejectReason.UNFIT, String.valueOf(e.getMessage()));
    }
    writer.release();
  }

  /** Lets go of the last record, and of the memory that it took. */
  void release() {
    reader.release();
    row.clear();
    extra.clear();
  }

  /** Of the last record. */
  int unplaced() {
    return leftovers.unplaced;
  }

  /** How many columns the keys so far have led to. */
  int usedColumns() {
    return usedColumns;
  }

  private void takeBack() {
    List<Column> before = writer.columns();
    writer.takeBack();
    if (writer.columns().size() < before.size()) {
      before
          .subList(writer.columns().size(), before.size())
          .forEach(it -> targets.remove(it.name()));
      names.unbind();
    }
  }

  private void append(Event event) {
    if (++events > 1) {
      Limits.check(events, Limits.EVENTS_PER_RECORD, "events");
      Limits.check(
          writer.bufferedBytes() - bytesBefore, Limits.ROW_BYTES_PER_RECORD, "bytes as rows");
      Limits.check(writer.openFiles() - filesBefore, Limits.FILES_PER_RECORD, "partitions");
    }
    row.clear();
    extra.clear();
    Arrays.fill(router.fields, null);
    roles.pick(event, recordMicros);
    Field time = timeTarget == NOWHERE ? null : roles.time;
    Field host = play(roles.host, hostTarget);
    Field level = play(roles.level, levelTarget);
    Field message = play(roles.message, messageTarget);
    for (int i = 0; i < event.size(); i++) {
      Field field = event.field(i);
      if (!field.inner) {
        place(field, field == time || field == host || field == level || field == message);
      }
    }
    if (timeTarget != NOWHERE) {
      row.setLong(timeTarget, roles.micros);
    }
    untimed += roles.time == null ? 1 : 0;
    Router.Route route = router.route(roles.micros);
    if (!route.refused().isEmpty()) {
      leftovers.keepRefused(route, router.fields, table.partitionColumns());
    }
    if (!extra.isEmpty()) {
      row.setString(extraColumn, extra.text());
    }
    route.partition().append(row);
  }

  /** Gives a role's field to its column. Returns the field if there is such a column. */
  private @Nullable Field play(@Nullable Field field, int target) {
    if (field == null || target == NOWHERE) {
      return null;
    }
    String decoded = field.kind == Kind.NESTED && target >= 0 ? typed.journaldText(field) : null;
    if (decoded != null && writer.columns().get(target).type() == Simple.STRING) {
      row.setString(target, decoded);
    } else {
      put(field, target);
    }
    return field;
  }

  /** A field that has played a role goes only into a column that already has its name. */
  private void place(Field field, boolean played) {
    int target = field.name.target;
    if (target == FieldName.UNBOUND || (target == NEW_COLUMN && !played)) {
      target = bind(field, played);
    }
    if (target >= 0 ? row.isSet(target) : isUnavailable(target)) {
      if (!played) {
        leftovers.keep(field);
      }
    } else if (played && target >= 0 && grows) {
      setter.set(target, field, recordMicros);
    } else {
      put(field, target);
    }
  }

  private boolean isUnavailable(int target) {
    return target > FIRST_PARTITION_COLUMN
        || router.fields[FIRST_PARTITION_COLUMN - target] != null;
  }

  private int bind(Field field, boolean played) {
    String column = field.name.path;
    Integer target = targets.get(column);
    if (target == null
        && grows
        && writer.columns().size() < Limits.COLUMNS
        && isColumnName(column)) {
      target =
          played ? NEW_COLUMN : writer.addColumn(Column.of(column, ColumnSetter.typeOf(field)));
      if (!played) {
        targets.put(column, target);
      }
    }
    if (target != null && target >= 0 && !used.get(target)) {
      used.set(target);
      usedColumns++;
    }
    field.name.target = target == null ? NOWHERE : target;
    return field.name.target;
  }

  private static boolean isColumnName(String name) {
    return !name.isBlank()
        && name.length() <= Limits.COLUMN_NAME_LENGTH
        && name.chars().noneMatch(c -> TerminalText.isControl((char) c));
  }

  private void put(Field field, int target) {
    if (target >= 0) {
      Fit fit = setter.set(target, field, recordMicros);
      if (fit == Fit.NOT) {
        leftovers.keepUnfit(field, writer.columns().get(target));
      } else if (fit == Fit.PARTLY) {
        leftovers.keep(field);
      }
    } else if (field.kind == Kind.NESTED) {
      leftovers.keepUnfit(field, table.partitionColumns().get(FIRST_PARTITION_COLUMN - target));
    } else {
      router.fields[FIRST_PARTITION_COLUMN - target] = field.decoded();
    }
  }
}
