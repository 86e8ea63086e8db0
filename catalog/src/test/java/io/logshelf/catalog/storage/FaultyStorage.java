package io.logshelf.catalog.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Real storage that calls a hook before and after each call, so that a test can break any. */
public final class FaultyStorage implements Storage {
  /** A call, named as its method is, and the place that it changes or reads. */
  public record Step(String operation, Location location, boolean done) {
    public boolean writes() {
      return !List.of("open", "stat", "list").contains(operation);
    }

    public boolean is(String name, String pathPart) {
      return operation.equals(name) && location.path().contains(pathPart);
    }
  }

  /** May throw, block, or act as another process would. */
  public interface Hook {
    void at(Step step) throws IOException;
  }

  /** The death of the process. As an error, it passes every handler on its way up. */
  public static final class Crash extends Error {
    private static final long serialVersionUID = 1L;

    public Crash(Step step) {
      super("Crashed at " + step);
    }
  }

  private interface Call<T> {
    T run() throws IOException;
  }

  private final Storage real;
  private final Queue<Step> steps = new ConcurrentLinkedQueue<>();
  private volatile Hook hook = step -> {};
  private volatile boolean copies;
  private volatile boolean ignoresCase;

  public FaultyStorage(Storage real) {
    this.real = real;
  }

  public FaultyStorage onEachStep(Hook newHook) {
    hook = newHook;
    return this;
  }

  /** Fails each such call before it takes effect. */
  public FaultyStorage failing(String operation, String pathPart) {
    return onEachStep(
        step -> {
          if (step.is(operation, pathPart)) {
            throw new IOException("refused");
          }
        });
  }

  /** Dies at the writing step of that number, from 0, and stays dead. Each call is two steps. */
  public FaultyStorage crashAtWrite(int number) {
    AtomicInteger writes = new AtomicInteger();
    return onEachStep(
        step -> {
          if ((step.writes() ? writes.incrementAndGet() : writes.get()) > number) {
            throw new Crash(step);
          }
        });
  }

  /** Moves by a copy and a delete from now on, as S3 does. */
  public FaultyStorage copying() {
    copies = true;
    return this;
  }

  /** Claims to ignore case from now on, as macOS does. */
  public FaultyStorage ignoringCase() {
    ignoresCase = true;
    return this;
  }

  /** The calls begun so far. */
  public List<Step> steps() {
    return List.copyOf(steps);
  }

  private <T> T call(String operation, Location location, Call<T> call) throws IOException {
    Step before = new Step(operation, location, false);
    steps.add(before);
    hook.at(before);
    T result = call.run();
    hook.at(new Step(operation, location, true));
    return result;
  }

  private void run(String operation, Location location, Parallel.Step<Location> action)
      throws IOException {
    call(
        operation,
        location,
        () -> {
          action.run(location);
          return true;
        });
  }

  @Override
  public boolean createIfAbsent(Location target, byte[] content) throws IOException {
    return call("createIfAbsent", target, () -> real.createIfAbsent(target, content));
  }

  @Override
  public void put(Path localFile, Location target) throws IOException {
    run("put", target, place -> real.put(localFile, place));
  }

  @Override
  public InputStream open(Location file) throws IOException {
    return call("open", file, () -> real.open(file));
  }

  @Override
  public Optional<StoredObject> stat(Location location) throws IOException {
    return call("stat", location, () -> real.stat(location));
  }

  @Override
  public List<StoredObject> list(Location folder) throws IOException {
    return call("list", folder, () -> real.list(folder));
  }

  @Override
  public boolean move(Location source, Location target) throws IOException {
    if (!copies) {
      return call("move", target, () -> real.move(source, target));
    }
    boolean copied = beginMove(source, target);
    if (copied) {
      delete(source);
    }
    return copied;
  }

  @Override
  public boolean beginMove(Location source, Location target) throws IOException {
    if (!copies) {
      return call("move", target, () -> real.beginMove(source, target));
    }
    if (!real.hasFile(source)) {
      return false;
    }
    byte[] content;
    try (InputStream in = real.open(source)) {
      content = in.readAllBytes();
    }
    call("copy", target, () -> real.createIfAbsent(target, content));
    return true;
  }

  @Override
  public boolean movesAtomically(Location source, Location target) throws IOException {
    return !copies && real.movesAtomically(source, target);
  }

  @Override
  public boolean link(Location existing, Location link) throws IOException {
    return call("link", link, () -> real.link(existing, link));
  }

  @Override
  public void delete(Location file) throws IOException {
    run("delete", file, real::delete);
  }

  @Override
  public void createFolder(Location folder) throws IOException {
    run("createFolder", folder, real::createFolder);
  }

  @Override
  public boolean deleteFolderIfEmpty(Location folder) throws IOException {
    return call("deleteFolderIfEmpty", folder, () -> real.deleteFolderIfEmpty(folder));
  }

  @Override
  public void sync(Location folder) throws IOException {
    real.sync(folder);
  }

  @Override
  public boolean ignoresCase(Location folder) throws IOException {
    return ignoresCase || real.ignoresCase(folder);
  }
}
