package io.logshelf.writer.event;

/** Ends the reading of a record. A topic may hold nothing else, so it takes no stack trace. */
final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final RejectReason reason;

  Rejection(RejectReason reason, String detail) {
    super(detail, null, false, false);
    this.reason = reason;
  }

  RejectReason reason() {
    return reason;
  }
}
