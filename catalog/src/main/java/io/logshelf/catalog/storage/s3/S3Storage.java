package io.logshelf.catalog.storage.s3;

import static io.logshelf.catalog.storage.s3.Requests.isBucket;
import static io.logshelf.catalog.storage.s3.Requests.keyOf;
import static io.logshelf.catalog.storage.s3.Requests.prefixOf;
import static io.logshelf.catalog.storage.s3.Requests.send;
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
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.Delete;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;

/**
 * S3, and stores that speak its protocol. A folder exists while a key starts with its name and a
 * slash; an empty one is kept by an empty object of just that name, as Hadoop's are.
 */
public final class S3Storage implements Storage {
  private static final int MAX_KEYS_PER_DELETE = 1000;

  private final S3Client client;
  private final RequestListener listener;
  private final Listings listings;
  private final Set<String> provenBuckets = ConcurrentHashMap.newKeySet();

  public S3Storage(Map<String, String> environment, RequestListener listener) {
    this.client = new S3Clients(environment).open(listener);
    this.listener = listener;
    this.listings = new Listings(client);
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
      return Optional.of(
          Listings.file(location, found.get().contentLength(), found.get().lastModified()));
    }
    return listings.firstKeysIn(location).isEmpty() && !isBucket(location)
        ? Optional.empty()
        : Optional.of(Listings.folder(location));
  }

  @Override
  public boolean hasFile(Location file) throws IOException {
    boolean found = head(file).isPresent();
    // The answer to HEAD has no body, and so does not tell a missing key from a missing bucket.
    if (!found) {
      listings.requireBucket(file);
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
    return listings.list(folder);
  }

  @Override
  public boolean move(Location source, Location target) throws IOException {
    boolean found = copyIfThere(source, target);
    if (found && !source.equals(target)) {
      delete(source);
    }
    return found;
  }

  @Override
  public boolean beginMove(Location source, Location target) throws IOException {
    return copyIfThere(source, target) && !source.equals(target);
  }

  private boolean copyIfThere(Location source, Location target) throws IOException {
    try {
      copy(source, target);
      return true;
    } catch (NoSuchFileException absent) {
      return false;
    }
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
    List<String> keys = listings.firstKeysIn(folder);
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
}
