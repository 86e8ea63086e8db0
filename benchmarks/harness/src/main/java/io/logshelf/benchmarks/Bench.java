package io.logshelf.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;

/** What all benchmarks share: their size, their folder, and the table of results. */
record Bench(double scale, Path data) {
  /** Fills a folder. */
  interface Maker {
    void make(Path folder) throws Exception;
  }

  long scaled(long amount) {
    return Math.max(1, Math.round(amount * scale));
  }

  /** An input that takes long to make, and is kept for later runs at this scale. */
  Path kept(String name, Maker maker) throws Exception {
    Path done = data.resolve(name + "-" + scale + ".done");
    if (Files.notExists(done)) {
      System.err.println("Making " + name);
      maker.make(empty(name + "-" + scale));
      Files.createFile(done);
    }
    return data.resolve(name + "-" + scale);
  }

  /** A folder's path, after deleting what an earlier run left there. */
  Path empty(String name) throws IOException {
    Path folder = Files.createDirectories(data).resolve(name);
    if (Files.exists(folder)) {
      try (Stream<Path> all = Files.walk(folder)) {
        for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
    return folder;
  }

  /** Prints a row. The ratio is how many times as fast as the other logshelf was. */
  void report(String work, double seconds, String other, double otherSeconds, String note) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f | %s | %.2f | %.2f | %s |%n",
        work,
        seconds,
        other,
        otherSeconds,
        otherSeconds / seconds,
        note);
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
