package io.logshelf.writer.metrics;

import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.text.Durations;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Whether a writer is alive and ready. An idle writer is both; a stalled one is neither. */
public final class Health {
  /** Records may wait two intervals and this long before the writer counts as stalled. */
  private static final Duration GRACE = Duration.ofMinutes(2);

  private final Clock clock;
  private final Lag lag;
  private volatile Buffers buffers;
  private volatile Instant checkedAt;
  private volatile @Nullable String kafkaProblem = "not connected to Kafka yet";
  private volatile @Nullable String storeProblem;
  private volatile Supplier<Optional<String>> storeSlowness = Optional::empty;
  private volatile @Nullable String waitingFor = "starting";

  Health(Clock clock, Lag lag, Buffers buffers) {
    this.clock = clock;
    this.lag = lag;
    this.buffers = buffers;
    this.checkedAt = clock.instant();
  }

  /** Why the writer should be restarted, if it should. A Kafka that is away is no reason. */
  public Optional<String> stall() {
    Instant now = clock.instant();
    Buffers current = buffers;
    Duration limit = GRACE.plus(current.interval().multipliedBy(2));
    if (Duration.between(checkedAt, now).compareTo(limit) > 0) {
      return Optional.of("stalled: the writer has hung for over " + Durations.format(limit));
    }
    if (kafkaProblem != null) {
      return Optional.empty();
    }
    for (Source source : waitingFor == null ? current.assigned() : lag.sources()) {
      if (lag.standstill(source, now).compareTo(limit) > 0) {
        return Optional.of(
            "stalled: %s has records waiting, and none was stored for over %s"
                .formatted(source, Durations.format(limit)));
      }
    }
    return Optional.empty();
  }

  /** Why new events would not be stored just now, if they would not. */
  public Optional<String> obstacle() {
    return Optional.ofNullable(kafkaProblem)
        .or(() -> Optional.ofNullable(storeProblem))
        .or(storeSlowness)
        .or(this::stall)
        .or(() -> Optional.ofNullable(waitingFor));
  }

  /** The writer's main loop is still turning. */
  public void checked() {
    checkedAt = clock.instant();
  }

  public void kafkaAnswers() {
    kafkaProblem = null;
  }

  public void kafkaFails(String message) {
    kafkaProblem = message;
  }

  public void storeWorks() {
    storeProblem = null;
  }

  public void storeFails(String message) {
    storeProblem = message;
  }

  /** The supplier names a store that keeps requests waiting, though none has failed yet. */
  void watchStore(Supplier<Optional<String>> slowness) {
    storeSlowness = slowness;
  }

  public void reading(Buffers current) {
    buffers = current;
    waitingFor = null;
  }

  public void notReading(String reason) {
    buffers = new Buffers.None(buffers.interval());
    waitingFor = reason;
  }

  boolean isKafkaUp() {
    return kafkaProblem == null;
  }

  public boolean isStoreUp() {
    return storeProblem == null && storeSlowness.get().isEmpty();
  }

  Buffers buffers() {
    return buffers;
  }
}
