package io.logshelf.writer.broker;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.moves.Layout;
import io.logshelf.catalog.storage.Location;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** A real single-node Kafka in this process. It listens on loopback only, and keeps its data. */
public final class EmbeddedBroker implements AutoCloseable {
  public static final String HOST = "127.0.0.1";
  public static final int DEFAULT_PORT = 9092;

  /** How many partitions a topic gets unless its creator says otherwise. */
  public static final int PARTITIONS = 4;

  private static final int NODE = 1;
  private static final String CONTROLLER = "CONTROLLER";

  private final KafkaRaftServer server;
  private final int port;

  private EmbeddedBroker(KafkaRaftServer server, int port) {
    this.server = server;
    this.port = port;
  }

  /** Where a warehouse keeps its broker's data. */
  public static Path folderIn(Location warehouse) {
    if (!warehouse.isLocal()) {
      throw new LogshelfException(
          "The embedded Kafka cannot keep its data in %s. Give --bootstrap-servers, or a local folder with --broker-data"
              .formatted(warehouse));
    }
    return new Layout(warehouse).ownFolder().child("kafka").toPath();
  }

  /** Starts the broker whose data is in that folder, or a new one. Port 0 takes a free one. */
  public static EmbeddedBroker start(Path folder, int port) {
    return start(folder, port, Map.of());
  }

  /** The same, with some of Kafka's broker settings replaced. */
  static EmbeddedBroker start(Path folder, int port, Map<String, String> overrides) {
    int clientPort = freePort(port);
    Map<String, String> settings = settings(folder, clientPort, freePort(0));
    settings.putAll(overrides);
    try {
      formatIfNew(folder);
      KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.apply(settings, false), Time.SYSTEM);
      server.startup();
      return new EmbeddedBroker(server, clientPort);
    } catch (Exception e) {
      throw new LogshelfException(
          "The embedded Kafka cannot start in %s: %s. The folder must be writable, and in use by no other logshelf"
              .formatted(folder, e),
          e);
    }
  }

  /** What clients give as their bootstrap servers. */
  public String address() {
    return HOST + ":" + port;
  }

  public int port() {
    return port;
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }

  private static Map<String, String> settings(Path folder, int port, int controllerPort) {
    String address = HOST + ":" + port;
    String controller = HOST + ":" + controllerPort;
    Map<String, String> settings = new HashMap<>();
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", Integer.toString(NODE));
    settings.put("controller.quorum.voters", NODE + "@" + controller);
    settings.put("controller.listener.names", CONTROLLER);
    settings.put("listeners", "CLIENT://" + address + "," + CONTROLLER + "://" + controller);
    settings.put("advertised.listeners", "CLIENT://" + address);
    settings.put("inter.broker.listener.name", "CLIENT");
    settings.put("listener.security.protocol.map", "CLIENT:PLAINTEXT," + CONTROLLER + ":PLAINTEXT");
    settings.put("log.dirs", folder.toString());
    settings.put("num.partitions", Integer.toString(PARTITIONS));
    settings.put("offsets.topic.replication.factor", "1");
    settings.put("offsets.topic.num.partitions", "1");
    settings.put("transaction.state.log.replication.factor", "1");
    settings.put("transaction.state.log.min.isr", "1");
    settings.put("transaction.state.log.num.partitions", "1");
    settings.put("group.initial.rebalance.delay.ms", "0");
    settings.put("group.min.session.timeout.ms", "1000");
    settings.put("message.max.bytes", Integer.toString(32 << 20));
    // A shipper with a wrong clock is the writer's to handle, not the broker's to refuse.
    settings.put("log.message.timestamp.after.max.ms", Long.toString(Long.MAX_VALUE));
    // The broker shares a small heap with the writer; by default this buffer alone takes 128 MB.
    settings.put("log.cleaner.dedupe.buffer.size", Integer.toString(2 << 20));
    settings.put("num.network.threads", "2");
    settings.put("num.io.threads", "2");
    // There is no other node to hand over to, and a restart must not wait out a killed one's lease.
    settings.put("controlled.shutdown.enable", "false");
    settings.put("broker.heartbeat.interval.ms", "500");
    settings.put("broker.session.timeout.ms", "3000");
    return settings;
  }

  private static void formatIfNew(Path folder) throws Exception {
    if (Files.exists(folder.resolve("meta.properties"))) {
      return;
    }
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
        .setNodeId(NODE)
        .setClusterId(Uuid.randomUuid().toString())
        .setControllerListenerName(CONTROLLER)
        .addDirectory(folder.toString())
        .setMetadataLogDirectory(folder.toString())
        .run();
  }

  private static int freePort(int wanted) {
    try (ServerSocket probe = new ServerSocket()) {
      probe.setReuseAddress(true);
      probe.bind(new InetSocketAddress(InetAddress.getAllByName(HOST)[0], wanted));
      return probe.getLocalPort();
    } catch (IOException | IllegalArgumentException e) {
      throw new LogshelfException(
          "The embedded Kafka cannot listen on %s:%d: %s. If a Kafka runs there, give --bootstrap-servers %s:%d; if not, choose another --broker-port"
              .formatted(HOST, wanted, e.getMessage(), HOST, wanted),
          e);
    }
  }
}
