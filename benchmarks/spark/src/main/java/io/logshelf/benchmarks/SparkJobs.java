package io.logshelf.benchmarks;

import java.util.List;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;

/**
 * {@code ingest BROKER TOPIC FOLDER QUERY} stores a topic, through a query over the view {@code
 * records}. {@code sql STATEMENT...} runs statements and prints their rows.
 */
public final class SparkJobs {
  private SparkJobs() {}

  /** Spares Spark a chmod process for each file, which it starts for want of Hadoop's library. */
  public static final class Disk extends LocalFileSystem {
    public Disk() {
      super(
          new RawLocalFileSystem() {
            @Override
            public void setPermission(Path file, FsPermission ignored) {}
          });
    }
  }

  public static void main(String[] arguments) throws Exception {
    int cores = Runtime.getRuntime().availableProcessors();
    SparkSession.Builder settings = SparkSession.builder().master("local[" + cores + "]");
    for (String setting :
        List.of(
            "ui.enabled=false",
            "driver.host=127.0.0.1",
            "driver.bindAddress=127.0.0.1",
            "hadoop.fs.file.impl=" + Disk.class.getName(),
            "sql.session.timeZone=UTC",
            "sql.shuffle.partitions=" + cores,
            "sql.parquet.compression.codec=zstd",
            "sql.parquet.outputTimestampType=TIMESTAMP_MICROS")) {
      String[] pair = setting.split("=", 2);
      settings.config("spark." + pair[0], pair[1]);
    }
    try (SparkSession spark = settings.getOrCreate()) {
      if (arguments[0].equals("ingest")) {
        ingest(spark, arguments[1], arguments[2], arguments[3], arguments[4]);
        return;
      }
      for (String statement : List.of(arguments).subList(1, arguments.length)) {
        for (Row row : spark.sql(statement).collectAsList()) {
          System.out.println(row.mkString("\t"));
        }
      }
    }
  }

  private static void ingest(
      SparkSession spark, String broker, String topic, String folder, String query)
      throws Exception {
    spark
        .readStream()
        .format("kafka")
        .option("subscribe", topic)
        .option("startingOffsets", "earliest")
        .option("maxOffsetsPerTrigger", 1_500_000)
        .option("kafka.bootstrap.servers", broker)
        .option("kafka.max.poll.records", 5000)
        .option("kafka.max.partition.fetch.bytes", 4 << 20)
        .option("kafka.receive.buffer.bytes", 1 << 20)
        .load()
        .selectExpr("string(value) AS line")
        .createTempView("records");
    spark
        .sql("SELECT *, year(ts) AS year, month(ts) AS month, day(ts) AS day FROM (" + query + ")")
        .writeStream()
        .trigger(Trigger.AvailableNow())
        .option("checkpointLocation", folder + "/checkpoints")
        .partitionBy("year", "month", "day", "host")
        .format("parquet")
        .start(folder + "/logs")
        .awaitTermination();
  }
}
