package io.logshelf.catalog.storage.s3;

import static io.logshelf.catalog.storage.s3.Requests.keyOf;
import static io.logshelf.catalog.storage.s3.Requests.send;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.stream.Collectors.groupingBy;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.RequestListener;
import io.logshelf.catalog.storage.Storage;
import io.logshelf.catalog.storage.StoredObject;
import io.logshelf.catalog.storage.s3.Requests.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.Delete;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * S3, and stores that speak its protocol. A folder exists while a key starts with its name and a
 * slash; an empty one is kept by an empty object of just that name, as Hadoop's are.
 */
public final class S3Storage implements Storage {
  private static final int MAX_KEYS_PER_DELETE = 1000;

  /** The empty object by which EMR marks a folder. */
  private static final String EMR_MARKER = "_$folder$";

  private final S3Client client;
  private final RequestListener listener;
  private final Set<String> bucketsThatExist = ConcurrentHashMap.newKeySet();
  private final Set<String> provenBuckets = ConcurrentHashMap.newKeySet();

  public S3Storage(Map<String, String> environment, RequestListener listener) {
    this.client = new S3Clients(environment).open(listener);
    this.listener = listener;
  }

  @Override
  public boolean createIfAbsent(Location target, byte[] content) throws IOException {
    try {
      send(
          target,
          () ->
              client.putObject(
                  to -> to.bucket(target.authority()).key(keyOf(target)).ifNoneMatch("*"),
                  RequestBody.fromBytes(content)));
      return true;
    } catch (Refusal e) {
      if (e.status == 412) {
        return false;
      }
      if (e.status == 501) {
        throw unfit(target, "does not implement");
      }
      throw e;
    }
  }

  /** Some stores take the condition, and then overwrite all the same. */
  @Override
  public void requireExclusiveCreation(Location folder) throws IOException {
    if (provenBuckets.contains(folder.authority())) {
      return;
    }
    Location probe = folder.child("." + UUID.randomUUID() + ".probe");
    createIfAbsent(probe, new byte[] {1});
    boolean overwritten = createIfAbsent(probe, new byte[] {2});
    delete(probe);
    if (overwritten) {
      throw unfit(folder, "ignores");
    }
    provenBuckets.add(folder.authority());
  }

  private static LogshelfException unfit(Location place, String fault) {
    return new LogshelfException(
        "The store of bucket %s %s conditional writes (If-None-Match), so two writers could overwrite each other's commits. Upgrade it, or use another"
            .formatted(place.authority(), fault));
  }

  @Override
  public void put(Path localFile, Location target) throws IOException {
    if (Files.size(localFile) > 2 * Multipart.PART_BYTES) {
      new Multipart(client, target).upload(localFile);
    } else {
      write(target, keyOf(target), RequestBody.fromFile(localFile));
    }
    Files.delete(localFile);
  }

  private void write(Location target, String key, RequestBody body) throws IOException {
    send(target, () -> client.putObject(to -> to.bucket(target.authority()).key(key), body));
  }

  @Override
  public InputStream open(Location file) throws IOException {
    return new ObjectStream(client, file, listener);
  }

  @Override
  public Optional<StoredObject> stat(Location location) throws IOException {
    Optional<HeadObjectResponse> found = head(location);
    if (found.isPresent()) {
      return Optional.of(file(location, found.get().contentLength(), found.get().lastModified()));
    }
    return firstKeysIn(location).isEmpty() && !isBucket(location)
        ? Optional.empty()
        : Optional.of(folder(location));
  }

  @Override
  public boolean hasFile(Location file) throws IOException {
    boolean found = head(file).isPresent();
    // The answer to HEAD has no body, and so does not tell a missing key from a missing bucket.
    if (!found && !bucketsThatExist.contains(file.authority())) {
      firstKeysIn(file);
    }
    return found;
  }

