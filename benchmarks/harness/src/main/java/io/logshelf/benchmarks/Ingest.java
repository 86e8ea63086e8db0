package io.logshelf.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.text.Quantities;
import io.logshelf.writer.broker.EmbeddedBroker;
import io.logshelf.writer.broker.KafkaCluster;
import io.logshelf.writer.broker.Topics;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;

/** Times how long each program takes to store a topic that is already full. */
final class Ingest implements AutoCloseable {
  private static final long REFERENCE_EVENTS = 10_000_000;
  private static final int S3_TURNS = 5;

  private final Bench bench;
  private final EmbeddedBroker broker;
  private final KafkaCluster cluster;

  Ingest(Bench bench) throws IOException {
    this.bench = bench;
    this.broker = EmbeddedBroker.start(bench.empty("kafka"), Bench.freePort());
    this.cluster = new KafkaCluster(broker.address(), Map.of());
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

  void upkeep() throws Exception {
    Workload workload = new Workload(Shape.FLAT, bench.scaled(2 * REFERENCE_EVENTS), 100, 1, true);
    ProcessBuilder files = Programs.sql(warehouse(), "SELECT count(*) FROM sys.files");
    double on = secondsOnceRunning(workload);
    String merged = Run.of(files).output();
    double off = secondsOnceRunning(workload, "--no-upkeep");
    String note = merged + " files in the end, not " + Run.of(files).output();
    bench.report("Ingest with upkeep", on, "upkeep off", off, note);
  }

  /**
   * Upkeep holds back for a writer that starts far behind. So this one starts on an empty topic,
   * and is timed from the moment that one transaction shows it all the events, which are today's.
   */
  private double secondsOnceRunning(Workload workload, String... options) throws Exception {
    String topic = newTopic();
    String address = "127.0.0.1:" + Bench.freePort();
    ProcessBuilder command = writer(bench.empty("ingested"), topic, address);
    command.command().add("--commit-interval=1s");
    command.command().addAll(List.of(options));
    Map<String, Object> settings = new HashMap<>(Workload.BATCHING);
    settings.putAll(Map.of("transactional.id", topic, "transaction.timeout.ms", 600_000));
    Process writer = command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    double seconds;
    try (Producer<byte[], byte[]> producer = cluster.producer(settings)) {
      producer.initTransactions();
      producer.beginTransaction();
      workload.send(producer, topic, Instant.now());
      producer.commitTransaction();
      long startedAt = System.nanoTime();
      while (eventsStored(address) < workload.events()) {
        Thread.sleep(250);
      }
      seconds = (System.nanoTime() - startedAt) / 1e9;
    } finally {
      writer.destroy();
      writer.waitFor();
    }
    check(workload, warehouse() + "/logs/**/*.parquet");
    return seconds;
  }

  private static double eventsStored(String address) throws IOException {
    try (InputStream metrics = URI.create("http://" + address + "/metrics").toURL().openStream()) {
      return new String(metrics.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> line.startsWith("logshelf_events_stored_total"))
          .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
          .sum();
    }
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
      List<Run> local = new ArrayList<>();
      List<Run> remote = new ArrayList<>();
      for (int turn = 0; turn < S3_TURNS; turn++) {
        local.add(storeLocally(workload, topic));
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        remote.add(storeOnS3(workload, topic, "s3://bucket/turn-" + turn, access));
      }
      String note = "turns of " + secondsOf(remote) + " and " + secondsOf(local);
      double seconds = Run.median(remote).seconds();
      bench.report("Ingest to MinIO", seconds, "local disk", Run.median(local).seconds(), note);
    } finally {
      server.destroy();
    }
  }

  private Run storeOnS3(Workload workload, String topic, String place, Map<String, String> access)
      throws Exception {
    ProcessBuilder writer = catchingUp(place, topic);
    ProcessBuilder reader = Programs.sql(place, checkQuery(workload));
    List.of(writer, reader).forEach(command -> command.environment().putAll(access));
    Run run = Run.of(writer);
    Run.of(reader).printing(checkAnswer(workload));
    return run;
  }

  private static List<String> secondsOf(List<Run> runs) {
    return runs.stream().map(run -> String.format(Locale.ROOT, "%.1f", run.seconds())).toList();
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
    String topic = newTopic();
    workload.send(cluster, topic);
    return topic;
  }

  private String newTopic() {
    String topic = "events-" + UUID.randomUUID();
    try (Topics topics = new Topics(cluster)) {
      topics.createIfMissing(topic, 4);
    }
    return topic;
  }

  private Path warehouse() {
    return bench.data().resolve("ingested");
  }

  private Run storeLocally(Workload workload, String topic) throws Exception {
    Run run = Run.of(catchingUp(bench.empty("ingested"), topic));
    check(workload, warehouse() + "/logs/**/*.parquet");
    return run;
  }

  private ProcessBuilder catchingUp(Object warehouse, String topic) throws IOException {
    ProcessBuilder command = writer(warehouse, topic, "127.0.0.1:" + Bench.freePort());
    command.command().add("--until-caught-up");
    return command;
  }

  private ProcessBuilder writer(Object warehouse, String topic, String metricsAddress) {
    return Programs.logshelf(
        warehouse,
        "run",
        "--bootstrap-servers=" + broker.address(),
        "--topic=" + topic,
        "--metrics-address=" + metricsAddress);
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
