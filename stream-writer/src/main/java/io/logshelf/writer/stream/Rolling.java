package io.logshelf.writer.stream;

import io.logshelf.catalog.storage.Location;
import java.time.Duration;

/**
 * When a writer closes its files and commits them.
 *
 * @param interval how long a record may wait in a buffer
 * @param stretches whether the interval grows with the number of open files
 * @param memoryBytes for the buffers of all threads, and for the writer's companions
 * @param maxThreads a writer starts no more than its topics have partitions
 * @param worthwhileFileBytes below this many buffered bytes a file, spilling to disk costs less
 *     than the files would
 */
public record Rolling(
    Duration interval,
    boolean stretches,
    long memoryBytes,
    int maxThreads,
    long worthwhileFileBytes) {
  private static final int MAX_OPEN_FILES = 10_000;
  private static final long MAX_BUFFERED_BYTES = 1L << 30;

  static final long WORTHWHILE_FILE_BYTES = 256 << 10;
  private static final long WORTHWHILE_OBJECT_BYTES = 16 << 20;
  private static final long MILLIS_PER_FILE = 100;
  private static final int DEFAULT_MAX_THREADS = 4;

  /** The defaults for that warehouse on this machine. */
  public static Rolling defaults(Location warehouse) {
    // An object store charges for each file.
    boolean paysPerFile = warehouse.isS3();
    Runtime machine = Runtime.getRuntime();
    return new Rolling(
        paysPerFile ? Duration.ofMinutes(5) : Duration.ofSeconds(30),
        true,
        Math.min(machine.maxMemory() / 5 * 2, 2L << 30),
        Math.min(machine.availableProcessors(), DEFAULT_MAX_THREADS),
        paysPerFile ? WORTHWHILE_OBJECT_BYTES : WORTHWHILE_FILE_BYTES);
  }

  /** With an interval that is kept however many files it makes. */
  public Rolling every(Duration fixed) {
    return new Rolling(fixed, false, memoryBytes, maxThreads, worthwhileFileBytes);
  }

  public Rolling withMemory(long bytes) {
    return new Rolling(interval, stretches, bytes, maxThreads, worthwhileFileBytes);
  }

  public Rolling withThreads(int count) {
    return new Rolling(interval, stretches, memoryBytes, count, worthwhileFileBytes);
  }

  /** The interval of a writer that has that many files open, over all its threads. */
  Duration intervalFor(long openFiles) {
    Duration paced = Duration.ofMillis(openFiles * MILLIS_PER_FILE);
    return stretches && paced.compareTo(interval) > 0 ? paced : interval;
  }

  /** Whether a thread with that share of memory should commit its buffer without waiting. */
  boolean isFull(long bufferedBytes, int openFiles, long shareBytes) {
    boolean aboutToSpill = bufferedBytes >= shareBytes - shareBytes / 8;
    return (aboutToSpill && bufferedBytes >= openFiles * worthwhileFileBytes)
        || bufferedBytes >= MAX_BUFFERED_BYTES
        || openFiles >= MAX_OPEN_FILES;
  }

  long companionBytes() {
    return memoryBytes / 4;
  }

  long bufferBytes() {
    return memoryBytes - companionBytes();
  }
}
