package io.logshelf.catalog.storage.s3;

import static io.logshelf.catalog.storage.s3.Requests.prefixOf;
import static io.logshelf.catalog.storage.s3.Requests.send;
import static java.time.temporal.ChronoUnit.SECONDS;

import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.StoredObject;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Reads a bucket's keys as files and folders. */
final class Listings {
  /** The empty object by which EMR marks a folder. */
  private static final String EMR_MARKER = "_$folder$";

  private final S3Client client;
  private final Set<String> bucketsThatExist = ConcurrentHashMap.newKeySet();

  Listings(S3Client client) {
    this.client = client;
  }

  /** Throws if the place's bucket does not exist. */
  void requireBucket(Location place) throws IOException {
    if (!bucketsThatExist.contains(place.authority())) {
      firstKeysIn(place);
    }
  }

  List<StoredObject> list(Location folder) throws IOException {
    List<StoredObject> found = new ArrayList<>();
    int start = prefixOf(folder).length();
    ListObjectsV2Request.Builder request = listing(folder).delimiter("/");
    ListObjectsV2Response page;
    do {
      page = page(folder, request.build());
      for (S3Object object : page.contents()) {
        String name = object.key().substring(start);
        // MinIO may show an empty folder as an object.
        if (name.endsWith("/")) {
          child(folder, name).map(Listings::folder).ifPresent(found::add);
        } else if (!name.endsWith(EMR_MARKER)) {
          child(folder, name)
              .ifPresent(place -> found.add(file(place, object.size(), object.lastModified())));
        }
      }
      page.commonPrefixes()
          .forEach(
              each ->
                  child(folder, each.prefix().substring(start))
                      .map(Listings::folder)
                      .ifPresent(found::add));
      request.continuationToken(page.nextContinuationToken());
    } while (page.nextContinuationToken() != null && Boolean.TRUE.equals(page.isTruncated()));
    return found.stream()
        .distinct()
        .sorted(Comparator.comparing(object -> object.location().path()))
        .toList();
  }

  /** Empty for the folder's own marker, and for {@code .} and {@code ..}, which a key may hold. */
  private static Optional<Location> child(Location folder, String name) {
    return Optional.of(folder.child(name))
        .filter(child -> folder.contains(child) && !child.equals(folder));
  }

  /** Two, because MinIO answers a request for one with the marker alone, whatever follows it. */
  List<String> firstKeysIn(Location folder) throws IOException {
    ListObjectsV2Request.Builder request = listing(folder).maxKeys(2);
    List<String> keys = new ArrayList<>();
    ListObjectsV2Response page;
    do {
      // In a versioned bucket a page may be empty, and yet not the last.
      page = page(folder, request.build());
      page.contents().forEach(object -> keys.add(object.key()));
      request.continuationToken(page.nextContinuationToken());
    } while (keys.size() < 2 && page.nextContinuationToken() != null);
    return keys;
  }

  private static ListObjectsV2Request.Builder listing(Location folder) {
    return ListObjectsV2Request.builder()
        .bucket(folder.authority())
        .prefix(prefixOf(folder))
        .encodingType(EncodingType.URL);
  }

  private ListObjectsV2Response page(Location folder, ListObjectsV2Request request)
      throws IOException {
    ListObjectsV2Response page = send(folder, () -> client.listObjectsV2(request));
    bucketsThatExist.add(folder.authority());
    return page;
  }

  /** A listing may give milliseconds, where the answer to HEAD has only seconds. */
  static StoredObject file(Location location, long sizeBytes, Instant modifiedAt) {
    return new StoredObject(location, false, sizeBytes, modifiedAt.truncatedTo(SECONDS));
  }

  static StoredObject folder(Location location) {
    return new StoredObject(location, true, 0, Instant.EPOCH);
  }
}
