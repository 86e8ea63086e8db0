package io.logshelf.writer.broker;

import io.logshelf.catalog.LogshelfException;

/** Kafka is away or says no. It keeps no cause, because Kafka's own message may quote a secret. */
public final class KafkaFailure extends LogshelfException {
  private static final long serialVersionUID = 1L;

  private final boolean refusal;

  private KafkaFailure(String message, boolean refusal) {
    super(message);
    this.refusal = refusal;
  }

  static KafkaFailure refusal(String message) {
    return new KafkaFailure(message, true);
  }

  static KafkaFailure outage(String message) {
    return new KafkaFailure(message, false);
  }

  /** Whether settings, credentials or permissions are wrong, which waiting does not mend. */
  public boolean isRefusal() {
    return refusal;
  }
}
