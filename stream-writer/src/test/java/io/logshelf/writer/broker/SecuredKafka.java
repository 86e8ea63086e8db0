package io.logshelf.writer.broker;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.security.Security;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.ResourcePattern;

/** A real broker that wants TLS and a SASL login, and denies whatever no ACL allows. */
public final class SecuredKafka implements AutoCloseable {
  /** Every user's password, and the key store's. */
  public static final String PASSWORD = "s3cret-Pa55";

  private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule";

  private final Path keyStore;
  private final EmbeddedBroker broker;
  private final TestKafka asAdmin;

  /** Starts it with the users {@code admin}, who may do anything, and those given. */
  public SecuredKafka(Path folder, String... users) throws IOException, InterruptedException {
    // A test's HDFS name node leaves its own server for PLAIN in this JVM, ahead of Kafka's.
    Security.removeProvider("SaslPlainServer");
    keyStore = selfSigned(folder.resolve("broker.p12"));
    StringBuilder accounts = new StringBuilder(" user_admin=\"" + PASSWORD + "\"");
    for (String user : users) {
      accounts.append(" user_").append(user).append("=\"" + PASSWORD + "\"");
    }
    Map<String, String> settings = new HashMap<>(trust());
    settings.put("listener.security.protocol.map", "CLIENT:SASL_SSL,CONTROLLER:PLAINTEXT");
    settings.put("ssl.keystore.location", keyStore.toString());
    settings.put("ssl.keystore.password", PASSWORD);
    settings.put("sasl.enabled.mechanisms", "PLAIN");
    settings.put("sasl.mechanism.inter.broker.protocol", "PLAIN");
    settings.put(
        "listener.name.client.plain.sasl.jaas.config",
        jaas("admin", PASSWORD).replace(";", accounts + ";"));
    settings.put(
        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    settings.put("super.users", "User:admin;User:ANONYMOUS");
    broker = EmbeddedBroker.start(folder.resolve("kafka"), 0, settings);
    asAdmin = new TestKafka(new KafkaCluster(address(), properties("admin", PASSWORD)));
  }

  public String address() {
    return broker.address();
  }

  public TestKafka asAdmin() {
    return asAdmin;
  }

  /** The client properties of a user. */
  public Map<String, String> properties(String user, String password) {
    Map<String, String> properties = new HashMap<>(trust());
    properties.put("security.protocol", "SASL_SSL");
    properties.put("sasl.mechanism", "PLAIN");
    properties.put("sasl.jaas.config", jaas(user, password));
    return properties;
  }

  public void allowRead(String user, ResourcePattern resource) {
    AclBinding acl =
        new AclBinding(
            resource,
            new AccessControlEntry(
                "User:" + user, "*", AclOperation.READ, AclPermissionType.ALLOW));
    TestKafka.join(asAdmin.admin().createAcls(List.of(acl)).all());
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> !asAdmin.admin().describeAcls(acl.toFilter()).values().get().isEmpty());
  }

  @Override
  public void close() {
    asAdmin.close();
    broker.close();
  }

  private Map<String, String> trust() {
    return Map.of(
        "ssl.truststore.location", keyStore.toString(), "ssl.truststore.password", PASSWORD);
  }

  private static String jaas(String user, String password) {
    return "%s required username=\"%s\" password=\"%s\";".formatted(LOGIN, user, password);
  }

  private static Path selfSigned(Path file) throws IOException, InterruptedException {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process process =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=broker",
                "-ext",
                "san=ip:" + EmbeddedBroker.HOST,
                "-keystore",
                file.toString(),
                "-storepass",
                PASSWORD)
            .start();
    if (process.waitFor() != 0) {
      throw new IOException("keytool made no certificate");
    }
    return file;
  }
}
