package io.logshelf.cli.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.cli.Cli;
import io.logshelf.writer.file.DuckDb;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bounds say nothing about random ids. A compacted file's Bloom filter spares reading its rows. */
final class BloomFilterTest {
  @Test
  void findsOneIdWithoutReadingTheRowsOfOtherFiles(@TempDir Path folder) throws IOException {
    Cli cli = new Cli(folder);
    String insert = "INSERT INTO logs SELECT md5(string(n)), n, n %% 2 FROM range(%d, %d) r(n);";
    sql(
            cli,
            "CREATE TABLE logs (trace_id STRING, n INT) PARTITIONED BY (host STRING) STORED AS PARQUET;"
                + insert.formatted(0, 5000)
                + insert.formatted(5000, 10_000))
        .lines();
    cli.run("compact").lines();
    Path other =
        Path.of(
            sql(cli, "SELECT path FROM sys.files WHERE partition_name = 'host=1'").lines().get(0));
    String pages = "SELECT min(bloom_filter_offset) FROM parquet_metadata('" + other + "')";
    try (RandomAccessFile file = new RandomAccessFile(other.toFile(), "rw")) {
      file.write(new byte[Integer.parseInt(DuckDb.query(pages).get(0))]);
    }

    assertThat(sql(cli, "SELECT n, host FROM logs WHERE trace_id = md5('4242')").lines())
        .containsExactly("4242\t0");
    assertThat(sql(cli, "SELECT n FROM logs WHERE trace_id = md5('4243')").exitCode()).isEqualTo(1);
  }

  private static Cli.Result sql(Cli cli, String statements) {
    return cli.run("sql", "-q", statements);
  }
}
