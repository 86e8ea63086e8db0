package io.logshelf.benchmarks;

import java.nio.file.Path;
import java.util.List;

/** Runs the benchmarks that the arguments name, or all, and prints a Markdown table. */
public final class Benchmarks {
  private static final List<String> ALL =
      List.of(
          "ingest",
          "shapes",
          "upkeep",
          "s3",
          "pruning",
          "scans",
          "trace",
          "statements",
          "commands");

  private Benchmarks() {}

  public static void main(String[] arguments) throws Exception {
    List<String> names = arguments.length == 0 ? ALL : List.of(arguments);
    if (!ALL.containsAll(names)) {
      System.err.println("error: The benchmarks are " + String.join(", ", ALL));
      System.exit(2);
    }
    Bench bench =
        new Bench(
            Double.parseDouble(System.getenv().getOrDefault("BENCHMARK_SCALE", "1")),
            Path.of(System.getenv().getOrDefault("BENCHMARK_DATA", "benchmarks/target/data"))
                .toAbsolutePath());
    System.out.println("| Work | Seconds | Beside | Its seconds | Times as fast | Notes |");
    System.out.println("|---|--:|---|--:|--:|---|");
    for (String name : names) {
      run(name, bench);
    }
  }

  private static void run(String name, Bench bench) throws Exception {
    switch (name) {
      case "pruning" -> new Queries(bench).pruning();
      case "scans" -> new Queries(bench).scans();
      case "trace" -> new Queries(bench).trace();
      case "commands" -> new Queries(bench).commands();
      case "statements" -> {
        new Statements(bench).insert();
        new Statements(bench).repair();
      }
      default -> {
        try (Ingest ingest = new Ingest(bench)) {
          switch (name) {
            case "ingest" -> ingest.reference();
            case "shapes" -> ingest.shapes();
            case "upkeep" -> ingest.upkeep();
            default -> ingest.s3();
          }
        }
      }
    }
  }
}
