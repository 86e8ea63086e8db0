package io.logshelf.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.TestHdfs;
import io.logshelf.catalog.storage.TestS3;
import io.logshelf.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements and commands on a real S3 server and a real HDFS. */
final class RemoteStoresTest {
  private static final String CREATE =
      """
      CREATE TABLE t (n INT, s STRING) PARTITIONED BY (p STRING) STORED AS PARQUET %s;
      INSERT INTO t PARTITION (p='a/b c') VALUES (1, 'x');
      INSERT INTO t PARTITION (p='a/b c') VALUES (2, 'y');
      INSERT INTO t PARTITION (p='d') VALUES (3, 'z');
      """;
  private static final String SUMS = "SELECT p, sum(n) FROM t GROUP BY p ORDER BY p";

  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void createCli() {
    cli = new Cli(folder);
  }

  @ParameterizedTest
  @CsvSource({"s3,", "hdfs,", "file,s3", "s3,file", "hdfs,s3"})
  void keepsATableWhereverItAndItsWarehouseLie(String warehouseStore, String tableStore) {
    cli.withVariable("LOGSHELF_WAREHOUSE", newFolder(warehouseStore).toString());
    sql(CREATE.formatted(tableStore == null ? "" : "LOCATION '" + newFolder(tableStore) + "'"));
    assertThat(sql(SUMS)).containsExactly("a/b c\t3", "d\t3");

    cli.run("compact").lines();
    sql("ALTER TABLE t DROP PARTITION (p='d')");

    assertThat(sql(SUMS)).containsExactly("a/b c\t3");
    assertThat(sql("SELECT count(*) FROM sys.files")).containsExactly("1");
    assertThat(sql("MSCK TABLE t")).isEmpty();
    assertThat(cli.run("catalog", "verify").exitCode()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"s3", "hdfs"})
  void loadsAdoptsAndListsFiles(String store) throws IOException {
    cli.withVariable("LOGSHELF_WAREHOUSE", newFolder(store).toString());
    Path file = Files.writeString(folder.resolve("rows.csv"), "1,x\n2,y\n");
    String columns =
        "(n INT, s STRING) PARTITIONED BY (p STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','";

    sql(
        """
        CREATE TABLE t COLUMNS; CREATE EXTERNAL TABLE e COLUMNS LOCATION 'outside';
        dfs -mkdir inbox t/p=adopted outside/p=listed;
        dfs -put FILE inbox; dfs -put FILE t/p=adopted; dfs -put FILE outside/p=listed;
        LOAD DATA INPATH 'inbox/*.csv' INTO TABLE t PARTITION (p='moved');
        LOAD DATA LOCAL INPATH 'FILE' INTO TABLE t PARTITION (p='copied');
        MSCK REPAIR TABLE t; MSCK REPAIR TABLE e;
        """
            .replace("COLUMNS", columns)
            .replace("FILE", file.toString()));

    assertThat(sql(SUMS)).containsExactly("adopted\t3", "copied\t3", "moved\t3");
    assertThat(sql("SELECT p, s FROM e WHERE n = 2")).containsExactly("listed\ty");
    assertThat(
            cli.run("sql", "-q", "LOAD DATA INPATH 'inbox/*' INTO TABLE t PARTITION (p='x')").err())
        .contains("no file matches");
  }

  @Test
  void scansMoreThanTheCacheHolds() {
    cli.withVariable("LOGSHELF_WAREHOUSE", newFolder("s3").toString());
    sql(CREATE.formatted(""));
    cli.withVariable("LOGSHELF_CACHE_SIZE", "0m");

    assertThat(sql(SUMS)).containsExactly("a/b c\t3", "d\t3");
    assertThat(sql("SELECT a.s, b.p FROM t a JOIN t b ON a.n = b.n + 2"))
        .containsExactly("z\ta/b c");
    assertThat(folder.resolve("cache/logshelf/files/copies")).isEmptyDirectory();
    assertThat(folder.resolve("cache/logshelf/files/in-use")).isEmptyDirectory();
  }

  @Test
  void fetchesOnlyWhatPruningLeavesUnderTheReadersPolicy() {
    cli.withVariable("LOGSHELF_WAREHOUSE", newFolder("s3").toString());
    sql(CREATE.formatted(""));
    TestS3.shared().environmentUnder("reader-policy.json").forEach(cli::withVariable);

    assertThat(sql("SELECT s FROM t WHERE n = 2")).containsExactly("y");
    assertThat(folder.resolve("cache/logshelf/files/copies").toFile().list()).hasSize(1);
    assertThat(cli.run("sql", "-q", "DROP TABLE t").err()).contains("403 AccessDenied");
  }

  @Test
  void takesAPathFromTheRootForOneOnHdfsAndKnowsItsOtherSpellings() {
    Location warehouse = newFolder("hdfs");
    cli.withVariable("LOGSHELF_WAREHOUSE", warehouse.toString());
    sql(CREATE.formatted(""));

    for (String start : List.of("", "hdfs://")) {
      String create = "CREATE TABLE u (n INT) LOCATION '" + start + warehouse.path() + "/t'";
      assertThat(cli.run("sql", "-q", create).err()).contains("overlaps a folder of table");
    }
  }

  private Location newFolder(String store) {
    return switch (store) {
      case "s3" -> {
        TestS3.shared().environment().forEach(cli::withVariable);
        yield TestS3.shared().newFolder();
      }
      case "hdfs" -> {
        TestHdfs.shared().environment().forEach(cli::withVariable);
        yield TestHdfs.shared().newFolder();
      }
      default -> Location.of(folder.resolve("local"));
    };
  }

  private List<String> sql(String script) {
    return cli.run("sql", "-q", script).lines();
  }
}
