package io.logshelf.catalog.prune;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cost of pruning follows what is selected, and not the number of partitions. */
final class PrunerTest {
  private static final long DAY_MICROS = 86_400_000_000L;

  @TempDir static Path folder;

  private static TestWarehouse warehouse;
  private static Table table;

  private final List<PartitionKey> evaluated = new ArrayList<>();
  private int nodesRead;

  /** 30 days of 100 hosts, with a file for host 7 on each. */
  @BeforeAll
  static void fill() {
    warehouse = new TestWarehouse(folder);
    List<Column> levels = List.of(Column.of("day", Simple.INT), Column.of("host", Simple.STRING));
    table =
        warehouse.create(
            Table.managed(
                TableName.parse("logs"),
                List.of(Column.of("ts", Simple.TIMESTAMP)),
                levels,
                Instant.EPOCH));
    List<NewFile> files = new ArrayList<>();
    for (int day = 0; day < 30; day++) {
      NewFile staged =
          TestWarehouse.stage(warehouse.catalog(), table, PartitionKey.of("" + day, "h7"), "row");
      StoredColumn time =
          new StoredColumn(
              "ts",
              Simple.TIMESTAMP,
              0,
              new Bounds.Longs(day * DAY_MICROS, (day + 1) * DAY_MICROS - 1));
      files.add(
          new NewFile(
              staged.name(), staged.partition(), new FileContent(3, 1, -1, -1, 0, List.of(time))));
    }
    warehouse
        .catalog()
        .commit(
            "Fill",
            entry -> {
              IntStream.range(0, 3000)
                  .forEach(
                      i ->
                          entry.ensurePartition(
                              table, PartitionKey.of("" + i / 100, "h" + i % 100)));
              files.forEach(file -> entry.addFile(table, file));
            });
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  @Test
  void looksNamedValuesUpWithoutListingTheirSiblings() {
    Filter filter =
        Filter.and(
            List.of(
                new Check.OneOf("day", Set.of(10L, 9L)), new Check.OneOf("host", Set.of("h7"))));

    assertThat(files(filter)).containsExactly("day=9/host=h7", "day=10/host=h7");
    assertThat(nodesRead).isEqualTo(5);
  }

  @Test
  void rulesOutWholeDaysByTheirTimes() {
    assertThat(files(new Check.Comparison("ts", Check.Operator.AT_LEAST, 29 * DAY_MICROS)))
        .containsExactly("day=29/host=h7");
    assertThat(nodesRead).isEqualTo(1 + 30 + 100);
  }

  @Test
  void evaluatesAConditionOnceForEachDistinctValue() {
    Filter filter =
        Filter.and(
            List.of(
                new Check.Comparison("day", Check.Operator.LESS, 3L),
                new Check.Computed(List.of("host"), "7")));

    assertThat(files(filter)).containsExactly("day=0/host=h7", "day=1/host=h7", "day=2/host=h7");
    assertThat(evaluated).hasSize(100).doesNotHaveDuplicates();
  }

  @Test
  void readsOnlyTheRootWhenNothingCanBeRuledOut() {
    assertThat(files(Filter.or(List.of(new Check.OneOf("day", Set.of(1L)), Filter.ALL))))
        .hasSize(30);
    assertThat(nodesRead).isEqualTo(1);
  }

  private List<String> files(Filter filter) {
    return warehouse.read(
        view -> {
          Pruner pruner = new Pruner(counting(view), table, this::endsWithCondition);
          return pruner.branches(filter).stream()
              .flatMap(branch -> pruner.files(branch).stream())
              .map(file -> PartitionPaths.name(table, file.partition()))
              .toList();
        });
  }

  private boolean[] endsWithCondition(Check.Computed check, List<PartitionKey> rows) {
    evaluated.addAll(rows);
    boolean[] passes = new boolean[rows.size()];
    for (int i = 0; i < passes.length; i++) {
      passes[i] = rows.get(i).value(0).endsWith(check.condition());
    }
    return passes;
  }

  private CatalogView counting(CatalogView view) {
    return (CatalogView)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {CatalogView.class},
            (proxy, method, arguments) -> {
              Object result = method.invoke(view, arguments);
              nodesRead +=
                  result instanceof List<?> nodes
                      ? nodes.size()
                      : method.getName().equals("node") ? 1 : 0;
              return result;
            });
  }
}
