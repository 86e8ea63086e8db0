package io.logshelf.writer.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.text.TerminalText;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves {@code /metrics}, {@code /health/live} and {@code /health/ready}. */
public final class MetricsServer implements AutoCloseable {
  private static final Pattern ADDRESS = Pattern.compile("(?:\\[?([^\\[\\]/]*?)]?:)?(\\d{1,5})");
  private static final String TEXT = "text/plain; version=0.0.4; charset=utf-8";

  /** Micrometer's meters whose names break Prometheus's conventions. */
  private static final List<String> MISNAMED = List.of("process.cpu.time", "system.cpu.count");

  private final HttpServer server;
  private final PrometheusMeterRegistry registry;
  private final Health health;
  // A thread for each request: a client that stops half-way must not hold up the probes.
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private @Nullable JvmGcMetrics collections;

  private MetricsServer(HttpServer server, PrometheusMeterRegistry registry, Health health) {
    this.server = server;
    this.registry = registry;
    this.health = health;
  }

  /** Listens at {@code HOST:PORT}; a port alone is on loopback, and port 0 is any free one. */
  public static MetricsServer start(
      String address, PrometheusMeterRegistry registry, Health health) {
    try {
      MetricsServer metrics =
          new MetricsServer(HttpServer.create(parse(address), 0), registry, health);
      metrics.server.createContext("/", metrics::answer);
      metrics.server.setExecutor(metrics.threads);
      metrics.server.start();
      return metrics;
    } catch (IOException e) {
      throw new LogshelfException(
          "Metrics cannot be served at %s: %s. Give another --metrics-address, or 'off'"
              .formatted(TerminalText.excerpt(address), e.getMessage()),
          e);
    }
  }

  public String url() {
    InetSocketAddress address = server.getAddress();
    String host = address.getHostString();
    return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
  }

  @Override
  public synchronized void close() {
    server.stop(0);
    threads.shutdownNow();
    if (collections != null) {
      collections.close();
    }
  }

  private static InetSocketAddress parse(String address) {
    Matcher parts = ADDRESS.matcher(address);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xFFFF) {
      throw new LogshelfException(
          "--metrics-address is '%s'; give HOST:PORT, as in 127.0.0.1:9464, or 'off'"
              .formatted(TerminalText.excerpt(address)));
    }
    String host = parts.group(1) == null || parts.group(1).isEmpty() ? "127.0.0.1" : parts.group(1);
    return new InetSocketAddress(host, Integer.parseInt(parts.group(2)));
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      switch (exchange.getRequestURI().getPath()) {
        case "/metrics" -> reply(exchange, 200, scrape());
        case "/health/live" -> reply(exchange, health.stall());
        case "/health/ready" -> reply(exchange, health.obstacle());
        default -> reply(exchange, 404, "Try /metrics, /health/live or /health/ready\n");
      }
    }
  }

  /** The JVM's meters are slow to set up, so a writer that nobody watches goes without. */
  private synchronized String scrape() {
    if (collections == null) {
      collections = new JvmGcMetrics();
      collections.bindTo(registry);
      new JvmMemoryMetrics().bindTo(registry);
      new JvmThreadMetrics().bindTo(registry);
      new ProcessorMetrics().bindTo(registry);
      MISNAMED.forEach(name -> registry.find(name).meters().forEach(registry::remove));
      new FileDescriptorMetrics().bindTo(registry);
      new UptimeMetrics().bindTo(registry);
    }
    return registry.scrape();
  }

  private static void reply(HttpExchange exchange, Optional<String> problem) throws IOException {
    reply(exchange, problem.isPresent() ? 503 : 200, problem.orElse("ok") + "\n");
  }

  private static void reply(HttpExchange exchange, int status, String text) throws IOException {
    byte[] body = text.getBytes(UTF_8);
    boolean headOnly = exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", TEXT);
    exchange.sendResponseHeaders(status, headOnly ? -1 : body.length);
    if (!headOnly) {
      exchange.getResponseBody().write(body);
    }
  }
}
