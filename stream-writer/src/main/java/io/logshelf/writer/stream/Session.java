package io.logshelf.writer.stream;

import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.text.Durations;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.writer.broker.KafkaFailure;
import io.logshelf.writer.broker.TopicSelection;
import io.logshelf.writer.broker.Topics;
import io.logshelf.writer.event.StagedEvents;
import io.logshelf.writer.metrics.Buffers;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One life of a Kafka Streams client, over a fixed set of partitions. When those change, or
 * anything fails, the session ends and the writer starts another from the journal's positions. That
 * is the only way of recovery, and the same as after a crash.
 */
final class Session implements Buffers, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);

  private final Job job;
  private final Topics topics;
  private final Map<TopicPartition, Source> sources;
  private final Watch watch;
  private final List<ShelvingConsumer> consumers = new CopyOnWriteArrayList<>();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  @SuppressWarnings("ThreadLocalUsage") // Its threads end with the session.
  private final ThreadLocal<Shelf> shelfOfThread = new ThreadLocal<>();

  private @Nullable KafkaStreams streams;
  private volatile boolean running;
  private volatile boolean ending;
  private volatile boolean abandoned;

  Session(Job job, Topics topics, List<Source> sources, Watch watch) {
    this.job = job;
    this.topics = topics;
    this.sources = sources.stream().collect(Collectors.toMap(Topics::partitionOf, each -> each));
    this.watch = watch;
  }

  void start() {
    // The partitions of one number make one task, whatever their topic.
    int tasks = 1 + sources.values().stream().mapToInt(Source::partition).max().orElse(0);
    int threads = Math.min(job.rolling().maxThreads(), tasks);
    Map<String, Object> settings = StreamsSettings.of(job.feed(), job.table().table(), threads);
    var topology = ShelvingTopology.of(topicNames(), shelfOfThread::get);
    long bytesPerThread = job.rolling().bufferBytes() / threads;
    StreamsClients clients = new StreamsClients(derived -> newConsumer(derived, bytesPerThread));
    KafkaStreams client =
        job.feed()
            .cluster()
            .create(() -> new KafkaStreams(topology, new StreamsConfig(settings), clients));
    client.setUncaughtExceptionHandler(
        thrown -> {
          failed(thrown);
          return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
    client.setStateListener(
        (state, before) -> {
          if (state == KafkaStreams.State.RUNNING && !running) {
            running = true;
            watch.wake();
          }
        });
    client.start();
    streams = client;
  }

  /** Whether it has joined the group. */
  boolean isRunning() {
    return running;
  }

  boolean isEnding() {
    return ending;
  }

  /** Whether it has ended without its threads, which must now give up. */
  boolean isAbandoned() {
    return abandoned;
  }

  Optional<Throwable> failure() {
    return Optional.ofNullable(failure.get());
  }

  List<? extends Consumer<?, ?>> consumers() {
    return consumers;
  }

  @Override
  public long bytes() {
    return consumers.stream().mapToLong(consumer -> consumer.shelf().bufferedBytes()).sum();
  }

  @Override
  public long openFiles() {
    return consumers.stream().mapToLong(consumer -> consumer.shelf().openFiles()).sum();
  }

  @Override
  public Duration interval() {
    return job.rolling().intervalFor(openFiles());
  }

  @Override
  public Set<Source> assigned() {
    return consumers.stream()
        .flatMap(consumer -> consumer.shelf().cursors().values().stream())
        .map(cursor -> cursor.source)
        .collect(Collectors.toSet());
  }

  /** Lets each thread store its buffer, however long that takes, and then leaves the group. */
  @Override
  public void close() {
    ending = true;
    if (streams == null) {
      return;
    }
    consumers.forEach(ShelvingConsumer::awaitFinished);
    streams.close(
        CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP)
            .withTimeout(CLOSE_TIMEOUT));
    abandoned = true;
  }

  void bindToThisThread(Shelf shelf) {
    shelfOfThread.set(shelf);
  }

  /** The sources of those partitions. One that is new to the session ends it. */
  Map<TopicPartition, Source> sourcesOf(Collection<TopicPartition> partitions) {
    Map<TopicPartition, Source> known = new HashMap<>(sources);
    known.keySet().retainAll(partitions);
    if (known.size() < partitions.size()) {
      end();
    }
    return known;
  }

  /** Whether Kafka says that the topics are still the same ones. If they are not, this ends. */
  boolean confirmTopics() {
    try {
      List<Source> current = topics.sources(TopicSelection.named(topicNames()));
      if (Set.copyOf(current).containsAll(sources.values())) {
        return true;
      }
      end();
    } catch (KafkaFailure e) {
      LOG.debug("The topics' ids cannot be checked: {}", e.getMessage());
    }
    return false;
  }

  Gaps gaps() {
    return new Gaps(topics, job.metrics());
  }

  Instant now() {
    return job.catalog().clock().instant();
  }

  boolean hasGoal() {
    return watch.goal() != null;
  }

  /** Whether a commit now would store the last that these cursors' partitions held at start. */
  boolean reachesGoal(Collection<Cursor> cursors) {
    Map<Source, Long> goal = watch.goal();
    return goal != null
        && cursors.stream().allMatch(it -> it.reached >= goal.getOrDefault(it.source, 0L))
        && cursors.stream().anyMatch(it -> it.stored < goal.getOrDefault(it.source, 0L));
  }

  void stored(StagedEvents staged, Duration took) {
    long events = staged.counts().events();
    List<NewFile> files = staged.files();
    long sizeBytes = files.stream().mapToLong(file -> file.content().sizeBytes()).sum();
    job.metrics().committed(staged.counts(), files.size(), sizeBytes, took);
    if (!files.isEmpty()) {
      LOG.info(
          "Committed {} in {}, {}, in {}",
          Quantities.count(events, "event"),
          Quantities.count(files.size(), "file"),
          Quantities.size(sizeBytes),
          Durations.format(took));
    }
    watch.wake();
  }

  void failed(Throwable cause) {
    failure.compareAndSet(null, cause);
    end();
  }

  void end() {
    ending = true;
    watch.wake();
  }

  private List<String> topicNames() {
    return sources.values().stream().map(Source::topic).distinct().sorted().toList();
  }

  private Consumer<byte[], byte[]> newConsumer(Map<String, Object> settings, long memoryBytes) {
    Shelf shelf = new Shelf(this, job, memoryBytes);
    ShelvingConsumer consumer =
        new ShelvingConsumer(StreamsSettings.forConsumer(settings), this, shelf, new FetchWatch());
    consumers.add(consumer);
    return consumer;
  }
}
