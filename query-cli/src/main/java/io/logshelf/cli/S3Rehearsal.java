package io.logshelf.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.RoutingStorage;
import io.logshelf.catalog.storage.Storage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Sends each usual kind of request through the AWS SDK, so that {@link Preparation} sees the
 * classes that it loads. They go to a server in this process, which has two answers.
 */
final class S3Rehearsal {
  private static final String ABSENT = "<Error><Code>NoSuchKey</Code></Error>";
  private static final String FOUND =
      """
      <Result><EncodingType>url</EncodingType>
      <Contents><Key>folder/file</Key><Size>1</Size><LastModified>2026-01-02T03:04:05Z</LastModified></Contents>
      <CommonPrefixes><Prefix>folder/inner/</Prefix></CommonPrefixes></Result>""";

  private S3Rehearsal() {}

  /** Keeps its files in the folder. */
  static void run(Path folder) throws IOException {
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    HttpServer server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    server.createContext("/", S3Rehearsal::answer);
    server.start();
    Map<String, String> environment =
        Map.of(
            "AWS_ENDPOINT_URL", "http://127.0.0.1:" + server.getAddress().getPort(),
            "AWS_ACCESS_KEY_ID", "rehearsal",
            "AWS_SECRET_ACCESS_KEY", "rehearsal",
            "AWS_REGION", "us-east-1",
            "AWS_MAX_ATTEMPTS", "1");
    try (Storage storage = new RoutingStorage(environment, folder)) {
      send(storage, Files.createDirectories(folder).resolve("file"));
    } finally {
      server.stop(0);
    }
  }

  private static void send(Storage storage, Path local) throws IOException {
    Location file = Location.parse("s3://bucket/folder/file");
    Location absent = file.parent().child("absent");
    storage.list(file.parent());
    storage.hasFile(absent);
    storage.createIfAbsent(file, new byte[1]);
    storage.download(file, local);
    storage.put(local, file);
    storage.move(file, file.parent().child("moved"));
    storage.move(file, absent);
    storage.deleteAll(List.of(file));
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getRequestBody().readAllBytes();
      boolean absent = exchange.getRequestURI().getPath().endsWith("absent");
      byte[] body = (absent ? ABSENT : FOUND).getBytes(UTF_8);
      if (exchange.getRequestMethod().equals("HEAD")) {
        exchange.sendResponseHeaders(absent ? 404 : 200, -1);
      } else {
        exchange.sendResponseHeaders(absent ? 404 : 200, body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }
}
