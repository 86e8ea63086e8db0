package io.logshelf.writer.upkeep;

import io.logshelf.catalog.Housekeeping;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.text.Quantities;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports a writer's upkeep in its metrics and its log. */
class UpkeepMetrics implements UpkeepListener {
  private static final Logger LOG = LoggerFactory.getLogger(UpkeepMetrics.class);

  private final Counter compactions;
  private final Counter compactedFiles;
  private final Counter compactedBytes;
  private final Counter expiredFiles;
  private final Counter expiredRows;
  private final Counter finishedDays;
  private final Counter clearedFiles;
  private final Counter failures;
  private final AtomicLong lastPassSeconds = new AtomicLong();

  UpkeepMetrics(MeterRegistry registry, Instant start) {
    compactions = counter(registry, "compactions", "Merges committed");
    compactedFiles = counter(registry, "compacted.files", "Files that merges have replaced");
    compactedBytes = counter(registry, "compacted.bytes", "Bytes that merges have replaced");
    expiredFiles =
        counter(registry, "expired.files", "Files that retention has moved to the trash");
    expiredRows = counter(registry, "expired.rows", "Rows that retention has moved to the trash");
    finishedDays = counter(registry, "success.markers", "_SUCCESS files written");
    clearedFiles = counter(registry, "cleared.files", "Files deleted from the trash and staging");
    failures = counter(registry, "failures", "Steps of upkeep that have failed");
    passed(start);
    Gauge.builder("logshelf.upkeep.last.pass.seconds", lastPassSeconds::get)
        .description("When upkeep last went through all its work, in seconds since 1970")
        .register(registry);
  }

  @Override
  public void merged(int filesBefore, long bytesBefore, int filesAfter, long bytesAfter) {
    compactions.increment();
    compactedFiles.increment(filesBefore);
    compactedBytes.increment((double) bytesBefore);
  }

  @Override
  public void expired(int files, long rows) {
    expiredFiles.increment(files);
    expiredRows.increment((double) rows);
    LOG.info(
        "Retention moved {} with {} to the trash",
        Quantities.count(files, "file"),
        Quantities.count(rows, "row"));
  }

  @Override
  public void finishedDay() {
    finishedDays.increment();
  }

  @Override
  public void failed(LogshelfException failure) {
    failures.increment();
    LOG.warn("Upkeep will try again later. {}", failure.getMessage());
  }

  void cleared(Housekeeping.Cleared cleared) {
    clearedFiles.increment(cleared.trashFiles() + cleared.stagedFiles());
  }

  void passed(Instant time) {
    lastPassSeconds.set(time.getEpochSecond());
  }

  private static Counter counter(MeterRegistry registry, String name, String description) {
    return Counter.builder("logshelf.upkeep." + name).description(description).register(registry);
  }
}
