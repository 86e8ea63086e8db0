package io.logshelf.catalog.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.sync.RequestBody;

final class S3StorageTest extends StorageContract {
  private final TestS3 s3 = TestS3.shared();

  @Override
  protected Storage storage() {
    return new RoutingStorage(s3.environment(), local);
  }

  @Override
  protected Location newRoot() {
    return s3.newFolder();
  }

  @Test
  void listsAndDeletesMoreThanOneRequestHolds() throws IOException {
    List<Location> files = IntStream.range(0, 1002).mapToObj(i -> root.child("f+ " + i)).toList();
    Parallel.forEach(files, file -> storage.createIfAbsent(file, new byte[0]));

    assertThat(storage.list(root).stream().map(StoredObject::location))
        .containsExactlyInAnyOrderElementsOf(files);
    storage.deleteAll(files);
    assertThat(storage.list(root)).isEmpty();
  }

  @Test
  void keepsAMarkedFolderThatHoldsAFile() throws IOException {
    storage.createFolder(root.child("a"));
    write("a/file", "text");

    assertThat(storage.deleteFolderIfEmpty(root.child("a"))).isFalse();
    assertThat(names(root)).containsExactly("a/");
    assertThat(names(root.child("a"))).containsExactly("file");
  }

  @Test
  void takesWhatOtherProgramsHaveWritten() throws IOException {
    for (String name : List.of("day=1_$folder$", "day=1/", "tab\there")) {
      String key = root.path().substring(1) + "/" + name;
      s3.client().putObject(to -> to.bucket(TestS3.BUCKET).key(key), RequestBody.empty());
    }

    assertThat(names(root)).containsExactly("day=1/", "tab\there");
    storage.deleteAll(List.of(root.child("tab\there")));
    assertThat(names(Location.parse(root.toString().replace("s3:", "s3a:"))))
        .containsExactly("day=1/");
  }

  @Test
  void takesAFileForAFileWhereAPrefixSharesItsName() throws IOException {
    write("name/inner", "inner");
    write("name", "outer");

    assertThat(storage.stat(root.child("name")).orElseThrow().isFolder()).isFalse();
    storage.deleteFolderIfEmpty(root.child("name"));
    assertThat(read(root.child("name"))).isEqualTo("outer");
    storage.delete(root.child("name"));
    assertThat(read(root.child("name/inner"))).isEqualTo("inner");
  }

  @Test
  void neverTakesAMissingBucketForAMissingFile() {
    storage.close();
    storage = new RoutingStorage(s3.ownerEnvironment(), local);
    Location file = Location.parse("s3://no-such-bucket/warehouse/file");
    List<Parallel.Step<Location>> calls =
        List.of(
            storage::hasFile,
            storage::stat,
            storage::open,
            storage::list,
            storage::deleteFolderIfEmpty,
            place -> storage.move(place, place.child("other")));

    for (Parallel.Step<Location> call : calls) {
      assertThatThrownBy(() -> call.run(file))
          .isNotInstanceOf(NoSuchFileException.class)
          .hasMessageContaining("the bucket no-such-bucket does not exist");
    }
  }

  @Test
  void namesARefusalWithoutTheCredentials() {
    Map<String, String> environment = s3.environment();
    environment.put("AWS_SECRET_ACCESS_KEY", "wrong-secret");

    try (Storage refused = new RoutingStorage(environment, local)) {
      assertThatThrownBy(() -> refused.open(root))
          .isInstanceOf(IOException.class)
          .hasMessageContaining("403 SignatureDoesNotMatch")
          .hasMessageContaining("check the credentials")
          .hasMessageNotContaining("wrong-secret");
    }
  }

  @Test
  void theWritersPolicyEndsAtItsPrefix() {
    assertThatThrownBy(() -> storage.createFolder(Location.parse("s3://my-bucket/elsewhere")))
        .hasMessageContaining("403 AccessDenied");
  }

  @ParameterizedTest
  @ValueSource(strings = {"s3a://id:secret@bucket/path", "s3://id:se/cret@bucket"})
  void refusesAKeyInALocationWithoutRepeatingIt(String text) {
    assertThatThrownBy(() -> Location.parse(text))
        .hasMessageContaining("give credentials in the environment")
        .hasMessageNotContaining("cret");
    assertThat(Location.parse("hdfs://node:8020/user=a@b").name()).isEqualTo("user=a@b");
  }
}
