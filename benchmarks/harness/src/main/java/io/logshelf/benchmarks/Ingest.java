package io.logshelf.benchmarks;

import io.logshelf.catalog.text.Quantities;
import io.logshelf.writer.broker.EmbeddedBroker;
import io.logshelf.writer.broker.KafkaCluster;
import io.logshelf.writer.broker.Topics;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Times how long each program takes to store a topic that is already full. */
final class Ingest implements AutoCloseable {
  private static final long REFERENCE_EVENTS = 10_000_000;

  private final Bench bench;
  private final EmbeddedBroker broker;

  Ingest(Bench bench) throws IOException {
    this.bench = bench;
    this.broker = EmbeddedBroker.start(bench.empty("kafka"), Bench.freePort());
  }

  void reference() throws Exception {
    Workload workload = Workload.reference(bench.scaled(REFERENCE_EVENTS));
    String topic = fill(workload);
    Run ours = besideSpark("Ingest, flat events", workload, topic);
    Path folder = bench.empty("flink");
    Run flink = Run.of(Programs.flink(broker.address(), topic, folder.toString()));
    check(workload, folder + "/logs/**/part-*");
    bench.report("The same", ours.seconds(), "Flink", flink.seconds(), "");
  }

  void shapes() throws Exception {
    long events = bench.scaled(REFERENCE_EVENTS / 2);
    for (Map.Entry<String, Workload> shape :
        List.of(
            Map.entry("nested Filebeat events", new Workload(Shape.FILEBEAT, events, 100, 3, true)),
            Map.entry("100 fields", new Workload(Shape.WIDE, events / 5, 100, 3, true)),
            Map.entry("syslog", new Workload(Shape.SYSLOG, events, 100, 3, true)),
            Map.entry("an unkeyed topic", new Workload(Shape.FLAT, events, 100, 3, false)),
            Map.entry("2,000 hosts", new Workload(Shape.FLAT, events, 2000, 3, true)))) {
      besideSpark("Ingest, " + shape.getKey(), shape.getValue(), fill(shape.getValue()));
    }
  }

  /** Commits every second, so that compaction has as much to do as in an hour's run. */
  void upkeep() throws Exception {
    Workload workload = Workload.reference(bench.scaled(REFERENCE_EVENTS));
    String topic = fill(workload);
    Run on = storeLocally(workload, topic, "--commit-interval=1s");
    String merged = Run.of(Programs.sql(warehouse(), "SELECT count(*) FROM sys.files")).output();
    Run off = storeLocally(workload, topic, "--commit-interval=1s", "--no-upkeep");
    String all = Run.of(Programs.sql(warehouse(), "SELECT count(*) FROM sys.files")).output();
    String note = merged + " files in the end, not " + all;
    bench.report("Ingest with upkeep", on.seconds(), "upkeep off", off.seconds(), note);
  }

  void s3() throws Exception {
    Workload workload = Workload.reference(bench.scaled(REFERENCE_EVENTS));
    String topic = fill(workload);
    Path store = bench.empty("minio");
    Files.createDirectories(store.resolve("bucket"));
    int port = Bench.freePort();
    String secret = UUID.randomUUID().toString();
    ProcessBuilder minio =
        new ProcessBuilder(
            "minio", "server", "--quiet", "--address", "127.0.0.1:" + port, "" + store);
    minio
        .environment()
        .putAll(Map.of("MINIO_ROOT_USER", "benchmark", "MINIO_ROOT_PASSWORD", secret));
    minio.environment().putAll(Map.of("MINIO_BROWSER", "off", "MINIO_UPDATE", "off"));
    Map<String, String> access =
        Map.of(
            "AWS_ENDPOINT_URL", "http://127.0.0.1:" + port,
            "AWS_ACCESS_KEY_ID", "benchmark",
            "AWS_SECRET_ACCESS_KEY", secret,
            "AWS_REGION", "us-east-1",
            "AWS_EC2_METADATA_DISABLED", "true");
    Process server =
        minio.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    try {
      Run local = storeLocally(workload, topic);
      new Socket(InetAddress.getLoopbackAddress(), port).close();
      ProcessBuilder writer = writer("s3://bucket/warehouse", topic);
      ProcessBuilder reader = Programs.sql("s3://bucket/warehouse", checkQuery(workload));
      List.of(writer, reader).forEach(command -> command.environment().putAll(access));
      Run remote = Run.of(writer);
      Run.of(reader).printing(checkAnswer(workload));
      bench.report("Ingest to MinIO", remote.seconds(), "local disk", local.seconds(), "");
    } finally {
      server.destroy();
    }
  }

  private Run besideSpark(String work, Workload workload, String topic) throws Exception {
    Path folder = bench.empty("spark");
    String query = workload.shape().sparkQuery();
    Run spark = Run.of(Programs.spark("ingest", broker.address(), topic, folder.toString(), query));
    check(workload, folder + "/logs/**/*.parquet");
    Run ours = storeLocally(workload, topic);
    String note =
        String.format(
            Locale.ROOT,
            "%s events; %d MiB at most (Spark: %d); %.1f bytes an event (%.1f)",
            Quantities.count(workload.events()),
            ours.peakMebibytes(),
            spark.peakMebibytes(),
            (double) parquetBytes(warehouse()) / workload.events(),
            (double) parquetBytes(folder) / workload.events());
    bench.report(work, ours.seconds(), "Spark", spark.seconds(), note);
    return ours;
  }

  private String fill(Workload workload) {
    String topic = "events-" + UUID.randomUUID();
    KafkaCluster cluster = new KafkaCluster(broker.address(), Map.of());
    try (Topics topics = new Topics(cluster)) {
      topics.createIfMissing(topic, 4);
    }
    workload.send(cluster, topic);
    return topic;
  }

  private Path warehouse() {
    return bench.data().resolve("ingested");
  }

  private Run storeLocally(Workload workload, String topic, String... options) throws Exception {
    ProcessBuilder writer = writer(bench.empty("ingested"), topic);
    writer.command().addAll(List.of(options));
    Run run = Run.of(writer);
    check(workload, warehouse() + "/logs/**/*.parquet");
    return run;
  }

  private ProcessBuilder writer(Object warehouse, String topic) throws IOException {
    return Programs.logshelf(
        warehouse,
        "run",
        "--until-caught-up",
        "--bootstrap-servers=" + broker.address(),
        "--topic=" + topic,
        "--metrics-address=127.0.0.1:" + Bench.freePort());
  }

  /** Reads the folders as an outside engine does. */
  private static void check(Workload workload, String files) throws Exception {
    Run.of(Programs.duckDb(files, checkQuery(workload))).printing(checkAnswer(workload));
  }

  private static String checkQuery(Workload workload) {
    return "SELECT count(*), count(DISTINCT " + workload.shape().numberColumn() + ") FROM logs";
  }

  private static String checkAnswer(Workload workload) {
    return workload.events() + "\t" + workload.events();
  }

  static long parquetBytes(Path warehouse) throws IOException {
    try (Stream<Path> files = Files.walk(warehouse.resolve("logs"))) {
      return files
          .filter(file -> file.toString().endsWith(".parquet"))
          .mapToLong(file -> file.toFile().length())
          .sum();
    }
  }

  @Override
  public void close() {
    broker.close();
  }
}
