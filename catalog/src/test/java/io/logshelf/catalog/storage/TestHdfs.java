package io.logshelf.catalog.storage;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** The real HDFS that all tests of a module share: a name node and a data node, on loopback. */
public final class TestHdfs {
  private final Path settings;
  private final String root;

  private static final class Shared {
    static final TestHdfs CLUSTER = new TestHdfs();
  }

  private TestHdfs() {
    try {
      Path folder = Files.createTempDirectory(Path.of("target"), "hdfs-").toAbsolutePath();
      Configuration server = new HdfsConfiguration();
      server.set("dfs.namenode.rpc-bind-host", "127.0.0.1");
      // Otherwise closing a file waits 400 ms whenever the data node's report comes second.
      server.setInt("dfs.namenode.file.close.num-committed-allowed", 1);
      MiniDFSCluster cluster =
          new MiniDFSCluster.Builder(server, folder.resolve("data").toFile()).build();
      root = "hdfs://127.0.0.1:" + cluster.getNameNodePort();
      Configuration client = new Configuration(false);
      client.set("fs.defaultFS", root);
      client.setInt("dfs.replication", 1);
      settings = Files.createDirectory(folder.resolve("conf"));
      try (OutputStream out = Files.newOutputStream(settings.resolve("core-site.xml"))) {
        client.writeXml(out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static TestHdfs shared() {
    return Shared.CLUSTER;
  }

  /** The variables that lead to this cluster, in a map that the caller may change. */
  public Map<String, String> environment() {
    return new HashMap<>(Map.of("HADOOP_CONF_DIR", settings.toString()));
  }

  public Location newFolder() {
    return Location.parse(root + "/" + UUID.randomUUID());
  }
}
