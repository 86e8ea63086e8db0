package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.writer.stream.Companion;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Upkeep beside a writer. Storing events comes first: after each batch of merges it rests twice as
 * long as that took, and longer still while the writer is behind.
 */
public final class BackgroundUpkeep implements Companion {
  private static final Duration BETWEEN_PASSES = Duration.ofSeconds(2);
  private static final Duration BETWEEN_PASSES_ON_S3 = Duration.ofSeconds(10);
  private static final Duration BETWEEN_TIDYINGS = Duration.ofMinutes(10);
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(30);

  /** A writer counts as behind while it has not stored what Kafka had this long ago. */
  private static final Duration BEHIND = Duration.ofMinutes(10);

  /** A backlog that is gone within this time is compacted afterwards, and only once. */
  private static final Duration HEAD_START = Duration.ofMinutes(1);

  private static final Duration LONGEST_REST = Duration.ofMinutes(1);
  private static final int REST_PER_WORK = 2;
  private static final int REST_PER_WORK_WHILE_BEHIND = 5;

  private @Nullable Loop loop;

  @Override
  public void run(Context context) throws InterruptedException {
    if (loop == null) {
      loop = new Loop(context);
    }
    Duration pause = context.catalog().location().isS3() ? BETWEEN_PASSES_ON_S3 : BETWEEN_PASSES;
    try {
      while (true) {
        Thread.sleep(pause.toMillis());
        loop.pass();
      }
    } catch (InterruptedException | CancellationException stopped) {
      Thread.interrupted();
      loop.follow();
      throw new InterruptedException();
    }
  }

  /**
   * For a writer that has caught up and ends: applies retention and does the housekeeping, for
   * which a short run has had no turn. The events are stored, so a failure is only logged.
   */
  public static void tidyAfterRun(Catalog catalog) {
    UpkeepListener listener =
        failure ->
            LoggerFactory.getLogger(BackgroundUpkeep.class)
                .warn("The next run will tidy up. {}", failure.getMessage());
    try {
      new Upkeep(catalog, 0, listener).expire();
      catalog.housekeeping().run();
    } catch (LogshelfException e) {
      listener.failed(e);
    }
  }

  private static final class Loop extends UpkeepMetrics {
    private final Context context;
    private final Clock clock;
    private final Upkeep upkeep;
    private final Instant start;
    private Instant workingSince;
    private Instant nextTidying;
    private Instant nextCompaction;

    Loop(Context context) {
      super(context.registry(), context.catalog().clock().instant());
      this.context = context;
      clock = context.catalog().clock();
      upkeep = new Upkeep(context.catalog(), context.memoryBytes(), this);
      start = clock.instant();
      workingSince = start;
      nextTidying = start;
      nextCompaction = start;
    }

    void pass() {
      workingSince = clock.instant();
      boolean succeeded = !workingSince.isBefore(nextCompaction) && attempt(this::compact);
      tidyIfDue();
      if (succeeded) {
        passed(clock.instant());
      }
      // Finding nothing to do in a very large table is work too.
      rest();
    }

    @Override
    public void endedBatch() {
      follow();
      // A pass over a large backlog can take hours.
      tidyIfDue();
      rest();
    }

    private void rest() {
      long workedMillis = Math.max(0, Duration.between(workingSince, clock.instant()).toMillis());
      try {
        Thread.sleep(
            Math.min(
                workedMillis * (isBehind() ? REST_PER_WORK_WHILE_BEHIND : REST_PER_WORK),
                LONGEST_REST.toMillis()));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      }
      workingSince = clock.instant();
    }

    /** Also the last thing done, so that "logshelf compact" knows which days are finished. */
    void follow() {
      upkeep.follow(context.table(), context.endOffsets());
    }

    private void compact() {
      nextCompaction = workingSince.plus(AFTER_FAILURE);
      follow();
      if (!hasHeadStart()) {
        upkeep.compactRoutinely(context.table());
      }
      nextCompaction = start;
    }

    /** Whether or not compaction works: on a full disk, this is what makes room. */
    private void tidyIfDue() {
      if (!hasHeadStart() && !clock.instant().isBefore(nextTidying)) {
        nextTidying = clock.instant().plus(BETWEEN_TIDYINGS);
        attempt(upkeep::expire);
        attempt(() -> cleared(context.catalog().housekeeping().run()));
      }
    }

    private boolean isBehind() {
      return !upkeep.hasStored(clock.instant().minus(BEHIND));
    }

    private boolean hasHeadStart() {
      return isBehind() && clock.instant().isBefore(start.plus(HEAD_START));
    }

    private boolean attempt(Runnable step) {
      try {
        step.run();
        return true;
      } catch (LogshelfException e) {
        if (Thread.currentThread().isInterrupted()) {
          throw new CancellationException();
        }
        failed(e);
        return false;
      }
    }
  }
}