  private Optional<HeadObjectResponse> head(Location file) throws IOException {
    if (isBucket(file)) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          send(file, () -> client.headObject(of -> of.bucket(file.authority()).key(keyOf(file)))));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    }
  }

  @Override
  public List<StoredObject> list(Location folder) throws IOException {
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
          child(folder, name).map(S3Storage::folder).ifPresent(found::add);
        } else if (!name.endsWith(EMR_MARKER)) {
          child(folder, name)
              .ifPresent(place -> found.add(file(place, object.size(), object.lastModified())));
        }
      }
      page.commonPrefixes()
          .forEach(
              each ->
                  child(folder, each.prefix().substring(start))
                      .map(S3Storage::folder)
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
  private List<String> firstKeysIn(Location folder) throws IOException {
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

  @Override
  public boolean move(Location source, Location target) throws IOException {
    try {
      copy(source, target);
    } catch (NoSuchFileException absent) {
      return false;
    }
    if (!source.equals(target)) {
      delete(source);
    }
    return true;
  }

  /** Asking for the size first would cost every small file a request. */
  private void copy(Location source, Location target) throws IOException {
    try {
      send(
          source,
          () ->
              client.copyObject(
                  copy ->
                      copy.sourceBucket(source.authority())
                          .sourceKey(keyOf(source))
                          .destinationBucket(target.authority())
                          .destinationKey(keyOf(target))));
    } catch (Refusal e) {
      // How S3 and MinIO refuse to copy more than 5 GiB at once.
      if (!e.code.equals("InvalidRequest") && !e.code.equals("EntityTooLarge")) {
        throw e;
      }
      new Multipart(client, target)
          .copy(
              source,
              head(source)
                  .filter(found -> found.contentLength() > Multipart.PART_BYTES)
                  .orElseThrow(() -> e));
    }
  }

  @Override
  public boolean movesAtomically(Location source, Location target) {
    return false;
  }

  @Override
  public void delete(Location file) throws IOException {
    delete(file, keyOf(file));
  }

  private void delete(Location place, String key) throws IOException {
    send(place, () -> client.deleteObject(of -> of.bucket(place.authority()).key(key)));
  }

  @Override
  public void deleteAll(Collection<Location> files) throws IOException {
    List<Location> batched = new ArrayList<>();
    for (Location file : files) {
      // A batch is XML, which has no way to write most control characters.
      if (file.path().chars().anyMatch(c -> c < ' ' || c >= 0xfffe)) {
        delete(file);
      } else {
        batched.add(file);
      }
    }
    for (List<Location> keys : batched.stream().collect(groupingBy(Location::authority)).values()) {
      for (int from = 0; from < keys.size(); from += MAX_KEYS_PER_DELETE) {
        deleteBatch(keys.subList(from, Math.min(keys.size(), from + MAX_KEYS_PER_DELETE)));
      }
    }
  }

  /** The answer is 200 even if some keys have stayed. */
  private void deleteBatch(List<Location> files) throws IOException {
    Location first = files.get(0);
    List<ObjectIdentifier> keys =
        files.stream().map(file -> ObjectIdentifier.builder().key(keyOf(file)).build()).toList();
    Delete batch = Delete.builder().objects(keys).quiet(true).build();
    for (S3Error error :
        send(first, () -> client.deleteObjects(of -> of.bucket(first.authority()).delete(batch)))
            .errors()) {
      if (!"NoSuchKey".equals(error.code())) {
        throw new IOException(
            "S3 answered %s to deleting s3://%s/%s"
                .formatted(error.code(), first.authority(), error.key()));
      }
    }
  }

  @Override
  public void createFolder(Location folder) throws IOException {
    if (!isBucket(folder)) {
      write(folder, prefixOf(folder), RequestBody.empty());
    }
  }

  @Override
  public boolean deleteFolderIfEmpty(Location folder) throws IOException {
    List<String> keys = firstKeysIn(folder);
    if (keys.equals(List.of(prefixOf(folder)))) {
      delete(folder, prefixOf(folder));
      return true;
    }
    return keys.isEmpty() && !isBucket(folder);
  }

  @Override
  public void close() {
    client.close();
  }

  private static boolean isBucket(Location location) {
    return keyOf(location).isEmpty();
  }

  private static String prefixOf(Location folder) {
    return isBucket(folder) ? "" : keyOf(folder) + "/";
  }

  /** A listing may give milliseconds, where the answer to HEAD has only seconds. */
  private static StoredObject file(Location location, long sizeBytes, Instant modifiedAt) {
    return new StoredObject(location, false, sizeBytes, modifiedAt.truncatedTo(SECONDS));
  }

  private static StoredObject folder(Location location) {
    return new StoredObject(location, true, 0, Instant.EPOCH);
  }
}
