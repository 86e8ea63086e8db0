package io.logshelf.writer.stream;

import io.logshelf.catalog.CommitRejectedException;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.text.Durations;
import io.logshelf.writer.broker.KafkaFailure;
import io.logshelf.writer.metrics.WriterMetrics;
import io.logshelf.writer.metrics.WriterMetrics.CommitFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports what goes wrong, and decides whether the writer tries again and how soon. */
final class Setbacks {
  private static final Logger LOG = LoggerFactory.getLogger(Setbacks.class);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
  private static final int MAX_DOUBLINGS = 3;

  /**
   * Each try at a failing warehouse reads a buffer's worth of records again, so these are rarer.
   */
  private static final int MAX_STORAGE_DOUBLINGS = 6;

  private static final Duration REPEAT_AFTER = Duration.ofMinutes(1);

  /** How long a writer that is meant to end bears with one setback after another. */
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Job job;
  private final WriterMetrics metrics;
  private int inARow;
  private @Nullable Instant since;
  private String lastMessage = "";
  private Instant lastSaidAt = Instant.MIN;

  Setbacks(Job job) {
    this.job = job;
    this.metrics = job.metrics();
  }

  /** A stream thread's failure in words for the user. An {@link Error} is thrown on. */
  LogshelfException explain(Throwable failure) {
    Throwable cause = failure;
    while (cause instanceof KafkaException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof Error error) {
      throw error;
    }
    if (cause instanceof LogshelfException known) {
      return known;
    }
    LOG.debug("A stream thread failed", failure);
    if (cause instanceof KafkaException || cause instanceof IOException) {
      return job.feed().cluster().explain(failure);
    }
    Throwable shown = cause instanceof UncheckedIOException io ? io.getCause() : cause;
    return new LogshelfException(
        "Cannot store in " + job.catalog().location() + ": " + shown, cause);
  }

  /** Counts and logs a failure after which the writer tries again. */
  void note(LogshelfException failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof KafkaFailure) {
      metrics.health().kafkaFails(message);
      note(message + ". Trying again");
    } else if (failure instanceof CommitRejectedException) {
      metrics.commitFailed(CommitFailure.CONFLICT);
      count();
      LOG.info("{}. Reading again from the stored positions", message);
    } else {
      metrics.commitFailed(CommitFailure.STORAGE);
      metrics.health().storeFails(message);
      note(message + ". Nothing is lost while Kafka keeps the records; trying again");
    }
  }

  /** Logs a message, unless it has just been logged. */
  void note(String message) {
    count();
    Instant now = now();
    if (!message.equals(lastMessage) || now.isAfter(lastSaidAt.plus(REPEAT_AFTER))) {
      LOG.warn("{}", message);
      lastMessage = message;
      lastSaidAt = now;
    }
  }

  /** All is well. */
  void clear() {
    if (since != null && !lastMessage.isEmpty()) {
      LOG.info("Working again after {}", Durations.format(Duration.between(since, now())));
    }
    metrics.health().storeWorks();
    inARow = 0;
    since = null;
    lastMessage = "";
  }

  /** Doubles with each setback in a row, up to 2 seconds, or 16 while the warehouse fails. */
  Duration pause() {
    int most = metrics.health().isStoreUp() ? MAX_DOUBLINGS : MAX_STORAGE_DOUBLINGS;
    return inARow == 0 ? Duration.ZERO : FIRST_PAUSE.multipliedBy(1L << Math.min(inARow - 1, most));
  }

  boolean haveOutlastedPatience() {
    return since != null && now().isAfter(since.plus(PATIENCE));
  }

  private void count() {
    inARow++;
    if (since == null) {
      since = now();
    }
  }

  private Instant now() {
    return job.catalog().clock().instant();
  }
}
