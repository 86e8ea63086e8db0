package io.logshelf.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * One whole process, from its start to its exit.
 *
 * @param peakMebibytes resident; sampled, so 0 for a very short one
 */
record Run(double seconds, long peakMebibytes, String output, String messages) {
  private static final long SAMPLE_MILLIS = 100;

  static Run of(ProcessBuilder command) throws IOException, InterruptedException {
    Path out = Files.createTempFile("benchmark", ".out");
    Path err = Files.createTempFile("benchmark", ".err");
    try {
      long startedAt = System.nanoTime();
      Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      process.getOutputStream().close();
      long peak = 0;
      while (!process.waitFor(SAMPLE_MILLIS, TimeUnit.MILLISECONDS)) {
        peak = Math.max(peak, peakMebibytes(process));
      }
      double seconds = (System.nanoTime() - startedAt) / 1e9;
      if (process.exitValue() != 0) {
        throw new IllegalStateException(command.command() + " failed:\n" + Files.readString(err));
      }
      return new Run(seconds, peak, Files.readString(out).strip(), Files.readString(err).strip());
    } finally {
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** Each command's median run. They take turns, after one turn that warms the caches. */
  static List<Run> medians(int turns, ProcessBuilder... commands)
      throws IOException, InterruptedException {
    List<List<Run>> runs = new ArrayList<>();
    for (ProcessBuilder command : commands) {
      of(command);
      runs.add(new ArrayList<>());
    }
    for (int turn = 0; turn < turns; turn++) {
      for (int i = 0; i < commands.length; i++) {
        runs.get(i).add(of(commands[i]));
      }
    }
    return runs.stream().map(Run::median).toList();
  }

  static Run median(List<Run> runs) {
    return runs.stream()
        .sorted(Comparator.comparingDouble(Run::seconds))
        .toList()
        .get(runs.size() / 2);
  }

  /** Throws unless it printed that. */
  Run printing(String expected) {
    if (!output.equals(expected) || expected.isEmpty()) {
      throw new IllegalStateException("Wrong answer: '" + output + "', not '" + expected + "'");
    }
    return this;
  }

  private static long peakMebibytes(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }
}
