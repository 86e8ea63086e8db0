package io.logshelf.writer.event;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.text.TerminalText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes the fields that no column holds in full. They go to {@code extra}. In a table without it,
 * one that has no column is counted, and one that does not fit rejects its record.
 */
final class Leftovers {
  private static final String OVER_QUOTA =
      "a day has more partitions than " + EventProperties.MAX_DAILY_PARTITIONS + " allows";

  private final @Nullable ExtraJson extra;
  private final Notices notices;

  int unplaced;

  Leftovers(@Nullable ExtraJson extra, Notices notices) {
    this.extra = extra;
    this.notices = notices;
  }

  /** An inner field needs no place: the field around it has one, or comes here itself. */
  void keep(Field field) {
    if (extra == null) {
      unplaced++;
      String name = TerminalText.excerpt(field.name.text);
      notices.warn(
          "field " + name,
          () ->
              "field '"
                  + name
                  + "' is not stored in full. Add a column for it, or one named extra, as STRING");
    } else if (!field.inner) {
      extra.add(field);
    }
  }

  void keepUnfit(Field field, Column column) {
    if (extra == null) {
      throw new Rejection(
          RejectReason.UNFIT,
          "'%s' does not fit column %s, which is %s"
              .formatted(
                  TerminalText.excerpt(field.text()), column.name(), column.type().hiveName()));
    }
    keep(field);
  }

  /** Takes those of the partition columns' fields that the route has refused. */
  void keepRefused(Router.Route route, @Nullable Field[] fields, List<Column> columns) {
    if (route.overQuota()) {
      if (extra == null) {
        throw new Rejection(RejectReason.TOO_LARGE, OVER_QUOTA);
      }
      notices.warn(
          "quota",
          () ->
              OVER_QUOTA
                  + ". Events with further values go to the default partition, and the values to extra");
    }
    for (int i = 0; i < fields.length; i++) {
      Field field = fields[i];
      if (field != null && route.refused().get(i)) {
        keepUnfit(field, columns.get(i));
      }
    }
  }
}
