package io.logshelf.writer.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.table.Buckets;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

final class BucketHashTest {
  @ParameterizedTest
  @FieldSource("io.logshelf.writer.file.Tables#ALL")
  void hashesAsHiveDoes(ColumnType type) {
    Random random = new Random(1);
    for (int i = 0; i < 300; i++) {
      Object value = Tables.random(type, random);
      for (int version = 1; version <= 2; version++) {
        assertThat(BucketHash.hash(version, type, value))
            .as("version %d of %s", version, value)
            .isEqualTo(Hive.hash(version, type, value));
      }
    }
  }

  @Test
  void combinesColumnsAsHiveDoes() {
    Table table =
        Tables.of(Simple.STRING, Simple.INT, Simple.BIGINT)
            .withBuckets(new Buckets(List.of("c2", "c0", "c1"), 32, List.of(), 2));
    List<Object> key = Tables.values(-5L, "ü日", null);

    int hash = Hive.hash(2, Tables.struct(Simple.BIGINT, Simple.STRING, Simple.INT), key);

    assertThat(BucketHash.bucket(table, key)).isEqualTo((hash & Integer.MAX_VALUE) % 32);
  }
}
