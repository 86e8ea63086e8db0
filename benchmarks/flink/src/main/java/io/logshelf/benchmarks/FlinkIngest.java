package io.logshelf.benchmarks;

import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;

/** {@code BROKER TOPIC FOLDER}: stores a topic of flat events with Flink's file system sink. */
public final class FlinkIngest {
  private static final String FIELDS =
      "seq BIGINT, level STRING, service STRING, verb STRING, url STRING, status INT,"
          + " took_ms DOUBLE, peer STRING, trace_id STRING, message STRING";

  private FlinkIngest() {}

  public static void main(String[] arguments) throws Exception {
    String folder = "file://" + arguments[2];
    TableEnvironment flink =
        TableEnvironment.create(
            Configuration.fromMap(
                Map.of(
                    "parallelism.default", "" + Runtime.getRuntime().availableProcessors(),
                    "pipeline.object-reuse", "true",
                    "execution.checkpointing.interval", "10s",
                    "execution.checkpointing.dir", folder + "/checkpoints",
                    "table.local-time-zone", "UTC",
                    "rest.bind-address", "127.0.0.1",
                    "jobmanager.bind-host", "127.0.0.1",
                    "taskmanager.bind-host", "127.0.0.1")));
    flink.executeSql(
        """
        CREATE TABLE events (`timestamp` TIMESTAMP_LTZ(3), %s, host STRING) WITH (
          'connector' = 'kafka', 'properties.bootstrap.servers' = '%s', 'topic' = '%s',
          'scan.startup.mode' = 'earliest-offset', 'scan.bounded.mode' = 'latest-offset',
          'properties.max.poll.records' = '5000', 'properties.receive.buffer.bytes' = '1048576',
          'properties.max.partition.fetch.bytes' = '4194304',
          'format' = 'json', 'json.timestamp-format.standard' = 'ISO-8601')
        """
            .formatted(FIELDS, arguments[0], arguments[1]));
    flink.executeSql(
        """
        CREATE TABLE logs (ts TIMESTAMP_LTZ(3), %s, host STRING, y BIGINT, m BIGINT, d BIGINT)
        PARTITIONED BY (y, m, d, host) WITH (
          'connector' = 'filesystem', 'path' = '%s/logs', 'format' = 'parquet',
          'parquet.compression' = 'ZSTD', 'parquet.write.int64.timestamp' = 'true',
          'parquet.utc-timezone' = 'true')
        """
            .formatted(FIELDS, folder));
    flink
        .executeSql(
            "INSERT INTO logs SELECT *, YEAR(`timestamp`), MONTH(`timestamp`), DAYOFMONTH(`timestamp`) FROM events")
        .await();
  }
}
