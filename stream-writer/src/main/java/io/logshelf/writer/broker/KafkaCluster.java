package io.logshelf.writer.broker;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.text.TerminalText;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.InvalidGroupIdException;
import org.apache.kafka.common.errors.InvalidSessionTimeoutException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Utils;

/** How to reach a Kafka cluster. It makes clients, and words their failures without secrets. */
public final class KafkaCluster {
  private static final String UNRESOLVED = "No resolvable bootstrap urls";

  private final String bootstrapServers;
  private final Map<String, String> properties;
  private final Secrets secrets;

  /**
   * A cluster at those addresses.
   *
   * @param properties the user's client settings, which win over the defaults of each client
   */
  public KafkaCluster(String bootstrapServers, Map<String, String> properties) {
    for (String address : bootstrapServers.split(",", -1)) {
      requireAddress(address.strip());
    }
    this.bootstrapServers = bootstrapServers;
    this.properties = Map.copyOf(properties);
    this.secrets = new Secrets(properties);
  }

  public String bootstrapServers() {
    return bootstrapServers;
  }

  public Map<String, String> properties() {
    return properties;
  }

  /** A client's settings: its defaults, then the user's. */
  public Map<String, Object> settings(Map<String, ?> defaults) {
    Map<String, Object> settings = new HashMap<>();
    settings.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, "false");
    // Registering every metric with JMX is a good part of a client's start.
    settings.put(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, "");
    settings.putAll(defaults);
    settings.putAll(properties);
    settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
    return settings;
  }

  public Producer<byte[], byte[]> producer(Map<String, ?> defaults) {
    return create(
        () ->
            new KafkaProducer<>(
                settings(defaults), new ByteArraySerializer(), new ByteArraySerializer()));
  }

  /** A consumer of committed records that is in no group, and so disturbs none. */
  public Consumer<byte[], byte[]> observer(Map<String, ?> defaults) {
    Map<String, Object> settings = settings(defaults);
    settings.remove("group.id");
    settings.remove("group.instance.id");
    settings.put("enable.auto.commit", "false");
    settings.put("allow.auto.create.topics", "false");
    settings.put("isolation.level", "read_committed");
    return create(
        () ->
            new KafkaConsumer<>(
                settings, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
  }

  /** Runs a client's constructor. What fails there is a wrong setting, or else a missing name. */
  public <T> T create(Supplier<T> constructor) {
    try {
      return constructor.get();
    } catch (KafkaException e) {
      String reasons = reasons(e);
      throw reasons.contains(UNRESOLVED)
          ? KafkaFailure.outage(
              "Kafka at %s has no known address; check --bootstrap-servers"
                  .formatted(bootstrapServers))
          : KafkaFailure.refusal(
              "The Kafka client cannot start: %s. Check the Kafka properties".formatted(reasons));
    }
  }

  /** What to tell the user about the failure of one of this cluster's clients. */
  public KafkaFailure explain(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof KafkaFailure explained) {
        return explained;
      }
      if (cause instanceof AuthenticationException) {
        return refusal(
            "refused the login: %s. Check the security.protocol, sasl.* and ssl.* properties"
                .formatted(reasons(cause)));
      }
      if (cause instanceof AuthorizationException denied) {
        return refusal("denies access: " + missingPermission(denied));
      }
      if (cause instanceof InvalidSessionTimeoutException) {
        return refusal("does not allow this session.timeout.ms; set that Kafka property");
      }
      if (cause instanceof ConfigException
          || cause instanceof InvalidTopicException
          || cause instanceof InvalidGroupIdException) {
        return refusal("cannot be used as configured: " + reasons(cause));
      }
      if (cause instanceof TimeoutException) {
        return KafkaFailure.outage(
            "Kafka at %s does not answer. Check that it runs, and that --bootstrap-servers and security.protocol are right"
                .formatted(bootstrapServers));
      }
    }
    return KafkaFailure.outage("Kafka at %s: %s".formatted(bootstrapServers, reasons(failure)));
  }

  private KafkaFailure refusal(String what) {
    return KafkaFailure.refusal("Kafka at " + bootstrapServers + " " + what);
  }

  private String missingPermission(AuthorizationException denied) {
    if (denied instanceof GroupAuthorizationException group && group.groupId() != null) {
      return "grant Read on the group %s, or name a permitted one with --group-id"
          .formatted(group.groupId());
    }
    if (denied instanceof TopicAuthorizationException topic) {
      String names = String.join(", ", topic.unauthorizedTopics());
      return "grant Read on the topic%s, or Write to send to it"
          .formatted(names.isEmpty() ? "" : " " + names);
    }
    return reasons(denied);
  }

  /** The messages along the chain of causes, without repeats, secrets or control characters. */
  private String reasons(Throwable failure) {
    StringBuilder text = new StringBuilder();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      Throwable next = cause.getCause();
      String message = Objects.toString(cause.getMessage(), cause.getClass().getSimpleName());
      boolean onlyWraps =
          next != null && (message.equals(next.toString()) || message.startsWith("Failed to c"));
      if (!onlyWraps && text.indexOf(message) < 0) {
        text.append(text.isEmpty() ? "" : ": ").append(message);
      }
    }
    return TerminalText.escape(secrets.hideIn(text.toString().replaceFirst("\\.$", "")));
  }

  private static void requireAddress(String address) {
    if (!address.matches(".*:\\d{1,5}")
        || Utils.getHost(address) == null
        || Utils.getPort(address) > 0xFFFF) {
      // What comes before an @ may be a password.
      throw new LogshelfException(
          "--bootstrap-servers has '%s'; give HOST:PORT, as in kafka:9092, with commas between several"
              .formatted(TerminalText.excerpt(address.replaceFirst(".*@", "...@"))));
    }
  }
}
