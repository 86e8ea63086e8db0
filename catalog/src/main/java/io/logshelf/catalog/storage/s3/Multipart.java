package io.logshelf.catalog.storage.s3;

import static io.logshelf.catalog.storage.s3.Requests.keyOf;
import static io.logshelf.catalog.storage.s3.Requests.send;

import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.Parallel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/** Writes one large object in parts, several at once. It appears whole or not at all. */
final class Multipart {
  static final long PART_BYTES = 32 << 20;
  private static final int MAX_PARTS = 10_000;

  private record Part(String upload, int number, long offset, long sizeBytes) {}

  private interface PartWriter {
    /** Returns the part's ETag. */
    String write(Part part) throws IOException;
  }

  private final S3Client client;
  private final Location target;
  private final String bucket;
  private final String key;

  Multipart(S3Client client, Location target) {
    this.client = client;
    this.target = target;
    this.bucket = target.authority();
    this.key = keyOf(target);
  }

  void upload(Path file) throws IOException {
    write(Files.size(file), part -> upload(file, part));
  }

  void copy(Location source, HeadObjectResponse found) throws IOException {
    write(found.contentLength(), part -> copy(source, found.eTag(), part));
  }

  private void write(long sizeBytes, PartWriter writer) throws IOException {
    long each = Math.max(PART_BYTES, sizeBytes / MAX_PARTS + 1);
    CompletedPart[] parts = new CompletedPart[(int) ((sizeBytes + each - 1) / each)];
    String upload =
        send(target, () -> client.createMultipartUpload(to -> to.bucket(bucket).key(key)))
            .uploadId();
    try {
      Parallel.forEach(
          IntStream.range(0, parts.length).boxed().toList(),
          i -> {
            Part part = new Part(upload, i + 1, i * each, Math.min(each, sizeBytes - i * each));
            parts[i] = CompletedPart.builder().partNumber(i + 1).eTag(writer.write(part)).build();
          });
      complete(upload, List.of(parts), sizeBytes);
    } catch (IOException e) {
      abort(upload, e);
      throw e;
    }
  }

  private String upload(Path file, Part part) throws IOException {
    List<InputStream> opened = new ArrayList<>();
    // The SDK asks for a new stream on each attempt, and reads only the stated length.
    RequestBody body =
        RequestBody.fromContentProvider(
            () -> openAt(file, part.offset(), opened),
            part.sizeBytes(),
            "application/octet-stream");
    try {
      return send(
              target,
              () ->
                  client.uploadPart(
                      to ->
                          to.bucket(bucket)
                              .key(key)
                              .uploadId(part.upload())
                              .partNumber(part.number()),
                      body))
          .eTag();
    } finally {
      for (InputStream in : opened) {
        in.close();
      }
    }
  }

  private static InputStream openAt(Path file, long offset, List<InputStream> opened) {
    try {
      InputStream in = Files.newInputStream(file);
      opened.add(in);
      in.skipNBytes(offset);
      return in;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String copy(Location source, String version, Part part) throws IOException {
    String range = "bytes=" + part.offset() + "-" + (part.offset() + part.sizeBytes() - 1);
    return send(
            source,
            () ->
                client.uploadPartCopy(
                    to ->
                        to.sourceBucket(source.authority())
                            .sourceKey(keyOf(source))
                            .copySourceIfMatch(version)
                            .copySourceRange(range)
                            .destinationBucket(bucket)
                            .destinationKey(key)
                            .uploadId(part.upload())
                            .partNumber(part.number())))
        .copyPartResult()
        .eTag();
  }

  private void complete(String upload, List<CompletedPart> parts, long sizeBytes)
      throws IOException {
    try {
      send(
          target,
          () ->
              client.completeMultipartUpload(
                  to ->
                      to.bucket(bucket)
                          .key(key)
                          .uploadId(upload)
                          .multipartUpload(all -> all.parts(parts))));
    } catch (Requests.Refusal e) {
      // The upload is gone if an earlier attempt completed it, and its answer was lost.
      if (!e.code.equals("NoSuchUpload") || !isWhole(sizeBytes)) {
        throw e;
      }
    }
  }

  private boolean isWhole(long sizeBytes) throws IOException {
    try {
      return send(target, () -> client.headObject(of -> of.bucket(bucket).key(key))).contentLength()
          == sizeBytes;
    } catch (NoSuchFileException absent) {
      return false;
    }
  }

  /** Parts are billed until they are completed or aborted. */
  private void abort(String upload, IOException failure) {
    try {
      send(
          target,
          () -> client.abortMultipartUpload(of -> of.bucket(bucket).key(key).uploadId(upload)));
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
  }
}
