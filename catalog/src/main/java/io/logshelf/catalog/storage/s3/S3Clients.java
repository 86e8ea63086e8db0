package io.logshelf.catalog.storage.s3;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.storage.RequestListener;
import io.logshelf.catalog.text.Durations;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Sets up the SDK's client from AWS's usual variables. What they leave open, the SDK finds. */
record S3Clients(Map<String, String> environment) {
  private static final String TIMEOUT = "LOGSHELF_S3_TIMEOUT";
  private static final String ATTEMPTS = "AWS_MAX_ATTEMPTS";
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
  private static final int DEFAULT_ATTEMPTS = 6;
  private static final int MAX_CONNECTIONS = 64;

  /** A socket's time-out does not cover writing, so each attempt has a longer one as a whole. */
  private static final int TIMEOUTS_PER_ATTEMPT = 20;

  S3Client open(RequestListener listener) {
    Duration timeout = timeout();
    Duration attemptTimeout = timeout.multipliedBy(TIMEOUTS_PER_ATTEMPT);
    S3ClientBuilder builder =
        S3Client.builder()
            .credentialsProvider(credentials())
            .region(region())
            .crossRegionAccessEnabled(true)
            // A checksum in a header costs less than one after signed chunks.
            .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
            .endpointProvider(pathStyleUnlessAmazon())
            // Other stores want Content-MD5 on a batch delete.
            .addPlugin(LegacyMd5Plugin.create())
            .httpClientBuilder(
                Apache5HttpClient.builder()
                    .maxConnections(MAX_CONNECTIONS)
                    .socketTimeout(timeout)
                    .connectionAcquisitionTimeout(attemptTimeout))
            .overrideConfiguration(
                settings ->
                    settings
                        .retryStrategy(retries())
                        .apiCallAttemptTimeout(attemptTimeout)
                        .addMetricPublisher(new RequestCounts(listener)));
    variable("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL")
        .map(S3Clients::endpoint)
        .ifPresent(builder::endpointOverride);
    try {
      return builder.build();
    } catch (SdkClientException | IllegalArgumentException e) {
      throw new LogshelfException("Cannot use the AWS settings: " + e.getMessage(), e);
    }
  }

  private AwsCredentialsProvider credentials() {
    Optional<String> id = variable("AWS_ACCESS_KEY_ID");
    Optional<String> secret = variable("AWS_SECRET_ACCESS_KEY");
    Optional<String> token = variable("AWS_SESSION_TOKEN");
    if (id.isEmpty() || secret.isEmpty()) {
      return DefaultCredentialsProvider.builder().build();
    }
    return StaticCredentialsProvider.create(
        token.isPresent()
            ? AwsSessionCredentials.create(id.get(), secret.get(), token.get())
            : AwsBasicCredentials.create(id.get(), secret.get()));
  }

  /** Where to ask first. S3 names a bucket's true region in its answer. */
  private Region region() {
    try {
      return variable("AWS_REGION", "AWS_DEFAULT_REGION")
          .map(Region::of)
          .orElseGet(() -> new AwsProfileRegionProvider().getRegion());
    } catch (SdkClientException noneInProfile) {
      return Region.US_EAST_1;
    }
  }

  /** A store of one's own seldom has a host name for each bucket. */
  private static S3EndpointProvider pathStyleUnlessAmazon() {
    S3EndpointProvider usual = S3EndpointProvider.defaultProvider();
    return asked ->
        usual.resolveEndpoint(
            asked.endpoint() == null ? asked : asked.toBuilder().forcePathStyle(true).build());
  }

  /** Besides throttling and outages: 409, which says that a conditional write met another. */
  private RetryStrategy retries() {
    String attempts = variable(ATTEMPTS).orElse(Integer.toString(DEFAULT_ATTEMPTS));
    if (!attempts.matches("[1-9]\\d{0,3}")) {
      throw new LogshelfException(
          "%s is '%s'; give a number from 1 to 9999".formatted(ATTEMPTS, attempts));
    }
    return AwsRetryStrategy.standardRetryStrategy().toBuilder()
        .maxAttempts(Integer.parseInt(attempts))
        // It would end all retries during a burst of throttling, which is when they are needed.
        .circuitBreakerEnabled(false)
        .retryOnException(S3Clients::isCut)
        .retryOnException(e -> e instanceof S3Exception refusal && refusal.statusCode() == 409)
        .build();
  }

  /** The SDK takes a listing that is cut for bad XML, and would give up. */
  private static boolean isCut(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause != null && (cause instanceof IOException || isCut(cause));
  }

  private Duration timeout() {
    Optional<String> text = variable(TIMEOUT);
    if (text.isEmpty()) {
      return DEFAULT_TIMEOUT;
    }
    return Durations.parse(text.get())
        .filter(time -> time.toMillis() > 0 && time.toDays() == 0)
        .orElseThrow(
            () ->
                new LogshelfException(
                    "%s is '%s'; give a duration under a day, such as 30s"
                        .formatted(TIMEOUT, text.get())));
  }

  /** The message leaves out the text, which may hold a password. */
  private static URI endpoint(String text) {
    try {
      URI url = new URI(text);
      if (text.matches("(?i)https?://[^@]+") && url.getHost() != null) {
        return url;
      }
    } catch (URISyntaxException e) {
      // As below.
    }
    throw new LogshelfException(
        "AWS_ENDPOINT_URL or AWS_ENDPOINT_URL_S3 is not a URL such as https://host:9000");
  }

  private Optional<String> variable(String... names) {
    return Stream.of(names)
        .map(environment::get)
        .filter(Objects::nonNull)
        .map(String::strip)
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
