package io.logshelf.writer.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CommitRejectedException;
import io.logshelf.catalog.CommitUnknownException;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.storage.FaultyStorage;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.writer.upkeep.Logs.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/**
 * Weeks of a warehouse's life on a fast clock, with its rows compared to a model after each step.
 * {@code -Dsoak.seed} and {@code -Dsoak.weeks} choose another run.
 */
final class SoakTest extends WithLogs {
  private static final long SEED = Long.getLong("soak.seed", 1);
  private static final int WEEKS = Integer.getInteger("soak.weeks", 4);
  private static final Duration STEP = Duration.ofHours(2);
  private static final Duration RETENTION = Duration.ofDays(4);

  private record Footprint(int files, long journalBytes, int marks, int indexFolders) {}

  private final Random random = new Random(SEED);

  /** The rows that the table must hold, unless they are old enough to have expired. */
  private final Map<Long, Event> model = new TreeMap<>();

  private int modelledOffsets;
  private long statements;
  private int crashes;
  private int sleepers;
  private boolean someoneSleeps;

  @Test
  void staysRightAndLevelsOff() {
    logs.set(UpkeepSettings.RETENTION, RETENTION.toDays() + "d");
    List<Footprint> footprints = new ArrayList<>();
    for (int week = 0; week < WEEKS; week++) {
      live(Duration.ofDays(7));
      footprints.add(footprint());
    }
    logs.store(catalog);
    check();

    assertThat(crashes).isPositive();
    assertThat(sleepers).isPositive();
    assertThat(logs.listedIds()).isEqualTo(logs.ids());
    assertThat(verify(catalog)).isEmpty();
    Footprint early = footprints.get(1);
    Footprint last = footprints.get(WEEKS - 1);
    String seen = "seed " + SEED + ": " + footprints;
    assertThat(last.files()).as(seen).isLessThan(early.files() * 3 / 2);
    assertThat(last.journalBytes()).as(seen).isLessThan(early.journalBytes() * 3 / 2);
    assertThat(last.marks()).as(seen).isLessThan(5);
    assertThat(last.indexFolders()).as(seen).isLessThan(6);
  }

  private void live(Duration time) {
    for (Instant end = clock.instant().plus(time); clock.instant().isBefore(end); ) {
      clock.advance(STEP);
      for (int left = random.nextInt(4); left > 0; left--) {
        logs.produce(eventTime(), host(), logs.topic.size() == 200 ? (Number) 0.5 : (Number) 1L);
      }
      perhapsFailing(logs::store);
      if (random.nextInt(12) == 0) {
        statement();
      }
      perhapsFailing(this::tend);
    }
  }

  private Instant eventTime() {
    return clock.instant().minusSeconds(random.nextInt(10) == 0 ? random.nextInt(6 * 86_400) : 0);
  }

  private String host() {
    return random.nextInt(4) == 0 ? "quiet" : "busy";
  }

  private void tend(Catalog process) {
    Upkeep its = process == catalog ? upkeep : Logs.upkeep(process);
    logs.pass(its);
    its.expire();
    process.housekeeping().run();
  }

  /** An INSERT or a DROP PARTITION, which may crash. A mark tells whether it took effect. */
  private void statement() {
    String number = Long.toString(++statements);
    Consumer<Transaction> noted = entry -> entry.putMark(logs.table, "statement", number);
    Event event = new Event(-statements, eventTime(), host(), 1L);
    PartitionKey key = event.partition();
    boolean inserts = random.nextBoolean();
    crashing(
        random.nextInt(30),
        process -> {
          if (inserts) {
            logs.insert(process, List.of(event), noted);
          } else {
            process.commit(
                "Drop",
                noted.andThen(
                    entry ->
                        entry
                            .partition(logs.table, key)
                            .ifPresent(p -> entry.dropPartition(logs.table, key))));
          }
        });
    if (warehouse.read(view -> view.mark(logs.table, "statement")).equals(Optional.of(number))) {
      if (inserts) {
        model.put(event.id(), event);
      } else {
        model.values().removeIf(row -> row.partition().equals(key));
      }
    }
    check();
  }

  private void perhapsFailing(Consumer<Catalog> work) {
    int fate = random.nextInt(40);
    if (fate < 4) {
      crashing(random.nextInt(16), work);
    } else if (fate == 4 && !someoneSleeps) {
      sleeping(random.nextInt(12), work);
    } else {
      work.accept(catalog);
    }
    check();
  }

  private void crashing(int step, Consumer<Catalog> work) {
    try (Catalog process = warehouse.open(storage().crashAtWrite(step))) {
      work.accept(process);
    } catch (FaultyStorage.Crash expected) {
      crashes++;
    }
  }

  /** Freezes a process at a step of its work, while the others live on for days. */
  private void sleeping(int step, Consumer<Catalog> work) {
    AtomicInteger stepsLeft = new AtomicInteger(step);
    FaultyStorage storage =
        storage()
            .onEachStep(
                at -> {
                  synchronized (stepsLeft) {
                    if (at.writes() && stepsLeft.getAndDecrement() == 0) {
                      sleepers++;
                      someoneSleeps = true;
                      check();
                      live(Duration.ofHours(random.nextInt(20, 70)));
                      someoneSleeps = false;
                    }
                  }
                });
    try (Catalog process = warehouse.open(storage)) {
      work.accept(process);
    } catch (CommitRejectedException | CommitUnknownException | StorageException overtaken) {
      // What it was doing is out of date, or its staged files are gone.
    }
  }

  private FaultyStorage storage() {
    FaultyStorage storage = new FaultyStorage(warehouse.storage());
    return random.nextBoolean() ? storage.copying() : storage;
  }

  private void check() {
    for (long stored = logs.position(catalog).orElse(0); modelledOffsets < stored; ) {
      Event event = logs.topic.get(modelledOffsets++);
      model.put(event.id(), event);
    }
    List<Long> ids = logs.ids();
    Set<Long> present = new HashSet<>(ids);
    Instant limit = clock.instant().minus(RETENTION);
    model.values().removeIf(row -> row.time().isBefore(limit) && !present.contains(row.id()));
    String when = "seed " + SEED + " at " + clock.instant();

    assertThat(ids).as(when).isEqualTo(List.copyOf(model.keySet()));
    assertThat(model.values())
        .as(when)
        .allMatch(row -> row.time().isAfter(limit.minus(Duration.ofDays(5))), "not long expired");
  }

  private Footprint footprint() {
    long journalBytes = 0;
    for (Location part : catalog.journalFiles().folders()) {
      for (Location file : warehouse.walk(part.toString())) {
        journalBytes += file.toPath().toFile().length();
      }
    }
    return new Footprint(
        warehouse.walk("").size(),
        journalBytes,
        warehouse.read(view -> view.marks(logs.table, "")).size(),
        (int)
            warehouse.walk(catalog.cacheFolder().toString()).stream()
                .filter(file -> file.name().equals("CURRENT"))
                .count());
  }
}
