package io.logshelf.writer.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

final class RetentionTest extends WithLogs {
  @Test
  void keepsEverythingByDefault() {
    logs.fill(1, "a");
    clock.advance(Duration.ofDays(10_000));

    upkeep.expire();

    assertThat(logs.ids()).containsExactly(0L);
  }

  @Test
  void aFileGoesOnceItsNewestRowIsPastTheLimit() {
    logs.set(UpkeepSettings.RETENTION, "7d");
    logs.fill(1, "a");
    logs.produce(clock.instant(), "a", 1L);
    logs.produce(clock.instant().plus(Duration.ofHours(2)), "a", 1L);
    logs.store(catalog);
    clock.advance(Duration.ofDays(7).plusHours(1));

    upkeep.expire();

    assertThat(logs.listedIds()).containsExactly(1L, 2L);
    assertThat(warehouse.walk("_logshelf/trash")).hasSize(1);
  }

  @Test
  void oldEventsStayForADayAndThenTakeTheirFoldersAlong() {
    logs.set(UpkeepSettings.RETENTION, "7d");
    logs.produce(Instant.parse("2020-01-01T00:00:00Z"), "a", 1L);
    logs.store(catalog);
    clock.advance(Duration.ofHours(23));
    logs.pass(upkeep);
    upkeep.expire();
    assertThat(warehouse.walk("logs")).as("the file and _SUCCESS").hasSize(2);

    clock.advance(Duration.ofHours(2));
    upkeep.expire();

    assertThat(warehouse.location().child("logs").toPath()).isEmptyDirectory();
    assertThat(logs.position(catalog)).hasValue(1);
  }
}
