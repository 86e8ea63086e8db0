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
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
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
  }

  /** Gives up all partitions and what was read from them: they have another owner by now. */
  void abandon() {
    cursors.clear();
    buffer.close();
    buffer = job.table().newBuffer(memoryBytes);
    startAfresh();
  }

  /** Buffers what the last poll brought from a partition, and commits whenever it is full. */
  void add(TopicPartition partition) {
    Cursor cursor = cursors.get(partition);
    if (cursor == null) {
      return;
    }
    for (ConsumerRecord<byte[], byte[]> record : cursor.delivered) {
      if (spoiled) {
        return;
      }
      if (record.offset() >= cursor.reached) {
        add(cursor, record);
      }
    }
    cursor.delivered = List.of();
  }

  private void add(Cursor cursor, ConsumerRecord<byte[], byte[]> record) {
    // Stays set if the buffer throws, and then holds part of a record.
    spoiled = true;
    buffer.add(
        record.key(),
        record.value(),
        record.timestamp(),
        record.topic(),
        record.partition(),
        record.offset());
    spoiled = false;
    cursor.reached = record.offset() + 1;
    if (job.rolling().isFull(buffer.bufferedBytes(), buffer.openFiles(), memoryBytes)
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
