package io.logshelf.writer.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.MetricName;

/**
 * The Kafka consumers' own metrics that tell a slow broker from a slow writer, taken together over
 * all threads. Their counters start again when the writer replaces its consumers.
 */
public final class ConsumerMetrics {
  private volatile List<? extends Consumer<?, ?>> consumers = List.of();

  public ConsumerMetrics(MeterRegistry registry) {
    Map.of(
            "records-consumed-total", "records.consumed",
            "bytes-consumed-total", "consumed.bytes",
            "fetch-total", "fetches",
            "rebalance-total", "rebalances",
            "failed-authentication-total", "failed.logins")
        .forEach(
            (kafkaName, name) ->
                FunctionCounter.builder(prefixed(name), this, it -> it.values(kafkaName).sum())
                    .description("The consumers' " + kafkaName)
                    .register(registry));
    Map.of("fetch-latency-avg", "fetch.latency", "fetch-throttle-time-avg", "fetch.throttle")
        .forEach(
            (kafkaName, name) ->
                Gauge.builder(prefixed(name), () -> values(kafkaName).max().orElse(0) / 1000)
                    .baseUnit("seconds")
                    .description("The highest " + kafkaName + " among the consumers")
                    .register(registry));
  }

  public void follow(List<? extends Consumer<?, ?>> current) {
    consumers = current;
  }

  private static String prefixed(String name) {
    return "kafka.consumer." + name;
  }

  private DoubleStream values(String kafkaName) {
    return consumers.stream()
        .flatMap(consumer -> consumer.metrics().values().stream())
        .filter(metric -> isOverall(metric.metricName(), kafkaName))
        .mapToDouble(metric -> ((Number) metric.metricValue()).doubleValue())
        .filter(Double::isFinite);
  }

  /** Kafka repeats a metric for each topic and broker, with more tags than the client's id. */
  private static boolean isOverall(MetricName metric, String kafkaName) {
    return metric.name().equals(kafkaName) && metric.tags().size() == 1;
  }
}
