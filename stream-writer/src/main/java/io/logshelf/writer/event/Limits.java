package io.logshelf.writer.event;

import io.logshelf.catalog.text.Quantities;

/** What one record may cost. docs/inputs.md states these. */
public final class Limits {
  public static final int RECORD_BYTES = 32 << 20;

  static final int NESTING = 1000;
  static final int FIELDS_PER_EVENT = 100_000;
  static final int EVENTS_PER_RECORD = 1_000_000;
  static final int VALUES_PER_TREE = 500_000;

  /** A record is stored in one commit, which holds the description of each file in memory. */
  static final int FILES_PER_RECORD = 20_000;

  /** Reading a number exactly takes time by the square of its length. */
  static final int NUMBER_LENGTH = 1000;

  /** Reading a record takes up to ten times its size. Past this, a writer's threads take turns. */
  static final int LARGE_RECORD_BYTES = 4 << 20;

  /** An OTLP batch repeats its resource in each row, so rows can far outgrow their record. */
  static final int ROW_BYTES_PER_RECORD = 96 << 20;

  static final int COLUMNS = 1000;
  static final int COLUMN_NAME_LENGTH = 128;
  static final int PARTITION_VALUE_LENGTH = 4096;

  private Limits() {}

  static void check(long amount, long limit, String unit) {
    if (amount > limit) {
      throw new Rejection(
          RejectReason.TOO_LARGE, "it has more than " + Quantities.count(limit) + " " + unit);
    }
  }
}
