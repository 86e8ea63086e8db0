package io.logshelf.writer.event;

import io.logshelf.writer.event.Field.Kind;
import org.jspecify.annotations.Nullable;

/** Picks the fields of an event that give its time, host, level and message. For one thread. */
final class Roles {
  private final EventTimes times;

  @Nullable Field time;
  @Nullable Field host;
  @Nullable Field level;
  @Nullable Field message;

  /** That of the time field or, without one, of the record. */
  long micros;

  Roles(EventTimes times) {
    this.times = times;
  }

  /** For each role, the usable field with the best name wins; among equals, the first. */
  void pick(Event event, long recordMicros) {
    time = null;
    host = null;
    level = null;
    message = null;
    micros = recordMicros;
    for (int i = 0; i < event.size(); i++) {
      Field field = event.field(i);
      Role role = field.name.role;
      if (role == null) {
        continue;
      }
      if (field.kind == Kind.NESTED) {
        // An object named log or msg holds other things; only the best name is surely the message.
        boolean isMessage =
            role == Role.MESSAGE && (field.name.rank == 0 || field.name.isImplied());
        message = isMessage && beats(field, message) ? field : message;
        continue;
      }
      switch (role) {
        case TIME -> pickTime(field, recordMicros);
        case HOST -> host = field.length > 0 && beats(field, host) ? field : host;
        case LEVEL -> level = beats(field, level) ? field : level;
        case MESSAGE -> message = beats(field, message) ? field : message;
      }
    }
  }

  private void pickTime(Field field, long recordMicros) {
    if (beats(field, time)) {
      long parsed = times.parse(field.chars, field.start, field.length, recordMicros);
      if (parsed != EventTimes.NONE) {
        time = field;
        micros = parsed;
      }
    }
  }

  private static boolean beats(Field field, @Nullable Field best) {
    return best == null || field.name.rank < best.name.rank;
  }
}
