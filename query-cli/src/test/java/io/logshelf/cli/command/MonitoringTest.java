package io.logshelf.cli.command;

import static io.logshelf.cli.command.LogshelfProcess.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.logshelf.writer.broker.TestKafka;
import io.logshelf.writer.stream.SampleEvents;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files in {@code deploy}, against a real Prometheus. */
final class MonitoringTest {
  private static final Path DEPLOY = Path.of("..", "deploy").toAbsolutePath();
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;

  @BeforeAll
  static void requirePrometheus() {
    boolean installed = isOnPath("prometheus") && isOnPath("promtool");
    if (!installed && System.getenv("LOGSHELF_TEST_REQUIRE_SERVERS") == null) {
      String notice =
          "NOT RUN: the dashboard and alert tests need prometheus and promtool on the PATH";
      System.err.println(notice);
      assumeTrue(false, notice);
    }
  }

  @Test
  void theAlertRulesPassTheirTests() throws Exception {
    String tests = DEPLOY.resolve("prometheus/alerts-test.yml").toString();
    assertPromtoolPasses(InputStream.nullInputStream(), "test", "rules", tests);
  }

  @Test
  void everyPanelAndAlertHasDataFromARunningWriter() throws Exception {
    TestKafka kafka = TestKafka.shared();
    String topic = kafka.newTopic(1);
    SampleEvents samples = new SampleEvents(1);
    List<String> queries = new ArrayList<>(panelQueries());
    queries.addAll(metricsOfAlerts());
    assertThat(queries).hasSizeGreaterThan(30);

    try (LogshelfProcess writer =
        new LogshelfProcess(
            folder,
            "run",
            "--bootstrap-servers=" + kafka.address(),
            "--topic=" + topic,
            "--commit-interval=200ms",
            "--metrics-address=127.0.0.1:0")) {
      String address = freeAddress();
      String target = writer.awaitOutput("http://(\\S+)/metrics");
      Process prometheus = startPrometheus(address, target);
      try {
        await()
            .ignoreExceptionsInstanceOf(IOException.class)
            .untilAsserted(
                () -> {
                  kafka.send(topic, List.of(samples.next(Instant.now())));
                  for (String query : List.copyOf(queries)) {
                    if (hasData(address, query)) {
                      queries.remove(query);
                    }
                  }
                  assertThat(queries).as("queries without data").isEmpty();
                });
        try (InputStream scraped =
            URI.create("http://" + target + "/metrics").toURL().openStream()) {
          assertPromtoolPasses(scraped, "check", "metrics");
        }
      } finally {
        prometheus.destroyForcibly().waitFor();
      }
    }
  }

  private static void assertPromtoolPasses(InputStream input, String... arguments)
      throws Exception {
    List<String> command = Stream.concat(Stream.of("promtool"), Stream.of(arguments)).toList();
    Process promtool = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (OutputStream toPromtool = promtool.getOutputStream()) {
      input.transferTo(toPromtool);
    }
    String output = new String(promtool.getInputStream().readAllBytes(), UTF_8);
    assertThat(promtool.waitFor()).as(output).isZero();
  }

  private static List<String> panelQueries() throws IOException {
    JsonNode dashboard = JSON.readTree(DEPLOY.resolve("grafana/dashboards/logshelf.json").toFile());
    return dashboard.findValuesAsText("expr").stream()
        .map(query -> query.replace("$job", "logshelf").replace("$table", "logs"))
        .map(query -> query.replaceAll("\\$__\\w+", "5m"))
        .toList();
  }

  private static List<String> metricsOfAlerts() throws IOException {
    String rules = Files.readString(DEPLOY.resolve("prometheus/alerts.yml"));
    return Pattern.compile("logshelf_\\w+")
        .matcher(rules)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  /** With the shipped configuration, but for its target and its pace. */
  private Process startPrometheus(String address, String target) throws IOException {
    String shipped = Files.readString(DEPLOY.resolve("prometheus/prometheus.yml"));
    Path config = folder.resolve("prometheus.yml");
    Files.writeString(config, shipped.replace("writer:9464", target).replace("15s", "1s"));
    Files.copy(DEPLOY.resolve("prometheus/alerts.yml"), folder.resolve("alerts.yml"));
    return new ProcessBuilder(
            "prometheus",
            "--config.file=" + config,
            "--storage.tsdb.path=" + folder.resolve("data"),
            "--web.listen-address=" + address)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("prometheus.log").toFile())
        .start();
  }

  private static boolean hasData(String address, String query) throws IOException {
    URI uri =
        URI.create("http://" + address + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8));
    try (InputStream answer = uri.toURL().openStream()) {
      return JSON.readTree(answer).findValues("value").stream()
          .anyMatch(sample -> !sample.get(1).asText().equals("NaN"));
    }
  }

  private static String freeAddress() throws IOException {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "127.0.0.1:" + probe.getLocalPort();
    }
  }

  private static boolean isOnPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
  }
}
