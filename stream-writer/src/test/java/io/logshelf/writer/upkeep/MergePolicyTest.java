package io.logshelf.writer.upkeep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.writer.file.DataFiles;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class MergePolicyTest {
  private static final Table TABLE =
      Table.managed(
          TableName.parse("t"),
          List.of(Column.of("ts", Simple.TIMESTAMP)),
          List.of(),
          Instant.EPOCH);

  private long version;

  /** The day on which the clocks go back has 3,000 commits. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 6})
  void aDayKeepsAtMost32FilesAndRewritesARowAtMost4Times(int commitsPerPass) {
    MergePolicy policy = policy(TABLE);
    List<DataFile> files = new ArrayList<>();
    for (int commit = 1; commit <= 3_000; commit++) {
      files.add(file(1_000, 0, 0));
      assertThat(files).hasSizeLessThanOrEqualTo(32);
      if (commit % commitsPerPass == 0) {
        apply(policy.tiers(files), files);
      }
    }
    apply(policy.whole(files), files);

    assertThat(files).singleElement().matches(file -> file.content().rewrites() <= 4);
    assertThat(policy.whole(files)).isEmpty();
  }

  @Test
  void leavesFullAndForeignFilesAlone() {
    List<DataFile> small = List.of(file(10, 2, 0), file(10, 0, 0));
    List<DataFile> files = new ArrayList<>(small);
    files.add(file(DataFiles.targetBytes(TABLE), 1, 0));
    files.add(file(10, DataFiles.FOREIGN, 0));

    assertThat(policy(TABLE).whole(files)).containsExactly(new Merge(small));
  }

  @Test
  void doesNotPutOffExpiryByMergingOldRowsWithNew() {
    List<DataFile> today = List.of(file(10, 0, 0), file(10, 0, 0));
    List<DataFile> files = new ArrayList<>(today);
    files.addAll(List.of(file(10, 0, -3), file(10, 0, -40), file(10, 0, -40)));

    assertThat(policy(TABLE.withProperties(Map.of(UpkeepSettings.RETENTION, "30d"))).whole(files))
        .containsExactly(new Merge(today));
  }

  @ParameterizedTest
  @CsvSource({
    "logshelf.retention, 30, such as 30d",
    "logshelf.retention, 6m, an hour or more",
    "logshelf.compaction, yes, finished-days or off",
    "logshelf.day-grace, soon, a duration such as",
    "logshelf.file-size, 128, 128MB"
  })
  void namesAPropertyThatIsNotValid(String property, String value, String advice) {
    assertThatThrownBy(() -> UpkeepSettings.of(TABLE.withProperties(Map.of(property, value))))
        .hasMessageStartingWith("Table t: %s is '%s'; give", property, value)
        .hasMessageContaining(advice);
  }

  private static MergePolicy policy(Table table) {
    return new MergePolicy(
        table, UpkeepSettings.of(table), new Days(table, Duration.ZERO), Instant.EPOCH);
  }

  private void apply(List<Merge> merges, List<DataFile> files) {
    for (Merge merge : merges) {
      files.removeAll(merge.files());
      files.add(file(merge.sizeBytes(), merge.rewrites(), 0));
    }
  }

  private DataFile file(long sizeBytes, int rewrites, int day) {
    long time = TimeUnit.DAYS.toMicros(day);
    StoredColumn ts = new StoredColumn("ts", Simple.TIMESTAMP, 0, new Bounds.Longs(time, time));
    FileContent content = new FileContent(sizeBytes, 1, 0, -1, rewrites, List.of(ts));
    return new DataFile(PartitionKey.ROOT, "f" + ++version, content, version, Instant.EPOCH, null);
  }
}
