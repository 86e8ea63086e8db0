package io.logshelf.writer.event;

import java.util.Map;

/**
 * What became of the records in one commit.
 *
 * @param skipped tombstones, and records that hold no event
 * @param untimed events that took their record's time
 * @param unplaced fields for which the table has neither a column nor {@code extra}
 */
public record EventCounts(
    long events, long skipped, long untimed, long unplaced, Map<RejectReason, Long> rejected) {
  public EventCounts {
    rejected = Map.copyOf(rejected);
  }
}
