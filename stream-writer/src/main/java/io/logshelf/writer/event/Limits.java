package io.logshelf.writer.event;

import io.logshelf.catalog.text.Quantities;

/** What one record may cost. docs/inputs.md states these. */
public final class Limits {
  public static final int RECORD_BYTES = 32 << 20;

  static final int NESTING = 1000;
  static final int FIELDS_PER_EVENT = 100_000;
  static final int EVENTS_PER_RECORD = 1_000_000;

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
