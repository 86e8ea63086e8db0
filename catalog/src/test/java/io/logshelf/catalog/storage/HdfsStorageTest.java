package io.logshelf.catalog.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class HdfsStorageTest extends StorageContract {
  @Override
  protected Storage storage() {
    return new RoutingStorage(TestHdfs.shared().environment(), local);
  }

  @Override
  protected Location newRoot() {
    return TestHdfs.shared().newFolder();
  }

  @Test
  void takesTheNameNodeFromTheConfigurationFolder() throws IOException {
    write("file", "text");
    Location unnamed = Location.parse("hdfs://" + root.path() + "/file");

    assertThat(read(unnamed)).isEqualTo("text");
    assertThat(storage.canonical(unnamed)).isEqualTo(root.child("file"));
    assertThat(storage.list(unnamed)).isEmpty();
  }

  @Test
  void saysWhatIsWrongWithTheConfiguration() {
    Location unnamed = Location.parse("hdfs:///warehouse");
    Storage empty = new RoutingStorage(Map.of("HADOOP_CONF_DIR", local.toString()), local);
    Storage missing = new RoutingStorage(Map.of("HADOOP_CONF_DIR", local + "/none"), local);

    assertThatThrownBy(() -> empty.list(unnamed)).hasMessageContaining("names no name node");
    assertThatThrownBy(() -> missing.list(unnamed)).hasMessageContaining("is not a folder");
  }
}
