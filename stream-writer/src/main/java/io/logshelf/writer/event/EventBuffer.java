package io.logshelf.writer.event;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.Staging;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.writer.file.TableWriter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thread's records since its last commit, as rows of a table and of its rejected table. Each
 * batch starts from the table's newest definition.
 */
public final class EventBuffer implements AutoCloseable {
  private static final long LEAST_DESCRIPTION_BYTES = 32 << 20;

  private record Rejects(Table table, TableWriter writer) {}

  private final Catalog catalog;
  private final StreamTable target;
  private final long memoryBytes;
  private final TableWriter writer;
  private final Map<RejectReason, Long> rejected = new EnumMap<>(RejectReason.class);

  /** Null until the batch has a record; likewise {@link #rejects}. */
  private @Nullable RowBuilder builder;

  private @Nullable Rejects rejects;
  private long events;
  private long skipped;
  private long untimed;
  private long unplaced;

  EventBuffer(Catalog catalog, StreamTable target, long memoryBytes) {
    this.memoryBytes = memoryBytes;
    this.catalog = catalog;
    this.target = target;
    this.writer = newWriter(target.table());
  }

  private TableWriter newWriter(Table table) {
    return new TableWriter(table, catalog.context().scratchFolder(), memoryBytes);
  }

  /** Takes a record, whatever it holds. Only a failure of the catalog makes this throw. */
  public void add(
      byte @Nullable [] key,
      byte @Nullable [] value,
      long recordTimeMillis,
      String topic,
      int partition,
      long offset) {
    if (value == null) {
      skipped++;
      return;
    }
    RowBuilder rows = builder != null ? builder : startBatch();
    long micros = EventTimes.ofRecord(recordTimeMillis, catalog.clock());
    try {
      if (value.length > Limits.LARGE_RECORD_BYTES) {
        addInTurn(rows, value, micros);
      } else {
        rows.add(value, micros);
      }
      events += rows.events;
      skipped += rows.events == 0 ? 1 : 0;
      untimed += rows.untimed;
      unplaced += rows.unplaced();
    } catch (Rejection rejection) {
      reject(new RejectedRecords.Origin(topic, partition, offset, micros, key, value), rejection);
    }
  }

  private void addInTurn(RowBuilder rows, byte[] value, long micros) {
    target.largeRecords().lock();
    try {
      rows.add(value, micros);
    } finally {
      rows.release();
      target.largeRecords().unlock();
    }
  }

  private RowBuilder startBatch() {
    Table table = target.current();
    writer.redefine(table);
    builder = new RowBuilder(table, writer, target.quota(), target.notices());
    return builder;
  }

  private void reject(RejectedRecords.Origin origin, Rejection rejection) {
    if (rejects == null) {
      Table table = target.rejectedTable();
      rejects = new Rejects(table, newWriter(table));
    }
    Table table = rejects.table();
    RejectedRecords.append(rejects.writer(), table, origin, rejection);
    rejected.merge(rejection.reason(), 1L, Long::sum);
    target
        .notices()
        .warn(
            rejection.reason().name(),
            () ->
                "record %s-%d@%d goes to %s, as will others like it: %s"
                    .formatted(
                        origin.topic(),
                        origin.partition(),
                        origin.offset(),
                        table.name(),
                        TerminalText.escape(String.valueOf(rejection.getMessage()))));
  }

  public long bufferedBytes() {
    return writer.bufferedBytes() + (rejects == null ? 0 : rejects.writer().bufferedBytes());
  }

  /** How many files staging would make. */
  public int openFiles() {
    return writer.openFiles() + (rejects == null ? 0 : rejects.writer().openFiles());
  }

  /** Whether a commit of any more files would outgrow the memory, in describing them. */
  public boolean isCrowded() {
    return builder != null
        && writer.descriptionBytes(builder.usedColumns())
            > Math.max(memoryBytes, LEAST_DESCRIPTION_BYTES);
  }

  /** Writes the rows to staging. Whether it succeeds or throws, the buffer is then empty. */
  public StagedEvents stage() {
    List<StagedEvents.Part> parts = new ArrayList<>();
    EventCounts counts = new EventCounts(events, skipped, untimed, unplaced, rejected);
    try {
      stage(target.table(), writer, parts);
      if (rejects != null) {
        stage(rejects.table(), rejects.writer(), parts);
      }
    } catch (RuntimeException e) {
      new StagedEvents(parts, counts).abandon();
      throw e;
    } finally {
      clear();
    }
    if (counts.untimed() > 0) {
      target.notices().warn("untimed", () -> untimedNotice(counts.untimed()));
    }
    return new StagedEvents(parts, counts);
  }

  private void stage(Table table, TableWriter rows, List<StagedEvents.Part> parts) {
    if (rows.rows() > 0) {
      Staging staging = catalog.staging(table, 0);
      parts.add(new StagedEvents.Part(table, staging, rows.finish(staging)));
    }
  }

  private static String untimedNotice(long count) {
    return Quantities.count(count, "event")
        + " had no usable time, and took the Kafka record's. If the time is in another field, name that with --time-field";
  }

  private void clear() {
    writer.abandon();
    if (rejects != null) {
      rejects.writer().close();
    }
    builder = null;
    rejects = null;
    rejected.clear();
    events = 0;
    skipped = 0;
    untimed = 0;
    unplaced = 0;
  }

  /** Drops what is buffered. */
  @Override
  public void close() {
    clear();
    writer.close();
  }
}
