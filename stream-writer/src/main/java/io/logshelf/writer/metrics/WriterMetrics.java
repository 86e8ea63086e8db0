package io.logshelf.writer.metrics;

import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.table.TableName;
import io.logshelf.writer.event.EventCounts;
import io.logshelf.writer.event.RejectReason;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.io.File;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;

/** A writer's meters. Events are counted when they are committed, so a re-read counts nothing. */
public final class WriterMetrics {
  /** Why a commit did not go through. */
  public enum CommitFailure {
    /** Another writer or a statement got there first. */
    CONFLICT,
    /** The warehouse is full, away or refusing. */
    STORAGE
  }

  private static final Duration[] COMMIT_BUCKETS =
      LongStream.of(10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000, 60_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private final MeterRegistry registry;
  private final Clock clock;
  private final Lag lag = new Lag();
  private final Health health;
  private final Counter stored;
  private final Counter skipped;
  private final Counter untimed;
  private final Counter unplaced;
  private final Counter lost;
  private final Counter files;
  private final Counter bytes;
  private final Map<RejectReason, Counter> rejected;
  private final Map<CommitFailure, Counter> failures;
  private final Timer commits;
  private final MultiGauge lagRecords;
  private final MultiGauge lagSeconds;
  private volatile Totals totals = Totals.NONE;

  /** Every meter of the registry, also one added later, gets the table's name as a tag. */
  public WriterMetrics(MeterRegistry registry, TableName table, Duration interval, Clock clock) {
    registry.config().commonTags("table", table.toString());
    this.registry = registry;
    this.clock = clock;
    this.health = new Health(clock, lag, new Buffers.None(interval));
    stored = counter("events.stored", "Events committed to the table");
    skipped = counter("records.skipped", "Tombstones and empty records");
    untimed = counter("events.untimed", "Events stored under their Kafka record's time");
    unplaced = counter("fields.dropped", "Fields for which the table has no column and no extra");
    lost = counter("offsets.lost", "Offsets that Kafka deleted before they were stored");
    files = counter("files.written", "Files committed by the stream");
    bytes = counter("written.bytes", "Size of the files committed by the stream");
    rejected =
        byReason(RejectReason.class, "records.rejected", "Records put in the rejected table");
    failures = byReason(CommitFailure.class, "commit.failures", "Commits that did not go through");
    commits =
        Timer.builder("logshelf.commit.duration")
            .description("Time to write a buffer's files and its journal entry")
            .serviceLevelObjectives(COMMIT_BUCKETS)
            .register(registry);
    lagRecords = lagGauge("records", "Offsets in Kafka beyond those stored");
    lagSeconds = lagGauge("seconds", "Time since the oldest unstored record was first seen");
    registerGauges();
  }

  public MeterRegistry registry() {
    return registry;
  }

  public Health health() {
    return health;
  }

  public void committed(EventCounts counts, long fileCount, long sizeBytes, Duration took) {
    stored.increment((double) counts.events());
    skipped.increment((double) counts.skipped());
    untimed.increment((double) counts.untimed());
    unplaced.increment((double) counts.unplaced());
    counts.rejected().forEach((why, count) -> of(rejected, why).increment((double) count));
    files.increment((double) fileCount);
    bytes.increment((double) sizeBytes);
    commits.record(took);
    health.storeWorks();
  }

  public void commitFailed(CommitFailure reason) {
    of(failures, reason).increment();
  }

  public void offsetsLost(long count) {
    lost.increment((double) count);
  }

  /** Takes the end offsets that Kafka gave at that time, and the journal's positions since. */
  public void observeLag(Map<Source, Long> ends, Instant at, Map<Source, Long> positions) {
    boolean sameSources = lag.sources().equals(ends.keySet());
    lag.update(ends, at, positions);
    if (!sameSources) {
      register(lagRecords, lag::records);
      register(lagSeconds, source -> seconds(lag.age(source, clock.instant())));
    }
  }

  public void observeTable(Totals current) {
    totals = current;
  }

  /** Reports the room on the disk that holds that folder. */
  public void watchDisk(Path folder) {
    File disk = folder.toFile();
    gauge("disk.free.bytes", "Room left on the writer's disk", disk::getUsableSpace);
    gauge("disk.size.bytes", "Size of the writer's disk", disk::getTotalSpace);
  }

  /** Counts the requests to S3 and HDFS. Local disk makes none. */
  public void watchRequests(Storage storage) {
    health.watchStore(storage::slowness);
    storage.reportRequestsTo(
        (operation, outcome) ->
            Counter.builder("logshelf.storage.requests")
                .description("Requests to S3 or HDFS, retries included")
                .tags("operation", operation, "outcome", outcome.name().toLowerCase(Locale.ROOT))
                .register(registry)
                .increment());
  }

  public long eventsStored() {
    return (long) stored.count();
  }

  public long recordsRejected() {
    return (long) rejected.values().stream().mapToDouble(Counter::count).sum();
  }

  public long commits() {
    return commits.count();
  }

  /** Offsets not stored yet, over all partitions. */
  public long lagRecords() {
    return lag.sources().stream().mapToLong(lag::records).sum();
  }

  private void registerGauges() {
    gauge("buffered.bytes", "Memory held by uncommitted events", () -> health.buffers().bytes());
    gauge(
        "open.files", "Files that the next commits will make", () -> health.buffers().openFiles());
    gauge(
        "commit.interval.seconds",
        "The commit interval, as it is now stretched",
        () -> seconds(health.buffers().interval()));
    gauge(
        "assigned.partitions",
        "Kafka partitions that this writer reads",
        () -> health.buffers().assigned().size());
    gauge("table.partitions", "Partitions of the table", () -> totals.partitions());
    gauge("table.files", "Files of the table", () -> totals.files());
    gauge("table.rows", "Rows of the table", () -> totals.rows());
    gauge("table.size.bytes", "Size of the table's files", () -> totals.sizeBytes());
    gauge("kafka.up", "1 while Kafka answers", () -> health.isKafkaUp() ? 1 : 0);
    gauge(
        "warehouse.up",
        "0 from a failure until it works, and while it is silent",
        () -> health.isStoreUp() ? 1 : 0);
    gauge("live", "0 if the writer is stalled", () -> health.stall().isEmpty() ? 1 : 0);
    gauge("ready", "1 if new events get stored", () -> health.obstacle().isEmpty() ? 1 : 0);
  }

  private Counter counter(String name, String description, String... tags) {
    return Counter.builder("logshelf." + name)
        .description(description)
        .tags(tags)
        .register(registry);
  }

  /** All reasons start at zero, so that a rate shows the first of each. */
  private <E extends Enum<E>> Map<E, Counter> byReason(Class<E> type, String name, String text) {
    Map<E, Counter> counters = new EnumMap<>(type);
    for (E reason : type.getEnumConstants()) {
      counters.put(reason, counter(name, text, "reason", reason.name().toLowerCase(Locale.ROOT)));
    }
    return counters;
  }

  private void gauge(String name, String description, Supplier<Number> value) {
    Gauge.builder("logshelf." + name, value).description(description).register(registry);
  }

  private MultiGauge lagGauge(String unit, String description) {
    return MultiGauge.builder("logshelf.lag." + unit).description(description).register(registry);
  }

  private void register(MultiGauge gauge, ToDoubleFunction<Source> value) {
    gauge.register(
        lag.sources().stream()
            .map(
                source ->
                    MultiGauge.Row.of(
                        Tags.of("topic", source.topic(), "partition", "" + source.partition()),
                        source,
                        value))
            .toList(),
        /* overwrite= */ true);
  }

  private static <E> Counter of(Map<E, Counter> counters, E reason) {
    return Objects.requireNonNull(counters.get(reason));
  }

  private static double seconds(Duration duration) {
    return duration.toMillis() / 1000.0;
  }
}
