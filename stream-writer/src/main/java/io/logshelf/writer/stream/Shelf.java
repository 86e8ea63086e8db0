package io.logshelf.writer.stream;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.CommitRejectedException;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.event.EventBuffer;
import io.logshelf.writer.event.StagedEvents;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * One stream thread's buffer and cursors, and the commit that stores both as one journal entry.
 *
 * <p>Between records, the buffer holds exactly the records from each cursor's stored offset up to
 * its reached one. A commit moves each position only if it is still at the stored offset, so it is
 * safe at any such moment, even for a thread that has lost its partitions without knowing.
 *
 * <p>After any failure the shelf is spoiled: it takes and stores nothing more, and the writer reads
 * again from the journal's positions with a new one.
 */
final class Shelf implements AutoCloseable {
  /** The first commit comes early, so that a start or a takeover shows at once that it works. */
  private static final Duration FIRST_INTERVAL = Duration.ofSeconds(1);

  private final Session session;
  private final Job job;
  private final long memoryBytes;
  private final Map<TopicPartition, Cursor> cursors = new ConcurrentHashMap<>();
  private EventBuffer buffer;
  private @Nullable Cursor lastUsed;
  private @Nullable Instant waitingSince;
  private boolean newlyAssigned;
  private boolean spoiled;
  private volatile long bufferedBytes;
  private volatile int openFiles;

  Shelf(Session session, Job job, long memoryBytes) {
    this.session = session;
    this.job = job;
    this.memoryBytes = memoryBytes;
    this.buffer = job.table().newBuffer(memoryBytes);
  }

  @Nullable Cursor cursor(TopicPartition partition) {
    return cursors.get(partition);
  }

  Map<TopicPartition, Cursor> cursors() {
    return cursors;
  }

  /** Takes partitions at the journal's positions. */
  void assign(Map<TopicPartition, Source> sources) {
    Table table = job.table().table();
    try (CatalogView view = job.catalog().read()) {
      sources.forEach(
          (partition, source) ->
              cursors.put(
                  partition,
                  new Cursor(
                      view.position(table, source)
                          .orElseThrow(
                              () -> new CommitRejectedException(source + " has no position")))));
      lastUsed = null;
      newlyAssigned = true;
    } catch (RuntimeException e) {
      spoil(e);
    }
  }

  /**
   * Gives up some partitions. The caller has just stored the buffer, or spoiled the shelf trying.
   */
  void release(Collection<TopicPartition> partitions) {
    partitions.forEach(cursors::remove);
    lastUsed = null;
  }

  /** Gives up all partitions and what was read from them: they have another owner by now. */
  void abandon() {
    cursors.clear();
    lastUsed = null;
    buffer.close();
    buffer = job.table().newBuffer(memoryBytes);
    startAfresh();
  }

  /** Buffers a record unless it has been seen, and commits if the buffer is full. */
  void add(RecordMetadata origin, byte @Nullable [] key, byte @Nullable [] value, long time) {
    Cursor cursor = cursorOf(origin);
    long offset = origin.offset();
    if (spoiled || cursor == null || offset < cursor.reached) {
      return;
    }
    // Stays set if the buffer throws, and then holds part of a record.
    spoiled = true;
    buffer.add(key, value, time, cursor.source.topic(), cursor.source.partition(), offset);
    spoiled = false;
    cursor.reached = offset + 1;
    if (Rolling.isFull(buffer.bufferedBytes(), buffer.openFiles(), memoryBytes)
        || buffer.isCrowded()) {
      store();
    }
  }

  /** Commits if the oldest record has waited out the interval, or the goal is reached. */
  void storeIfDue() {
    bufferedBytes = buffer.bufferedBytes();
    openFiles = buffer.openFiles();
    if (cursors.values().stream().noneMatch(Cursor::hasMoved)) {
      return;
    }
    Instant now = job.catalog().clock().instant();
    if (waitingSince == null || waitingSince.isAfter(now)) {
      waitingSince = now;
    }
    Duration waited = Duration.between(waitingSince, now);
    boolean dueEarly =
        session.hasGoal()
            ? session.reachesGoal(cursors.values())
            : newlyAssigned && waited.compareTo(FIRST_INTERVAL) >= 0;
    if (dueEarly || waited.compareTo(session.interval()) >= 0) {
      store();
    }
  }

  /** Commits now. Returns false if the shelf is spoiled, or became so. */
  boolean store() {
    List<Cursor> moved = cursors.values().stream().filter(Cursor::hasMoved).toList();
    if (spoiled || moved.isEmpty()) {
      return !spoiled;
    }
    spoiled = true;
    try {
      long startedAt = System.nanoTime();
      StagedEvents staged = buffer.stage();
      commit(staged, moved);
      spoiled = false;
      moved.forEach(cursor -> cursor.stored = cursor.reached);
      newlyAssigned = false;
      startAfresh();
      session.stored(staged, Duration.ofNanos(System.nanoTime() - startedAt));
    } catch (RuntimeException e) {
      spoil(e);
    }
    return !spoiled;
  }

  boolean isSpoiled() {
    return spoiled;
  }

  /** As of the last poll. Any thread may ask. */
  long bufferedBytes() {
    return bufferedBytes;
  }

  /** As of the last poll. Any thread may ask. */
  int openFiles() {
    return openFiles;
  }

  @Override
  public void close() {
    spoiled = true;
    cursors.clear();
    buffer.close();
    startAfresh();
  }

  /** Records come in runs from one partition, which spares most of them the look-up. */
  private @Nullable Cursor cursorOf(RecordMetadata origin) {
    if (lastUsed == null
        || lastUsed.source.partition() != origin.partition()
        || !lastUsed.source.topic().equals(origin.topic())) {
      lastUsed = cursors.get(new TopicPartition(origin.topic(), origin.partition()));
    }
    return lastUsed;
  }

  private void commit(StagedEvents staged, List<Cursor> moved) {
    Table table = job.table().table();
    try {
      job.catalog()
          .commit(
              "store events in " + table.name(),
              entry -> {
                for (Cursor cursor : moved) {
                  OptionalLong from = OptionalLong.of(cursor.stored);
                  entry.movePosition(table, cursor.source, from, cursor.reached);
                }
                staged.addTo(entry);
              });
    } catch (CommitRejectedException e) {
      // After any other failure the entry may yet turn out to be written, and need these files.
      staged.abandon();
      throw e;
    }
  }

  private void spoil(RuntimeException cause) {
    spoiled = true;
    session.failed(cause);
  }

  private void startAfresh() {
    waitingSince = null;
    bufferedBytes = 0;
    openFiles = 0;
  }
}
