package io.logshelf.catalog.storage.hdfs;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.slf4j.LoggerFactory;

/** A client for each name node or name service, set up from Hadoop's configuration folder. */
final class NameNodes implements AutoCloseable {
  private final Configuration configuration = new Configuration();
  private final Map<String, DistributedFileSystem> clients = new HashMap<>();

  NameNodes(Map<String, String> environment) {
    Path folder = folderIn(environment);
    try {
      for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
        if (Files.exists(folder.resolve(name))) {
          configuration.addResource(new org.apache.hadoop.fs.Path(folder.resolve(name).toUri()));
        }
      }
      UserGroupInformation.setConfiguration(configuration);
    } catch (RuntimeException e) {
      throw new LogshelfException(
          "Cannot use Hadoop's configuration in %s: %s".formatted(folder, e.getMessage()), e);
    }
  }

  private static Path folderIn(Map<String, String> environment) {
    String given = environment.getOrDefault("HADOOP_CONF_DIR", "");
    if (given.isEmpty()) {
      String home = environment.getOrDefault("HADOOP_HOME", "");
      return home.isEmpty() ? Path.of("/etc/hadoop/conf") : Path.of(home, "etc", "hadoop");
    }
    if (!Files.isDirectory(Path.of(given))) {
      throw new LogshelfException("HADOOP_CONF_DIR is %s, which is not a folder".formatted(given));
    }
    return Path.of(given);
  }

  /** Not from Hadoop's own cache, whose shutdown hook would close it before the last commit. */
  synchronized DistributedFileSystem of(Location location) throws IOException {
    DistributedFileSystem client = clients.get(location.authority());
    if (client == null) {
      String root = "hdfs://" + location.authority() + "/";
      if (location.authority().isEmpty()) {
        root = configuration.getTrimmed("fs.defaultFS", "");
        if (!root.startsWith("hdfs://")) {
          throw new IOException(
              "it names no name node; write hdfs://host:port/path, or set HADOOP_CONF_DIR to a folder whose core-site.xml has fs.defaultFS");
        }
      }
      client = new DistributedFileSystem();
      client.initialize(new org.apache.hadoop.fs.Path(root).toUri(), configuration);
      clients.put(location.authority(), client);
    }
    return client;
  }

  @Override
  public synchronized void close() {
    for (DistributedFileSystem client : clients.values()) {
      try {
        client.close();
      } catch (IOException e) {
        LoggerFactory.getLogger(NameNodes.class).debug("Cannot close {}", client.getUri(), e);
      }
    }
    clients.clear();
  }
}
