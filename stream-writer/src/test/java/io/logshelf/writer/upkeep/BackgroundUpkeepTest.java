package io.logshelf.writer.upkeep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.stream.Companion;
import io.logshelf.writer.stream.EndOffsets;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

final class BackgroundUpkeepTest extends WithLogs {
  private final MeterRegistry registry = new SimpleMeterRegistry();

  private record Context(
      Catalog catalog,
      Table table,
      MeterRegistry registry,
      long memoryBytes,
      Optional<EndOffsets> endOffsets)
      implements Companion.Context {}

  @Test
  void doesAllItsWorkCountsItAndStopsWhenInterrupted() throws InterruptedException {
    logs.set(UpkeepSettings.RETENTION, "5d");
    logs.fill(2, "old");
    clock.advance(Duration.ofDays(4));
    logs.fill(3, "a");
    clock.advance(Duration.ofDays(2));
    EndOffsets ends = new EndOffsets(Map.of(Logs.SOURCE, 5L), clock.instant());
    ExecutorService thread = Executors.newSingleThreadExecutor();

    var unused =
        thread.submit(
            () -> {
              new BackgroundUpkeep()
                  .run(new Context(catalog, logs.table, registry, 1 << 20, Optional.of(ends)));
              return null;
            });
    try {
      await()
          .ignoreExceptions()
          .until(() -> count("success.markers") > 0 && count("expired.rows") > 0);
    } finally {
      thread.shutdownNow();
    }

    assertThat(thread.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    assertThat(count("compacted.files")).isEqualTo(3);
    assertThat(count("expired.rows")).isEqualTo(2);
    assertThat(logs.listedIds()).containsExactly(2L, 3L, 4L);
  }

  @Test
  void shortRunsExpireFilesAndEmptyTheTrash() {
    logs.set(UpkeepSettings.RETENTION, "5d");
    logs.fill(1, "old");
    clock.advance(Duration.ofDays(6));

    BackgroundUpkeep.tidyAfterRun(catalog);
    assertThat(logs.listedIds()).isEmpty();
    assertThat(warehouse.walk("_logshelf/trash")).hasSize(1);

    clock.advance(Duration.ofHours(25));
    BackgroundUpkeep.tidyAfterRun(catalog);
    assertThat(warehouse.walk("_logshelf/trash")).isEmpty();
  }

  private double count(String name) {
    return registry.get("logshelf.upkeep." + name).counter().count();
  }
}
