package io.logshelf.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command lines of logshelf and its peers, for the repository's root as working folder. */
final class Programs {
  /** Spark reaches into these. */
  private static final String OPENED_PACKAGES =
      "java.io java.lang java.lang.invoke java.lang.reflect java.net java.nio java.util"
          + " java.util.concurrent java.util.concurrent.atomic jdk.internal.ref sun.nio.ch"
          + " sun.nio.cs sun.security.action sun.util.calendar";

  private Programs() {}

  /** The packaged launcher, as users have it. */
  static ProcessBuilder logshelf(Object warehouse, String... arguments) {
    List<String> command = new ArrayList<>(List.of("deploy/target/logshelf/logshelf/bin/logshelf"));
    command.addAll(List.of(arguments));
    command.addAll(List.of("--warehouse", warehouse.toString()));
    return new ProcessBuilder(command);
  }

  static ProcessBuilder sql(Object warehouse, String statements) {
    return logshelf(warehouse, "sql", "--format", "tsv", "-q", statements);
  }

  /** A query over {@code logs}, which stands for the files that match the pattern. */
  static ProcessBuilder duckDb(String files, String query) {
    return duckDb(
        query.replace("FROM logs", "FROM read_parquet('" + files + "', hive_partitioning = true)"));
  }

  static ProcessBuilder duckDb(String query) {
    return new ProcessBuilder("duckdb", "-list", "-noheader", "-separator", "\t", "-c", query);
  }

  /** The same command, with its output going through a pipe to one that counts its lines. */
  static ProcessBuilder countingLines(ProcessBuilder program) {
    program.command().addAll(0, List.of("bash", "-o", "pipefail", "-c", "\"$@\" | wc -l", "bash"));
    return program;
  }

  static ProcessBuilder spark(String... arguments) throws IOException {
    return peer("spark", "SparkJobs", arguments);
  }

  static ProcessBuilder flink(String... arguments) throws IOException {
    return peer("flink", "FlinkIngest", arguments);
  }

  /** A fixed heap with the parallel collector is the fastest that we know for both. */
  private static ProcessBuilder peer(String module, String main, String... arguments)
      throws IOException {
    Path target = Path.of("benchmarks", module, "target").toAbsolutePath();
    List<String> command =
        new ArrayList<>(List.of("java", "-XX:+UseParallelGC", "-Xms4g", "-Xmx4g", "-Xmn2g"));
    for (String opened : List.of(OPENED_PACKAGES.split(" "))) {
      command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED");
    }
    command.add("-Duser.timezone=UTC");
    command.add("io.logshelf.benchmarks." + main);
    command.addAll(List.of(arguments));
    ProcessBuilder peer = new ProcessBuilder(command).directory(target.toFile());
    peer.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    peer.environment().put("CLASSPATH", "classes:" + Files.readString(target.resolve("classpath")));
    return peer;
  }
}
