package io.logshelf.catalog.storage.s3;

import io.logshelf.catalog.storage.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** Runs the SDK's calls, and turns their failures into those that {@code Storage} promises. */
final class Requests {
  /** An error that the store itself has answered. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    final int status;
    final String code;

    Refusal(String message, int status, String code, Throwable cause) {
      super(message, cause);
      this.status = status;
      this.code = code;
    }
  }

  private Requests() {}

  static String keyOf(Location location) {
    return location.path().substring(1);
  }

  static boolean isBucket(Location location) {
    return keyOf(location).isEmpty();
  }

  static String prefixOf(Location folder) {
    return isBucket(folder) ? "" : keyOf(folder) + "/";
  }

  /**
   * The call's result.
   *
   * @throws NoSuchFileException only if the store says that the key is missing, not the bucket
   */
  static <T> T send(Location about, Supplier<T> call) throws IOException {
    try {
      return call.get();
    } catch (AwsServiceException e) {
      throw explain(about, e);
    } catch (SdkException e) {
      throw new IOException(explain(e), e);
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    } catch (IllegalArgumentException | IllegalStateException e) {
      // As from a bucket's name, a profile or a token that the SDK cannot use.
      throw new IOException(e.getMessage(), e);
    }
  }

  private static IOException explain(Location about, AwsServiceException e) {
    AwsErrorDetails details =
        Objects.requireNonNullElse(e.awsErrorDetails(), AwsErrorDetails.builder().build());
    String code = Objects.requireNonNullElse(details.errorCode(), "");
    if (code.equals("NoSuchKey")) {
      return new NoSuchFileException(about.toString());
    }
    String answer = "S3 answered " + (e.statusCode() + " " + code).strip() + " for " + about;
    String message;
    if (code.equals("NoSuchBucket")) {
      message =
          "the bucket %s does not exist; create it, or check its name and AWS_ENDPOINT_URL"
              .formatted(about.authority());
    } else if (e.statusCode() == 403 || code.contains("Token")) {
      message = answer + "; check the credentials, and that their policy allows this";
    } else {
      message = details.errorMessage() == null ? answer : answer + ": " + details.errorMessage();
    }
    return new Refusal(message, e.statusCode(), code, e);
  }

  private static String explain(SdkException e) {
    String message = String.valueOf(e.rawMessage());
    if (message.startsWith("Unable to load credentials")) {
      return "found no AWS credentials that work; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE, or run with a role. --debug shows what was tried";
    }
    return message.replace("Unable to execute HTTP request", "S3 does not answer");
  }
}
