package io.logshelf.writer.event;

import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionValues;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.file.TableWriter;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds an event's partition. One that it has found before costs a look-up and no allocation. */
final class Router {
  /** Routes are forgotten past this: some 20,000 with short values, and fewer with long ones. */
  private static final int MAX_REMEMBERED_CHARACTERS = 3_000_000;

  private static final int CHARACTERS_PER_ROUTE = 128;
  private static final int SECONDS_PER_HOUR = 3600;

  /**
   * Where events go.
   *
   * @param refused the partition columns that are NULL because the field's value cannot be theirs
   * @param overQuota whether that is for the day's having too many partitions
   */
  record Route(TableWriter.Partition partition, BitSet refused, boolean overQuota) {}

  /** The hour or day of an event, and the text of its partition fields. */
  private static final class Key {
    long period;
    char[] chars = new char[64];
    int length;

    void append(@Nullable Field field) {
      int size = field == null ? 0 : Math.min(field.length, Limits.PARTITION_VALUE_LENGTH + 1);
      if (chars.length < length + size + 1) {
        chars = Arrays.copyOf(chars, 2 * (length + size + 1));
      }
      chars[length++] = (char) size;
      if (field != null) {
        System.arraycopy(field.chars, field.start, chars, length, size);
        length += size;
      }
    }

    Key copy() {
      Key copy = new Key();
      copy.period = period;
      copy.chars = Arrays.copyOf(chars, length);
      copy.length = length;
      return copy;
    }

    @Override
    public int hashCode() {
      int hash = Long.hashCode(period);
      for (int i = 0; i < length; i++) {
        hash = 31 * hash + chars[i];
      }
      return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && period == key.period
          && Arrays.equals(chars, 0, length, key.chars, 0, key.length);
    }
  }

  private final List<Column> columns;
  private final @Nullable TimePart[] timeParts;
  private final ZoneId zone;
  private final long periodSeconds;
  private final TableWriter writer;
  private final PartitionQuota quota;
  private final int dailyLimit;
  private final Map<Key, Route> routes = new HashMap<>();
  private final Key key = new Key();
  private int remembered;

  /** For each partition column that a field fills, that field. It is never a nested one. */
  final @Nullable Field[] fields;

  Router(Table table, TableWriter writer, PartitionQuota quota) {
    this.columns = table.partitionColumns();
    this.timeParts = new TimePart[columns.size()];
    Arrays.setAll(timeParts, i -> TimePart.of(columns.get(i)).orElse(null));
    this.zone = EventProperties.zone(table.properties());
    this.periodSeconds =
        Arrays.asList(timeParts).contains(TimePart.HOUR)
            ? SECONDS_PER_HOUR
            : EventTimes.SECONDS_PER_DAY;
    this.writer = writer;
    this.quota = quota;
    this.dailyLimit = EventProperties.maxDailyPartitions(table.properties());
    this.fields = new Field[columns.size()];
  }

  /** The route for that time and the {@link #fields}. */
  Route route(long micros) {
    long seconds = Math.floorDiv(micros, EventTimes.MICROS_PER_SECOND);
    ZoneOffset offset =
        zone instanceof ZoneOffset fixed
            ? fixed
            : zone.getRules().getOffset(Instant.ofEpochSecond(seconds));
    long local = seconds + offset.getTotalSeconds();
    key.period = Math.floorDiv(local, periodSeconds);
    key.length = 0;
    for (Field field : fields) {
      key.append(field);
    }
    Route route = routes.get(key);
    if (route == null) {
      remembered += key.length + CHARACTERS_PER_ROUTE;
      if (remembered > MAX_REMEMBERED_CHARACTERS) {
        routes.clear();
        remembered = 0;
      }
      LocalDateTime time = LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC);
      route = find(time.isAfter(TimePart.LATEST) ? TimePart.LATEST : time);
      routes.put(key.copy(), route);
    }
    return route;
  }

  private Route find(LocalDateTime time) {
    List<@Nullable String> values = new ArrayList<>();
    BitSet refused = new BitSet();
    for (int i = 0; i < fields.length; i++) {
      Field field = fields[i];
      values.add(field == null || field.length == 0 ? null : valueOf(columns.get(i), field));
      refused.set(i, field != null && field.length > 0 && values.get(i) == null);
    }
    boolean overQuota =
        values.stream().anyMatch(value -> value != null)
            && !quota.admits(time.toLocalDate(), new PartitionKey(values), dailyLimit);
    for (int i = 0; i < fields.length; i++) {
      TimePart part = timeParts[i];
      if (part != null) {
        values.set(i, part.value(columns.get(i), time));
      } else if (overQuota && values.set(i, null) != null) {
        refused.set(i);
      }
    }
    return new Route(writer.partition(new PartitionKey(values)), refused, overQuota);
  }

  private static @Nullable String valueOf(Column column, Field field) {
    return field.length > Limits.PARTITION_VALUE_LENGTH
        ? null
        : PartitionValues.canonical(column.type(), Utf8.repair(field.text())).orElse(null);
  }
}
