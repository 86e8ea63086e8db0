package io.logshelf.writer.upkeep;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Durations;
import io.logshelf.writer.file.DataFiles;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a table's properties ask of upkeep.
 *
 * @param retention null where rows are kept for ever
 * @param dayGrace how long after its end a day still waits for events
 */
public record UpkeepSettings(
    Compacting compacting, long targetBytes, @Nullable Duration retention, Duration dayGrace) {
  public static final String COMPACTION = "logshelf.compaction";
  public static final String RETENTION = "logshelf.retention";
  public static final String DAY_GRACE = "logshelf.day-grace";

  private static final Duration DEFAULT_DAY_GRACE = Duration.ofHours(1);

  /** Which partitions a writer compacts. */
  public enum Compacting {
    ON,
    FINISHED_DAYS,
    OFF
  }

  /** Throws a {@link LogshelfException} that names any property that is not valid. */
  public static UpkeepSettings of(Table table) {
    String retention = table.properties().getOrDefault(RETENTION, "off");
    String grace = table.properties().get(DAY_GRACE);
    return new UpkeepSettings(
        compacting(table),
        DataFiles.targetBytes(table),
        retention.equalsIgnoreCase("off") ? null : retention(table, retention),
        grace == null
            ? DEFAULT_DAY_GRACE
            : Durations.parse(grace)
                .orElseThrow(() -> invalid(table, DAY_GRACE, Durations.EXAMPLES)));
  }

  private static Compacting compacting(Table table) {
    return switch (table.properties().getOrDefault(COMPACTION, "on").toLowerCase(Locale.ROOT)) {
      case "on" -> Compacting.ON;
      case "success.markers" -> Compacting.FINISHED_DAYS;
      case "off" -> Compacting.OFF;
      default -> throw invalid(table, COMPACTION, "on, finished-days or off");
    };
  }

  private static Duration retention(Table table, String text) {
    // Anything shorter is more likely a slip, such as 6m for six months, than a wish.
    Duration limit =
        Durations.parse(text)
            .filter(duration -> duration.toHours() >= 1)
            .orElseThrow(() -> invalid(table, RETENTION, "off, or an hour or more, such as 30d"));
    if (table
        .column(Table.TIME_COLUMN)
        .filter(ts -> ts.type() == ColumnType.Simple.TIMESTAMP)
        .isEmpty()) {
      throw new LogshelfException(
          "Table %s: %s needs a TIMESTAMP column named %s"
              .formatted(table.name(), RETENTION, Table.TIME_COLUMN));
    }
    return limit;
  }

  private static LogshelfException invalid(Table table, String property, String valid) {
    return new LogshelfException(
        "Table %s: %s is '%s'; give %s"
            .formatted(table.name(), property, table.properties().get(property), valid));
  }
}
