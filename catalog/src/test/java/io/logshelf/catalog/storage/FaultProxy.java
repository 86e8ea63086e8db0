package io.logshelf.catalog.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands in front of the test's S3 server, and breaks the requests that a test picks. */
public final class FaultProxy implements AutoCloseable {
  private static final Pattern LENGTH = Pattern.compile("(?i)\r\ncontent-length: (\\d+)");

  /** What happens to a request. Those that end in AFTER have reached the server. */
  public enum Fault {
    NONE,
    SILENCE_BEFORE,
    SILENCE_AFTER,
    CUT_BEFORE,
    CUT_AFTER,
    CUT_IN_BODY,
    SLOW_DOWN,
    SLOW_DOWN_AFTER,
    CONFLICT,
    NOT_IMPLEMENTED,
    TOO_LARGE_TO_COPY,
    NO_SUCH_UPLOAD_AFTER,
    /** As a store does that does not know If-None-Match: the object is deleted first. */
    IGNORE_CONDITION
  }

  private final TestS3 s3;
  private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile Function<String, Fault> rule = head -> Fault.NONE;

  public FaultProxy(TestS3 s3) throws IOException {
    this.s3 = s3;
    threads.execute(this::accept);
  }

  /** The variables that lead through this proxy. */
  public Map<String, String> environment() {
    Map<String, String> environment = s3.environment();
    environment.put("AWS_ENDPOINT_URL", "http://127.0.0.1:" + listener.getLocalPort());
    return environment;
  }

  /** The rule gets each request's first line and headers. */
  public void decide(Function<String, Fault> newRule) {
    rule = newRule;
  }

  /** Breaks the next so many requests whose head holds the pattern. Counts down as it does. */
  public AtomicInteger breakNext(int count, String pattern, Fault fault) {
    AtomicInteger left = new AtomicInteger(count);
    Pattern wanted = Pattern.compile(pattern);
    decide(
        head ->
            wanted.matcher(head).find() && left.getAndUpdate(n -> Math.max(0, n - 1)) > 0
                ? fault
                : Fault.NONE);
    return left;
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        threads.execute(() -> serve(client));
      }
    } catch (IOException closed) {
      threads.shutdown();
    }
  }

  /** One request a connection. */
  private void serve(Socket client) {
    try (client) {
      client.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(client.getInputStream());
      OutputStream out = client.getOutputStream();
      String head = readHead(in);
      if (head.contains("100-continue")) {
        out.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
      }
      Matcher length = LENGTH.matcher(head);
      byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
      Fault fault = rule.apply(head);
      if (fault.name().endsWith("AFTER")) {
        forward(head, body);
      }
      out.write(answer(fault, head, body).getBytes(ISO_8859_1));
      if (fault.name().startsWith("SILENCE")) {
        in.transferTo(OutputStream.nullOutputStream());
      }
    } catch (IOException clientHasGone) {
      // That is how a time-out ends.
    }
  }

  private String answer(Fault fault, String head, byte[] body) throws IOException {
    return switch (fault) {
      case NONE -> forward(head, body);
      case SILENCE_BEFORE, SILENCE_AFTER, CUT_BEFORE, CUT_AFTER -> "";
      case CUT_IN_BODY -> {
        String whole = forward(head, body);
        yield whole.substring(0, (whole.indexOf("\r\n\r\n") + 4 + whole.length()) / 2);
      }
      case SLOW_DOWN, SLOW_DOWN_AFTER -> error(head, 503, "SlowDown");
      case CONFLICT -> error(head, 409, "ConditionalRequestConflict");
      case NOT_IMPLEMENTED -> error(head, 501, "NotImplemented");
      case TOO_LARGE_TO_COPY -> error(head, 400, "InvalidRequest");
      case NO_SUCH_UPLOAD_AFTER -> error(head, 404, "NoSuchUpload");
      case IGNORE_CONDITION -> {
        String key = URI.create(head.split(" ", 3)[1]).getPath().split("/", 3)[2];
        s3.client().deleteObject(object -> object.bucket(TestS3.BUCKET).key(key));
        yield forward(head, body);
      }
    };
  }

  private String forward(String head, byte[] body) throws IOException {
    String passed =
        head.replaceAll("(?i)\r\n(expect|connection):[^\r]*", "")
            .replace("\r\n\r\n", "\r\nConnection: close\r\n\r\n");
    try (Socket server = new Socket(s3.endpoint().getHost(), s3.endpoint().getPort())) {
      server.setTcpNoDelay(true);
      server.getOutputStream().write(passed.getBytes(ISO_8859_1));
      server.getOutputStream().write(body);
      return new String(server.getInputStream().readAllBytes(), ISO_8859_1);
    }
  }

  private static String error(String head, int status, String code) {
    String body = "<Error><Code>%s</Code><Message>Injected</Message></Error>".formatted(code);
    return "HTTP/1.1 %d Error\r\nContent-Length: %d\r\nConnection: close\r\n\r\n%s"
        .formatted(status, body.length(), head.startsWith("HEAD") ? "" : body);
  }

  private static String readHead(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      head.append((char) next);
    }
    return head.toString();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
