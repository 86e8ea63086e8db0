package io.logshelf.catalog.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every storage must do. */
public abstract class StorageContract {
  @TempDir protected Path local;
  protected Storage storage;
  protected Location root;

  protected abstract Storage storage();

  /** A folder that no other test uses, and that need not exist. */
  protected abstract Location newRoot();

  @BeforeEach
  void open() {
    storage = storage();
    root = newRoot();
  }

  @AfterEach
  void close() {
    storage.close();
  }

  @Test
  void oneOfSeveralCreatorsWins() throws IOException {
    Location file = root.child("a/b/entry");
    Queue<Integer> winners = new ConcurrentLinkedQueue<>();

    Parallel.forEach(
        IntStream.range(0, 12).boxed().toList(),
        number -> {
          if (storage.createIfAbsent(file, number.toString().getBytes(UTF_8))) {
            winners.add(number);
          }
        });

    assertThat(winners).containsExactly(Integer.valueOf(read(file)));
    assertThat(names(file.parent())).containsExactly("entry");
  }

  @Test
  void saysWhatIsMissing() throws IOException {
    Location missing = root.child("missing");

    assertThatThrownBy(() -> storage.open(missing)).isInstanceOf(NoSuchFileException.class);
    assertThat(storage.stat(missing)).isEmpty();
    assertThat(storage.hasFile(missing)).isFalse();
    assertThat(storage.list(missing)).isEmpty();
    assertThat(storage.deleteFolderIfEmpty(missing)).isTrue();
    storage.delete(missing);
    assertThat(storage.move(missing, root.child("new/target"))).isFalse();
    assertThat(storage.stat(root.child("new"))).isEmpty();
  }

  @Test
  void keepsOddNamesThroughPutListMoveAndDelete() throws IOException {
    for (String name : List.of("h=a%2Fb", "h=a b+c", "h=主機", "h=a&b<c>", "h=x.", "h=$@;,~!(")) {
      Location staged = root.child("staging/" + name);
      Location moved = root.child("t/" + name + "/file");
      Path source = Files.writeString(local.resolve("source"), name);

      storage.put(source, staged);
      assertThat(source).doesNotExist();
      assertThat(storage.move(staged, moved)).isTrue();

      assertThat(storage.hasFile(staged)).isFalse();
      assertThat(read(moved)).isEqualTo(name);
      assertThat(names(root.child("t"))).contains(name + "/");
      assertThat(storage.list(moved.parent())).containsExactly(storage.stat(moved).orElseThrow());
      assertThat(storage.stat(moved).orElseThrow().sizeBytes())
          .isEqualTo(name.getBytes(UTF_8).length);
      storage.deleteAll(List.of(moved, staged));
      assertThat(storage.hasFile(moved)).isFalse();
    }
  }

  @Test
  void movesOverAFile() throws IOException {
    write("old", "1");
    write("new", "2");

    assertThat(storage.move(root.child("new"), root.child("old"))).isTrue();

    assertThat(names(root)).containsExactly("old");
    assertThat(read(root.child("old"))).isEqualTo("2");
  }

  @Test
  void listsEmptyFoldersAndRemovesOnlyThose() throws IOException {
    storage.createFolder(root.child("a"));
    storage.createFolder(root.child("a"));
    write("a-b/file", "");
    write("c", "");

    assertThat(names(root)).containsExactly("a/", "a-b/", "c");
    assertThat(storage.list(root.child("a"))).isEmpty();
    assertThat(storage.stat(root.child("a-b")).orElseThrow().isFolder()).isTrue();
    assertThat(storage.hasFile(root.child("a-b"))).isFalse();
    assertThat(storage.deleteFolderIfEmpty(root.child("a-b"))).isFalse();
    assertThat(storage.deleteFolderIfEmpty(root.child("a"))).isTrue();
    assertThat(names(root)).containsExactly("a-b/", "c");
  }

  protected void write(String path, String text) throws IOException {
    assertThat(storage.createIfAbsent(root.child(path), text.getBytes(UTF_8))).isTrue();
  }

  protected String read(Location file) throws IOException {
    try (InputStream in = storage.open(file)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  protected List<String> names(Location folder) throws IOException {
    return storage.list(folder).stream()
        .map(each -> each.location().name() + (each.isFolder() ? "/" : ""))
        .toList();
  }
}
