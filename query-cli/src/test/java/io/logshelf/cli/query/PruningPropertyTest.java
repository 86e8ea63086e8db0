package io.logshelf.cli.query;

import static io.logshelf.cli.query.RandomCondition.pick;
import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.file.DuckDb;
import io.logshelf.writer.file.Values;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pruned answer equals that from the same rows in a plain DuckDB table. */
final class PruningPropertyTest {
  private static final int QUERIES = Integer.getInteger("queries", 150);
  private static final long MARCH_FIRST_MICROS =
      Instant.parse("2026-03-01T00:00:00Z").getEpochSecond() * 1_000_000;
  private static final long SIX_HOURS_MICROS = 6 * 3_600_000_000L;

  /** With a hole for one condition or two. {@code @} is the table. */
  private static final List<String> SHAPES =
      List.of(
          "SELECT id FROM @ WHERE %s",
          "SELECT id, p, n, s FROM @ WHERE %s",
          "SELECT count(*) FROM @ WHERE %s",
          "SELECT n, count(*), max(p) FROM @ WHERE %s GROUP BY n",
          "WITH x AS (SELECT * FROM @ WHERE %s) SELECT id FROM x WHERE %s",
          "SELECT id FROM @ WHERE %s UNION ALL SELECT id FROM @ WHERE %s",
          "SELECT a.id, b.id FROM (SELECT * FROM @ WHERE %s) a LEFT JOIN (SELECT * FROM @ WHERE %s) b ON a.n = b.n AND a.id = b.id + 1",
          "SELECT id FROM @ WHERE %s AND n IN (SELECT k FROM @ WHERE %s)",
          "SELECT id FROM (SELECT * FROM @ ORDER BY id LIMIT 40) x WHERE %s",
          "SELECT id, r FROM (SELECT *, row_number() OVER (PARTITION BY p ORDER BY id) r FROM @) x WHERE %s");

  private static final List<Column> PARTITIONS =
      List.of(
          Column.of("dt", Simple.DATE), Column.of("p", Simple.STRING), Column.of("n", Simple.INT));

  @TempDir Path folder;

  private final List<String> plainRows = new ArrayList<>();

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {1, 2, 3})
  void givesTheUnprunedAnswer(long base) {
    long seed = base + Long.getLong("seed", 0);
    Random random = new Random(seed);
    String plain = "pruning_" + seed;
    try (TestEngine test = new TestEngine(folder)) {
      fill(test, random, base == 3);
      DuckDb.query(
          "CREATE TABLE "
              + plain
              + " (id INT, ts TIMESTAMP, s VARCHAR, k INT, flag BOOLEAN, w DOUBLE, late BIGINT, dt DATE, p VARCHAR, n INT)");
      DuckDb.query("INSERT INTO " + plain + " VALUES " + String.join(", ", plainRows));
      int files = test.warehouse.files(test.warehouse.table("t")).size();
      int pruned = 0;
      for (int i = 0; i < QUERIES; i++) {
        String shape = pick(random, SHAPES);
        RandomCondition first = RandomCondition.of(random, random.nextInt(3));
        RandomCondition second = RandomCondition.of(random, 1);
        String query = shape.replace("@", "t").formatted(first.hive(), second.hive());
        List<String> expected =
            DuckDb.query(shape.replace("@", plain).formatted(first.duck(), second.duck()));

        TestEngine.Answer answer = test.query(query);

        assertThat(answer.rows().stream().map(row -> row.replace("NULL", "null")).sorted())
            .as("seed %d: %s", seed, query)
            .isEqualTo(expected.stream().sorted().toList());
        pruned += answer.status().contains(files + " of " + files + " files") ? 0 : 1;
      }
      assertThat(pruned).as("queries that skipped files").isGreaterThan(QUERIES / 3);
    }
  }

  /** Unless the table has buckets, it starts with w as a BIGINT, and without the column late. */
  private void fill(TestEngine test, Random random, boolean bucketed) {
    Table table =
        test.create(
            "t",
            columns(bucketed),
            PARTITIONS,
            plain ->
                bucketed
                    ? plain.withBuckets(new Buckets(List.of("k", "s"), 3, List.of(), 2))
                    : plain.withProperties(Map.of(Table.EVOLVING, "true")));
    for (int commit = 0; commit < 4; commit++) {
      boolean grown = bucketed || commit >= 2;
      List<List<Object>> rows = new ArrayList<>();
      for (int partition = 0; partition < 8; partition++) {
        int day = random.nextInt(4);
        List<Object> key =
            Arrays.asList(
                orNull(random, "2026-03-0" + (day + 1)),
                orNull(random, pick(random, RandomCondition.TEXTS)),
                orNull(random, random.nextInt(4) * 3));
        for (int count = random.nextInt(4); count >= 0; count--) {
          rows.add(row(random, day, key, grown));
        }
      }
      test.write(table.withColumns(columns(grown)), rows);
    }
  }

  private List<Object> row(Random random, int day, List<Object> key, boolean grown) {
    Long time =
        orNull(
            random,
            MARCH_FIRST_MICROS
                + (day * 4L + random.nextInt(5)) * SIX_HOURS_MICROS
                - random.nextInt(2));
    Object wide =
        grown
            ? pick(random, List.<Object>of(-0.0, 1.5, 2.0, 3.25, 7.0, 9.5, Double.NaN))
            : (Object) (long) random.nextInt(8);
    List<Object> row =
        new ArrayList<>(
            Arrays.asList(
                (long) plainRows.size(),
                time,
                orNull(random, pick(random, RandomCondition.TEXTS)),
                orNull(random, (long) random.nextInt(8)),
                orNull(random, random.nextBoolean()),
                orNull(random, wide),
                grown ? orNull(random, (long) random.nextInt(8)) : null));
    row.addAll(key);
    List<Object> plain = new ArrayList<>(row);
    plain.set(1, time == null ? null : Values.format(Simple.TIMESTAMP, time));
    plainRows.add(
        plain.stream()
            .map(value -> value == null ? "NULL" : "'" + value + "'")
            .collect(Collectors.joining(", ", "(", ")")));
    if (!grown) {
      row.remove(6);
    }
    return row;
  }

  private static List<Column> columns(boolean grown) {
    List<Column> columns =
        List.of(
            Column.of("id", Simple.INT),
            Column.of("ts", Simple.TIMESTAMP),
            Column.of("s", Simple.STRING),
            Column.of("k", Simple.INT),
            Column.of("flag", Simple.BOOLEAN),
            Column.of("w", grown ? Simple.DOUBLE : Simple.BIGINT),
            Column.of("late", Simple.BIGINT));
    return grown ? columns : columns.subList(0, 6);
  }

  private static <T> T orNull(Random random, T value) {
    return random.nextInt(7) == 0 ? null : value;
  }
}
