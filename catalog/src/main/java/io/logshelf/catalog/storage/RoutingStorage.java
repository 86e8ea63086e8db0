package io.logshelf.catalog.storage;

import static java.util.stream.Collectors.groupingBy;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.storage.RequestListener.Outcome;
import io.logshelf.catalog.storage.hdfs.HdfsStorage;
import io.logshelf.catalog.storage.s3.S3Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Hands each call to the storage that its location's scheme names, opened when first used. */
public final class RoutingStorage implements Storage {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final int SMALL_BYTES = 1 << 20;

  private final SlowAnswers answers = new SlowAnswers(PATIENCE);
  private final Storage local = new LocalStorage();
  private final Map<String, Storage> remote = new ConcurrentHashMap<>();
  private final Map<String, String> environment;
  private final Path scratchFolder;
  private volatile RequestListener listener = (operation, outcome) -> {};

  /** Files that move between two stores pass through the scratch folder. */
  public RoutingStorage(Map<String, String> environment, Path scratchFolder) {
    this.environment = environment;
    this.scratchFolder = scratchFolder;
  }

  private Storage of(Location location) {
    if (location.isLocal()) {
      return local;
    }
    if (location.isS3() && !location.authority().matches("[\\w.-]+")) {
      throw new LogshelfException(
          "s3://%s names no bucket; write s3://bucket/prefix, and put a server's address in AWS_ENDPOINT_URL"
              .formatted(location.authority()));
    }
    return remote.computeIfAbsent(location.scheme(), scheme -> connect(location));
  }

  private Storage connect(Location location) {
    RequestListener current =
        (operation, outcome) -> {
          if (outcome != Outcome.FAILED && outcome != Outcome.THROTTLED) {
            answers.heardFrom(location.scheme());
          }
          listener.requested(operation, outcome);
        };
    if (location.isS3()) {
      return new S3Storage(environment, current);
    }
    if (location.isHdfs()) {
      return new HdfsStorage(environment, current);
    }
    throw new LogshelfException(
        "%s: the scheme %s is not supported; give a local path, s3://bucket/prefix or hdfs://host/path"
            .formatted(location, location.scheme()));
  }

  @Override
  public void reportRequestsTo(RequestListener newListener) {
    listener = newListener;
  }

  @Override
  public void requireExclusiveCreation(Location folder) throws IOException {
    answers.await(
        folder,
        () -> {
          of(folder).requireExclusiveCreation(folder);
          return true;
        });
  }

  @Override
  public Location canonical(Location location) throws IOException {
    return of(location).canonical(location);
  }

  @Override
  public boolean createIfAbsent(Location target, byte[] content) throws IOException {
    SlowAnswers.Call<Boolean> create = () -> of(target).createIfAbsent(target, content);
    return content.length > SMALL_BYTES ? create.run() : answers.await(target, create);
  }

  @Override
  public void put(Path localFile, Location target) throws IOException {
    of(target).put(localFile, target);
  }

  @Override
  public InputStream open(Location file) throws IOException {
    return answers.await(file, () -> of(file).open(file));
  }

  @Override
  public Optional<StoredObject> stat(Location location) throws IOException {
    return answers.await(location, () -> of(location).stat(location));
  }

  @Override
  public boolean hasFile(Location file) throws IOException {
    return answers.await(file, () -> of(file).hasFile(file));
  }

  @Override
  public List<StoredObject> list(Location folder) throws IOException {
    return answers.await(folder, () -> of(folder).list(folder));
  }

  @Override
  public boolean move(Location source, Location target) throws IOException {
    if (source.sameStoreAs(target)) {
      return of(source).move(source, target);
    }
    Path copy = Files.createDirectories(scratchFolder).resolve(UUID.randomUUID().toString());
    try {
      try {
        download(source, copy);
      } catch (NoSuchFileException absent) {
        return false;
      }
      if (target.isS3()) { // An object appears whole.
        put(copy, target);
      } else {
        Location hidden = target.parent().child("." + copy.getFileName() + ".tmp");
        put(copy, hidden);
        of(target).move(hidden, target);
      }
    } finally {
      Files.deleteIfExists(copy);
    }
    sync(target.parent());
    delete(source);
    return true;
  }

  @Override
  public boolean beginMove(Location source, Location target) throws IOException {
    return source.sameStoreAs(target)
        ? of(source).beginMove(source, target)
        : Storage.super.beginMove(source, target);
  }

  @Override
  public boolean movesAtomically(Location source, Location target) throws IOException {
    return source.sameStoreAs(target) && of(source).movesAtomically(source, target);
  }

  @Override
  public boolean link(Location existing, Location link) throws IOException {
    return existing.sameStoreAs(link) && of(existing).link(existing, link);
  }

  @Override
  public void delete(Location file) throws IOException {
    of(file).delete(file);
  }

  @Override
  public void deleteAll(Collection<Location> files) throws IOException {
    for (List<Location> inOneStore :
        files.stream().collect(groupingBy(file -> file.scheme() + file.authority())).values()) {
      of(inOneStore.get(0)).deleteAll(inOneStore);
    }
  }

  @Override
  public void createFolder(Location folder) throws IOException {
    of(folder).createFolder(folder);
  }

  @Override
  public boolean deleteFolderIfEmpty(Location folder) throws IOException {
    return of(folder).deleteFolderIfEmpty(folder);
  }

  @Override
  public void sync(Location folder) throws IOException {
    of(folder).sync(folder);
  }

  @Override
  public boolean ignoresCase(Location folder) throws IOException {
    return of(folder).ignoresCase(folder);
  }

  @Override
  public Optional<String> slowness() {
    return answers.complaint();
  }

  @Override
  public void close() {
    answers.close();
    remote.values().forEach(Storage::close);
  }
}
