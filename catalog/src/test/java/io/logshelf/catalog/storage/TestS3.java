package io.logshelf.catalog.storage;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.model.Credentials;

/** The real MinIO that all tests of a module share: from the PATH, or else in a container. */
public final class TestS3 {
  public static final String BUCKET = "my-bucket";

  private static final String USER = "test-user";
  private static final String PASSWORD = "test-password";
  private static final StaticCredentialsProvider OWNER =
      StaticCredentialsProvider.create(AwsBasicCredentials.create(USER, PASSWORD));
  private static final String IMAGE = "quay.io/minio/minio:RELEASE.2025-01-20T14-49-07Z";
  private static final Map<String, String> SETTINGS =
      Map.of(
          "MINIO_ROOT_USER",
          USER,
          "MINIO_ROOT_PASSWORD",
          PASSWORD,
          "MINIO_BROWSER",
          "off",
          "MINIO_UPDATE",
          "off");

  private final URI endpoint;
  private final S3Client client;
  private final Map<String, Credentials> sessions = new ConcurrentHashMap<>();

  private static final class Shared {
    static final Optional<TestS3> SERVER = start().map(TestS3::new);
  }

  private TestS3(URI endpoint) {
    this.endpoint = endpoint;
    await()
        .pollInterval(Duration.ofMillis(50))
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .until(() -> isReady(endpoint));
    client =
        S3Client.builder()
            .endpointOverride(endpoint)
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .credentialsProvider(OWNER)
            .build();
    client.createBucket(bucket -> bucket.bucket(BUCKET));
  }

  /** Skips the calling test where there is no server, unless servers are required. */
  public static TestS3 shared() {
    String missing = "The S3 tests need 'minio' on the PATH, or a Docker engine";
    if (Shared.SERVER.isEmpty() && System.getenv("LOGSHELF_TEST_REQUIRE_SERVERS") != null) {
      throw new AssertionError(missing);
    }
    assumeTrue(Shared.SERVER.isPresent(), missing);
    return Shared.SERVER.get();
  }

  public URI endpoint() {
    return endpoint;
  }

  /** The SDK's own client, to do what other programs would. */
  public S3Client client() {
    return client;
  }

  /** The variables of a writer with the least policy, in a map that the caller may change. */
  public Map<String, String> environment() {
    return environmentUnder("writer-policy.json");
  }

  /** The same under one of the policies that we ship. */
  public Map<String, String> environmentUnder(String policyFile) {
    Credentials session = sessions.computeIfAbsent(policyFile, this::assumeRole);
    Map<String, String> environment = ownerEnvironment();
    environment.put("AWS_ACCESS_KEY_ID", session.accessKeyId());
    environment.put("AWS_SECRET_ACCESS_KEY", session.secretAccessKey());
    environment.put("AWS_SESSION_TOKEN", session.sessionToken());
    return environment;
  }

  private Credentials assumeRole(String policyFile) {
    try (StsClient tokens =
        StsClient.builder()
            .endpointOverride(endpoint)
            .region(Region.US_EAST_1)
            .credentialsProvider(OWNER)
            .build()) {
      String policy = Files.readString(Path.of("../deploy/s3", policyFile));
      return tokens.assumeRole(role -> role.roleSessionName("test").policy(policy)).credentials();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Map<String, String> ownerEnvironment() {
    return new HashMap<>(
        Map.of(
            "AWS_ENDPOINT_URL",
            endpoint.toString(),
            "AWS_REGION",
            "us-east-1",
            "AWS_ACCESS_KEY_ID",
            USER,
            "AWS_SECRET_ACCESS_KEY",
            PASSWORD));
  }

  public Location newFolder() {
    return Location.parse("s3://" + BUCKET + "/warehouse/" + UUID.randomUUID());
  }

  private static Optional<URI> start() {
    Optional<Path> program =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, "minio"))
            .filter(Files::isExecutable)
            .findFirst();
    if (program.isPresent()) {
      return program.map(TestS3::asProcess);
    }
    if (DockerClientFactory.instance().isDockerAvailable()) {
      return Optional.of(inContainer());
    }
    System.err.println(
        "SKIPPING the S3 tests: no 'minio' is on the PATH, and no Docker engine runs");
    return Optional.empty();
  }

  private static URI asProcess(Path program) {
    try {
      Path folder = Files.createTempDirectory(Path.of("target"), "minio-").toAbsolutePath();
      String address;
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        address = "127.0.0.1:" + free.getLocalPort();
      }
      ProcessBuilder command =
          new ProcessBuilder(program.toString(), "server", "--address", address, "data")
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(folder.resolve("log").toFile());
      command.environment().putAll(SETTINGS);
      command.environment().put("HOME", folder.toString());
      Process server = command.start();
      Runtime.getRuntime().addShutdownHook(new Thread(server::destroyForcibly));
      return URI.create("http://" + address);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static URI inContainer() {
    GenericContainer<?> container = new GenericContainer<>(IMAGE);
    container.withEnv(SETTINGS).withCommand("server", "/data").withExposedPorts(9000).start();
    return URI.create("http://" + container.getHost() + ":" + container.getMappedPort(9000));
  }

  private static boolean isReady(URI endpoint) throws IOException {
    HttpURLConnection health =
        (HttpURLConnection) endpoint.resolve("/minio/health/cluster").toURL().openConnection();
    try {
      return health.getResponseCode() == 200;
    } finally {
      health.disconnect();
    }
  }
}
