package io.logshelf.writer.event;

/** Why a record went to the rejected table, which stores the name in lower case. */
public enum RejectReason {
  /** It starts as JSON, and cannot be read to its end. */
  MALFORMED,
  /** It is neither JSON nor text. */
  BINARY,
  /** It passes a limit on size, nesting, fields or events. */
  TOO_LARGE,
  /** A value does not fit its column, and the table has no {@code extra}. */
  UNFIT
}
