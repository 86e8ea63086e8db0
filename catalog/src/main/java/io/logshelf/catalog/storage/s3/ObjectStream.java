package io.logshelf.catalog.storage.s3;

import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.RequestListener;
import io.logshelf.catalog.storage.RequestListener.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/**
 * An object's bytes. When the connection is cut it asks for the rest of the same object. It never
 * ends early, nor throws {@code EOFException}: readers take both for a damaged file.
 */
final class ObjectStream extends InputStream {
  private static final int MAX_RESUMPTIONS = 4;

  /** Reading this much to its end costs less than a new connection. */
  private static final long MAX_DRAINED_BYTES = 128 << 10;

  private final S3Client client;
  private final Location file;
  private final RequestListener listener;
  private final GetObjectRequest request;
  private final long sizeBytes;
  private final String version;
  private ResponseInputStream<GetObjectResponse> body;
  private long position;
  private int resumptions;

  ObjectStream(S3Client client, Location file, RequestListener listener) throws IOException {
    this.client = client;
    this.file = file;
    this.listener = listener;
    GetObjectRequest whole =
        GetObjectRequest.builder().bucket(file.authority()).key(Requests.keyOf(file)).build();
    this.request = whole;
    this.body = Requests.send(file, () -> client.getObject(whole));
    this.sizeBytes = Objects.requireNonNullElse(body.response().contentLength(), 0L);
    this.version = body.response().eTag();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    while (true) {
      try {
        int count = body.read(buffer, offset, length);
        if (count < 0 && position < sizeBytes) {
          throw new IOException("the connection was closed");
        }
        position += Math.max(0, count);
        return count;
      } catch (IOException | SdkException e) {
        resumeAfter(e);
      }
    }
  }

  private void resumeAfter(Exception failure) throws IOException {
    listener.requested("GetObject", Outcome.FAILED);
    body.abort();
    if (position >= sizeBytes || resumptions++ == MAX_RESUMPTIONS) {
      throw new IOException(
          "the download of %s broke off after %d of %d bytes: %s"
              .formatted(file, position, sizeBytes, failure.getMessage()),
          failure);
    }
    GetObjectRequest rest =
        request.toBuilder().range("bytes=" + position + "-").ifMatch(version).build();
    body = Requests.send(file, () -> client.getObject(rest));
  }

  @Override
  public void close() {
    if (sizeBytes - position > MAX_DRAINED_BYTES) {
      body.abort();
    }
    try {
      body.close();
    } catch (IOException | SdkException inBytesThatNobodyWanted) {
      body.abort();
    }
  }
}
