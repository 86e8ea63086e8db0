package io.logshelf.writer.stream;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CommitRejectedException;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.journal.DamagedJournalException;
import io.logshelf.catalog.position.Source;
import io.logshelf.writer.broker.KafkaFailure;
import io.logshelf.writer.broker.Topics;
import io.logshelf.writer.event.StreamTable;
import io.logshelf.writer.metrics.ConsumerMetrics;
import io.logshelf.writer.metrics.Health;
import io.logshelf.writer.metrics.WriterMetrics;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stores topics in a table, exactly once. The calling thread runs one {@link Session} after
 * another, and between looks at Kafka and the journal decides when each ends.
 *
 * <p>A mistake in the set-up ends the writer with a message. Once it has run, only a dropped table
 * or a damaged journal does: it waits for a broker, a topic or a warehouse that is away.
 */
public final class StreamWriter {
  private static final Logger LOG = LoggerFactory.getLogger(StreamWriter.class);
  private static final Duration LONGEST_REST = Duration.ofSeconds(5);
  private static final Duration SHORTEST_REST = Duration.ofMillis(100);

  private final Job job;
  private final Watch watch;
  private final Setbacks setbacks;
  private final Health health;
  private final FirstPositions firstPositions;
  private final ConsumerMetrics consumerMetrics;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private volatile @Nullable Topics topics;
  private boolean untilCaughtUp;
  private boolean begun;
  private boolean announced;
  private boolean hasWorked;

  public StreamWriter(
      Catalog catalog, StreamTable table, Feed feed, Rolling rolling, WriterMetrics metrics) {
    this.job = new Job(catalog, table, feed, rolling, metrics);
    this.watch = new Watch(job);
    this.setbacks = new Setbacks(job);
    this.health = metrics.health();
    this.firstPositions = new FirstPositions(catalog, table.table(), feed);
    this.consumerMetrics = new ConsumerMetrics(metrics.registry());
    metrics.watchDisk(
        catalog.location().isLocal() ? catalog.location().toPath() : catalog.cacheFolder());
  }

  /** Stores events until {@link #stop} or an interrupt, and then commits. */
  public void run(List<Companion> beside) {
    StreamsSettings.warnOfUnused(job.feed());
    try (Companions companions = new Companions(job, watch)) {
      companions.start(beside);
      while (!isStopped() && !watch.isCaughtUp()) {
        attempt();
      }
    }
  }

  /** Stores all that the topics hold now. Returns false if it was stopped before that. */
  public boolean catchUp(List<Companion> beside) {
    untilCaughtUp = true;
    run(beside);
    // The last entry may be that of a writer that died before it had moved its files.
    job.catalog().files().finishMoves();
    return watch.isCaughtUp();
  }

  /** Asks the writer to commit and return. Any thread may call this. */
  public void stop() {
    stopped.countDown();
    watch.wake();
    Topics asking = topics;
    if (asking != null) {
      asking.close();
    }
  }

  private boolean isStopped() {
    return stopped.getCount() == 0;
  }

  private void attempt() {
    try {
      if (stopped.await(setbacks.pause().toMillis(), TimeUnit.MILLISECONDS)) {
        return;
      }
      health.checked();
      try (Topics asking = new Topics(job.feed().cluster())) {
        topics = asking;
        if (!isStopped()) {
          prepareAndRead(asking);
        }
      }
    } catch (InterruptedException e) {
      stop();
    } catch (LogshelfException failure) {
      if (isFatal(failure)) {
        throw failure;
      }
      if (!isStopped()) {
        setbacks.note(failure);
      }
    }
  }

  private boolean isFatal(LogshelfException failure) {
    if (failure instanceof CommitRejectedException) {
      return false;
    }
    boolean impatient = untilCaughtUp && setbacks.haveOutlastedPatience();
    if (failure instanceof KafkaFailure kafka) {
      return !isStopped() && (kafka.isRefusal() ? !hasWorked || impatient : !begun && impatient);
    }
    boolean permanent =
        failure instanceof TableDropped || failure instanceof DamagedJournalException;
    // A last commit that fails is reported, though its records stay in Kafka for the next start.
    return permanent || !begun || impatient || isStopped();
  }

