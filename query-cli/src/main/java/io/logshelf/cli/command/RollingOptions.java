package io.logshelf.cli.command;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.writer.stream.Rolling;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code run} that say when files roll, as a mixin. */
final class RollingOptions {
  private static final long MIN_MEMORY_BYTES = 8L << 20;
  private static final int MAX_THREADS = 256;

  @Option(
      names = "--commit-interval",
      paramLabel = "TIME",
      description =
          "How long an event may wait for its commit. Default: 30s (5m on S3), or longer where"
              + " that would make over 10 files a second.")
  private @Nullable Duration interval;

  @Option(
      names = "--memory-budget",
      paramLabel = "SIZE",
      description = "For buffers and upkeep, as in 512m. Default: 40%% of the heap, at most 2g.")
  private @Nullable String memory;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Stream threads. Default: one for each core, at most 4.")
  private @Nullable Integer threads;

  Rolling rolling(Location warehouse) {
    Rolling rolling = Rolling.defaults(warehouse);
    if (interval != null) {
      if (interval.isZero()) {
        throw new LogshelfException("--commit-interval is 0; give a positive time such as 30s");
      }
      rolling = rolling.every(interval);
    }
    if (threads != null) {
      if (threads < 1 || threads > MAX_THREADS) {
        throw new LogshelfException("--threads is " + threads + "; give 1 to " + MAX_THREADS);
      }
      rolling = rolling.withThreads(threads);
    }
    return memory == null ? rolling : rolling.withMemory(bytes(memory));
  }

  private static long bytes(String text) {
    long bytes = Quantities.parseSize(text).orElse(0);
    if (bytes < MIN_MEMORY_BYTES) {
      throw new LogshelfException(
          "--memory-budget is '%s'; give a size of at least 8m, such as 512m or 2g"
              .formatted(TerminalText.excerpt(text)));
    }
    long heap = Runtime.getRuntime().maxMemory();
    if (bytes > heap / 3 * 2) {
      throw new LogshelfException(
          "--memory-budget %s is over two thirds of Java's heap of %s; lower it, or raise the heap, as in LOGSHELF_OPTS=-Xmx4g"
              .formatted(text, Quantities.size(heap)));
    }
    return bytes;
  }
}
