package io.logshelf.writer.event;

import com.fasterxml.jackson.core.io.SerializedString;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A key as events spell it, with what has been worked out about it, so that each costs one look-up.
 */
final class FieldName {
  static final int UNBOUND = Integer.MIN_VALUE;

  private static final int IMPLIED_RANK = Integer.MAX_VALUE;

  final String text;

  /** In lower case, after those of the objects around it and dots. */
  final String path;

  /** The role that its value can play, and how well; lower is better. */
  final @Nullable Role role;

  final int rank;

  /** Whether a key inside its object can play a role. */
  final boolean leadsOn;

  final Map<String, FieldName> children = new HashMap<>(0);

  /** Where {@link RowBuilder} sends its value. */
  int target = UNBOUND;

  /** The key that came after this one last time. Matching its bytes is cheaper than a look-up. */
  @Nullable FieldName follower;

  final SerializedString spelling;

  FieldName(String text, String path, @Nullable Role role, int rank, boolean leadsOn) {
    this.text = text;
    this.spelling = new SerializedString(text);
    this.path = path;
    this.role = role;
    this.rank = rank;
    this.leadsOn = leadsOn;
  }

  /** A name for a value whose role is known from the format, as in syslog. */
  static FieldName of(Role role) {
    return new FieldName(role.column(), role.column(), role, IMPLIED_RANK, false);
  }

  boolean isImplied() {
    return rank == IMPLIED_RANK;
  }
}
