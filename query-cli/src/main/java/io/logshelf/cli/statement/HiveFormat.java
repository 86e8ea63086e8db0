package io.logshelf.cli.statement;

import io.logshelf.catalog.table.TableFormat.FileFormat;

/** The classes by which Hive knows a file format. */
record HiveFormat(String serde, String inputFormat, String outputFormat) {
  private static final String DELIMITED = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";

  static HiveFormat of(FileFormat format) {
    return switch (format) {
      case TEXTFILE ->
          new HiveFormat(
              DELIMITED,
              "org.apache.hadoop.mapred.TextInputFormat",
              "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat");
      case SEQUENCEFILE ->
          new HiveFormat(
              DELIMITED,
              "org.apache.hadoop.mapred.SequenceFileInputFormat",
              "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat");
      case PARQUET ->
          new HiveFormat(
              "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe",
              "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
              "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat");
    };
  }
}
