package io.logshelf.writer.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.TestClock;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.table.TableName;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class HealthTest {
  private static final Source SOURCE = new Source("id", "logs", 0);
  private static final Duration INTERVAL = Duration.ofSeconds(30);

  private record Reading(long bytes, long openFiles, Duration interval, Set<Source> assigned)
      implements Buffers {}

  private final TestClock clock = new TestClock();
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final WriterMetrics metrics =
      new WriterMetrics(registry, TableName.parse("logs"), INTERVAL, clock);
  private final Health health = metrics.health();
  private final MetricsServer server = MetricsServer.start("127.0.0.1:0", registry, health);

  @BeforeEach
  void startReading() {
    health.kafkaAnswers();
    health.reading(new Reading(0, 0, INTERVAL, Set.of(SOURCE)));
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  @Test
  void anIdleWriterIsLiveAndReady() throws IOException {
    observe(10, 10);
    afterMinutes(600, 10, 10);

    assertThat(get("/health/live")).isEqualTo("200 ok\n");
    assertThat(get("/health/ready")).isEqualTo("200 ok\n");
  }

  @Test
  void aWriterThatStoresNothingOfWhatWaitsIsStalled() throws IOException {
    observe(10, 10);
    afterMinutes(600, 20, 10);
    assertThat(get("/health/live")).startsWith("200");

    afterMinutes(4, 20, 10);

    assertThat(get("/health/live")).startsWith("503 stalled: logs-0 has records waiting");
    assertThat(get("/health/ready")).startsWith("503 stalled");
  }

  @Test
  void aStoreThatKeepsRequestsWaitingCountsAsDown() throws IOException {
    health.watchStore(() -> Optional.of("s3://bucket has not answered"));

    assertThat(get("/health/ready")).isEqualTo("503 s3://bucket has not answered\n");
    assertThat(registry.get("logshelf.warehouse.up").gauge().value()).isZero();
  }

  @Test
  void aWriterThatWorksOffABacklogIsLive() throws IOException {
    observe(1000, 0);
    afterMinutes(60, 1000, 100);

    assertThat(get("/health/live")).startsWith("200");
  }

  @Test
  void aWriterWhoseMainLoopHangsIsStalled() throws IOException {
    clock.advance(Duration.ofMinutes(4));

    assertThat(get("/health/live")).startsWith("503 stalled");
  }

  @Test
  void aWriterWithoutKafkaIsLiveButNotReady() throws IOException {
    observe(20, 10);
    health.kafkaFails("no answer");
    afterMinutes(60, 20, 10);

    assertThat(get("/health/live")).startsWith("200");
    assertThat(get("/health/ready")).isEqualTo("503 no answer\n");
  }

  @Test
  void measuresLagFromWhenTheOldestUnstoredRecordWasSeen() throws IOException {
    observe(10, 0);
    afterMinutes(1, 20, 0);
    afterMinutes(2, 30, 10);
    System.gc();

    String labels = "{partition=\"0\",table=\"logs\",topic=\"logs\"} ";
    assertThat(get("/metrics"))
        .contains(
            "logshelf_lag_records" + labels + "20.0",
            "logshelf_lag_seconds" + labels + "120.0",
            "logshelf_events_stored_total{table=\"logs\"} 0.0",
            "jvm_memory_used_bytes");
  }

  private void afterMinutes(int minutes, long end, long position) {
    clock.advance(Duration.ofMinutes(minutes));
    observe(end, position);
  }

  private void observe(long end, long position) {
    health.checked();
    metrics.observeLag(Map.of(SOURCE, end), clock.instant(), Map.of(SOURCE, position));
  }

  private String get(String path) throws IOException {
    var http = (HttpURLConnection) URI.create(server.url() + path).toURL().openConnection();
    int status = http.getResponseCode();
    try (InputStream body = status == 200 ? http.getInputStream() : http.getErrorStream()) {
      return status + " " + new String(body.readAllBytes(), UTF_8);
    }
  }
}