  private void prepareAndRead(Topics asking) {
    List<Source> sources = asking.sources(job.feed().topics());
    health.kafkaAnswers();
    if (begun) {
      survives(() -> watch.lookAtKafka(asking, sources));
    }
    lookAtJournal(Set.of());
    if (!begun) {
      firstPositions.begin(asking, sources);
      begun = true;
    } else {
      firstPositions.addNew(asking, sources);
    }
    if (untilCaughtUp && (watch.goal() != null || !sources.isEmpty())) {
      watch.lookAtKafka(asking, sources);
      if (watch.goal() == null) {
        watch.fixGoal();
      }
      lookAtJournal(Set.of());
    }
    if (watch.isCaughtUp()) {
      return;
    }
    if (sources.isEmpty()) {
      awaitTopic();
    } else {
      read(asking, sources);
    }
  }

  private void awaitTopic() {
    String missing =
        "Kafka at %s has no %s"
            .formatted(job.feed().cluster().bootstrapServers(), job.feed().topics());
    if (untilCaughtUp && setbacks.haveOutlastedPatience()) {
      throw new LogshelfException(missing + "; check --topic, or create it");
    }
    health.notReading(missing);
    setbacks.note(missing + " yet. Waiting for it; check --topic");
  }

  private void read(Topics asking, List<Source> sources) {
    for (String name : job.feed().topics().names()) {
      if (sources.stream().noneMatch(source -> source.topic().equals(name))) {
        LOG.warn("Topic {} does not exist yet. It will be read once it does", name);
      }
    }
    Session session = new Session(job, asking, sources, watch);
    health.notReading("joining the consumer group");
    try (session) {
      session.start();
      consumerMetrics.follow(session.consumers());
      supervise(session, asking, sources);
    } finally {
      health.notReading("between two sessions with Kafka");
    }
    Optional<Throwable> failure = session.failure();
    if (failure.isPresent() && !watch.isCaughtUp()) {
      throw setbacks.explain(failure.get());
    }
  }

  private void supervise(Session session, Topics asking, List<Source> sources) {
    long commits = job.metrics().commits();
    while (!isStopped() && !session.isEnding()) {
      health.checked();
      if (session.isRunning()) {
        announceFirstRun();
        health.reading(session);
      }
      boolean kafkaAnswers =
          survives(() -> endIfChanged(session, asking, sources))
              && !session.isEnding()
              && survives(() -> watch.lookAtKafka(asking, sources));
      if (kafkaAnswers) {
        health.kafkaAnswers();
      }
      lookAtJournal(session.assigned());
      boolean works = job.metrics().commits() > commits || job.metrics().lagRecords() == 0;
      if (kafkaAnswers && session.isRunning() && !session.isEnding() && works) {
        setbacks.clear();
        hasWorked = true;
      }
      if (watch.isCaughtUp()) {
        return;
      }
      rest();
    }
  }

  private void endIfChanged(Session session, Topics asking, List<Source> sources) {
    if (!asking.sources(job.feed().topics()).equals(sources)) {
      LOG.info("The partitions of {} have changed", job.feed().topics());
      session.end();
    }
  }

  /** Asks Kafka, and goes on without an answer: it may be only one partition that has no leader. */
  private boolean survives(Runnable question) {
    try {
      question.run();
      return true;
    } catch (KafkaFailure failure) {
      if (!isStopped()) {
        setbacks.note(failure);
      }
      return false;
    }
  }

  private void rest() {
    Duration usual = untilCaughtUp ? Duration.ofSeconds(1) : LONGEST_REST;
    Duration wanted = Collections.min(List.of(usual, job.rolling().interval()));
    try {
      watch.rest(Collections.max(List.of(wanted, SHORTEST_REST)));
    } catch (InterruptedException e) {
      stop();
    }
  }

  private void announceFirstRun() {
    if (!announced) {
      announced = true;
      LOG.info(
          "Storing {} in table {}, as consumer group {}",
          job.feed().topics(),
          job.table().table().name(),
          StreamsSettings.groupId(job.feed(), job.table().table()));
    }
  }

  private void lookAtJournal(Set<Source> own) {
    if (!watch.lookAtJournal(own)) {
      throw new TableDropped(
          "Table %s was dropped, so its writer stops".formatted(job.table().table().name()));
    }
  }

  private static final class TableDropped extends LogshelfException {
    private static final long serialVersionUID = 1L;

    TableDropped(String message) {
      super(message);
    }
  }
}
