package io.logshelf.writer.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hadoop is slow to load, and only SequenceFiles and HDFS may pay for that. */
final class NoHadoopTest {
  @Test
  void parquetAndTextNeedNoHadoopClass(@TempDir Path folder)
      throws IOException, InterruptedException {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !Path.of(entry).getFileName().toString().contains("hadoop"))
            .collect(Collectors.joining(File.pathSeparator));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

    Process process =
        new ProcessBuilder(java, "-cp", classPath, Writing.class.getName(), folder.toString())
            .redirectErrorStream(true)
            .start();

    assertThat(process.inputReader().lines()).containsExactly("100", "100");
    assertThat(process.waitFor()).isZero();
  }

  /** Writes and merges a file of each format, and prints its rows. */
  static final class Writing {
    public static void main(String[] arguments) {
      Path folder = Path.of(arguments[0]);
      try (TestWarehouse warehouse = new TestWarehouse(folder)) {
        for (TableFormat format : List.of(TableFormat.PARQUET, TableFormat.TEXT)) {
          Table table = Tables.of(Tables.ALL).withFormat(format);
          NewFile file =
              Tables.write(warehouse, table, Tables.randomRows(Tables.ALL, 100, new Random(1)))
                  .get(0);
          try (FileMerger merger = new FileMerger(table, folder, 1 << 20)) {
            List<Path> paths = List.of(Tables.path(warehouse, file));
            merger
                .merge(PartitionKey.ROOT, -1, paths, warehouse.catalog().staging(table, 0))
                .forEach(merged -> System.out.println(merged.content().rows()));
          }
        }
      }
    }
  }
}
