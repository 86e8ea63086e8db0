package io.logshelf.cli.command;

import static io.logshelf.writer.broker.SecuredKafka.PASSWORD;
import static org.apache.kafka.common.resource.PatternType.LITERAL;
import static org.apache.kafka.common.resource.PatternType.PREFIXED;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.cli.Cli;
import io.logshelf.writer.broker.SecuredKafka;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.resource.ResourcePattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The user {@code writer} has just the ACLs that the manual asks for. */
final class SecuredClusterTest {
  private static SecuredKafka kafka;
  @TempDir Path folder;

  @BeforeAll
  static void startBroker(@TempDir Path brokerFolder) throws Exception {
    kafka = new SecuredKafka(brokerFolder, "writer", "stranger");
    kafka.asAdmin().createTopic("logs", 2);
    kafka.asAdmin().send("logs", List.of("one", "two", "three"));
    kafka.allowRead("writer", new ResourcePattern(TOPIC, "logs", LITERAL));
    kafka.allowRead("writer", new ResourcePattern(GROUP, "logshelf-", PREFIXED));
  }

  @AfterAll
  static void stopBroker() {
    kafka.close();
  }

  @Test
  void storesWithTheLeastAclsAndLogsNoSecretEvenInDetail() throws Exception {
    Path config = configFile(kafka.properties("writer", PASSWORD));

    try (LogshelfProcess run =
        new LogshelfProcess(folder, "run", "--debug", "--config=" + config)) {
      assertThat(run.awaitExit()).as(run.output()).isZero();
      assertThat(run.output())
          .contains("Stored 3 events", "sasl.jaas.config")
          .doesNotContain(PASSWORD, "AuthorizationException");
    }
  }

  @Test
  void namesTheMissingPermission() {
    assertThat(failure(kafka.properties("stranger", PASSWORD))).contains("Read on the topic");
    assertThat(failure(kafka.properties("writer", PASSWORD), "--group-id=ours"))
        .contains("Read on the group ours");
  }

  @Test
  void namesARefusedLogin() {
    assertThat(failure(kafka.properties("writer", PASSWORD + "x"))).contains("refused the login");
  }

  @Test
  void namesAnUntrustedCertificate() {
    Map<String, String> properties = kafka.properties("writer", PASSWORD);
    properties.keySet().removeIf(name -> name.startsWith("ssl."));

    assertThat(failure(properties)).contains("SSL handshake failed", "ssl.*");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Module required username=\"writer\" " + PASSWORD + ";",
        "Module required username=writer password=my " + PASSWORD + ";",
        "Module " + PASSWORD + ";",
        PASSWORD
      })
  void doesNotQuoteAMalformedLogin(String jaas) {
    Map<String, String> properties = kafka.properties("writer", PASSWORD);
    properties.put("sasl.jaas.config", jaas);

    assertThat(failure(properties)).contains("JAAS");
  }

  private String failure(Map<String, String> properties, String... more) {
    List<String> arguments = new ArrayList<>(List.of("run", "--until-caught-up"));
    arguments.addAll(List.of("--metrics-address=off", "--bootstrap-servers=" + kafka.address()));
    properties.forEach((name, value) -> arguments.add("--kafka-property=" + name + "=" + value));
    arguments.addAll(List.of(more));
    Cli.Result result = new Cli(folder).run(arguments.toArray(String[]::new));
    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.err()).doesNotContainIgnoringCase(PASSWORD);
    return result.err();
  }

  private Path configFile(Map<String, String> client) throws IOException {
    Properties properties = new Properties();
    client.forEach((name, value) -> properties.put("kafka." + name, value));
    properties.put("bootstrap-servers", kafka.address());
    properties.put("until-caught-up", "true");
    properties.put("metrics-address", "off");
    Path file = folder.resolve("logshelf.properties");
    try (Writer out = Files.newBufferedWriter(file)) {
      properties.store(out, null);
    }
    return file;
  }
}
