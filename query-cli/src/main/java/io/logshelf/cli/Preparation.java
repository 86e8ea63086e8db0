package io.logshelf.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.logshelf.cli.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * What the launcher runs once for an installation. It unpacks this platform's native libraries,
 * which their jars would do on every start, and then rehearses the commands, so that the JVM can
 * archive their classes.
 */
public final class Preparation {
  private static final long LONGEST_DEMO_MILLIS = 20_000;
  private static final String STATEMENTS =
      """
      CREATE TABLE logs (ts TIMESTAMP, level STRING, message STRING, n BIGINT, x DOUBLE)
        PARTITIONED BY (year STRING, month STRING, day STRING, host STRING) STORED AS PARQUET;
      INSERT INTO logs PARTITION (year='2026', month='01', day='02', host='a')
        VALUES ('2026-01-02 03:04:05', 'INFO', 'ready', 1, 0.5);
      SHOW TABLES; SHOW PARTITIONS logs; DESCRIBE logs;
      SELECT count(*) FROM logs;
      SELECT * FROM logs WHERE year = '2026' AND month = 1 AND host IN ('a', 'b') AND n > 0 LIMIT 1;
      SELECT host, count(*), sum(n), avg(x), max(ts) FROM logs
        WHERE ts >= '2026-01-01' AND message LIKE '%a%' GROUP BY host ORDER BY 2 DESC;
      """;

  private Preparation() {}

  /**
   * Takes the jar with DuckDB's libraries, which is not on the class path, and a folder to fill.
   */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path target = Path.of(arguments[1]);
    boolean mac = System.getProperty("os.name").startsWith("Mac");
    boolean arm = System.getProperty("os.arch").equals("aarch64");
    String duckDb = mac ? "osx_universal" : arm ? "linux_arm64" : "linux_amd64";
    String rocksDb =
        mac
            ? (arm ? "osx-arm64.jnilib" : "osx-x86_64.jnilib")
            : (arm ? "linux-aarch64.so" : "linux64.so");
    try (URLClassLoader jars =
        new URLClassLoader(new URL[] {Path.of(arguments[0]).toUri().toURL()})) {
      unpack(jars, "libduckdb_java.so_" + duckDb, target, "duckdb_java");
      unpack(jars, "librocksdbjni-" + rocksDb, target, "rocksdbjni");
    }
    Files.createFile(target.resolve("unpacked"));
    // The rehearsal's servers are its own. The launcher clears the variables that name a proxy.
    System.clearProperty("http.proxyHost");
    System.clearProperty("https.proxyHost");
    try {
      rehearse(target.resolve("rehearsal"));
      S3Rehearsal.run(target.resolve("rehearsal/s3"));
    } finally {
      // The demo may still be running.
      System.exit(0);
    }
  }

  private static void unpack(ClassLoader jars, String resource, Path folder, String library)
      throws IOException {
    try (InputStream in = jars.getResourceAsStream(resource)) {
      Files.copy(requireNonNull(in, resource), folder.resolve(System.mapLibraryName(library)));
    }
  }

  private static void rehearse(Path folder) throws InterruptedException {
    Terminal real = Terminal.system();
    Terminal silent =
        new Terminal(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            new PrintStream(OutputStream.nullOutputStream(), false, UTF_8),
            real.screen(),
            Map.of(
                "XDG_CACHE_HOME", folder.resolve("cache").toString(),
                "LOGSHELF_WAREHOUSE", folder.resolve("warehouse").toString()),
            real.clock());
    Main.run(silent, "sql", "--format", "table", "-q", STATEMENTS);
    Main.run(silent, "sql", "--format", "tsv", "-q", "SELECT * FROM logs");
    Main.run(silent, "sql", "--format", "jsonl", "-q", "SELECT * FROM logs");
    Main.run(silent, "search", "ready", "--since", "2026-01-01", "--level", "info");
    Main.run(silent, "sql", "-q", "SELECT sum(n) FROM logs WHERE day = 2 AND host = 'a'");
    Main.run(silent, "catalog", "partitions");
    Main.run(silent, "run", "--help");
    Main.run(silent, "--version");
    // The writer's classes are worth only so long a wait.
    Thread demo =
        new Thread(
            () -> Main.run(silent, "demo", "--warehouse", folder.resolve("demo").toString()));
    demo.start();
    demo.join(LONGEST_DEMO_MILLIS);
  }
}
