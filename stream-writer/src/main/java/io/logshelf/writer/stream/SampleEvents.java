package io.logshelf.writer.stream;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;

/** Made-up JSON log events of a small web shop. The same seed and times give the same events. */
public final class SampleEvents {
  private static final List<Machine> MACHINES =
      List.of(
          new Machine("web-1", "storefront", "/products/"),
          new Machine("web-2", "storefront", "/products/"),
          new Machine("web-3", "storefront", "/search?page="),
          new Machine("api-1", "orders", "/orders/"),
          new Machine("api-2", "orders", "/carts/"),
          new Machine("pay-1", "payments", "/charges/"));

  private record Machine(String host, String service, String pathPrefix) {}

  private record Outcome(String level, int status, String message) {}

  private final SplittableRandom random;

  public SampleEvents(long seed) {
    this.random = new SplittableRandom(seed);
  }

  /** One event at that time, as a line of JSON without its line end. */
  public String next(Instant time) {
    Machine machine = MACHINES.get(random.nextInt(MACHINES.size()));
    String path = machine.pathPrefix() + random.nextInt(1, 1000);
    Outcome outcome = outcome(machine, path);
    long latencyMillis =
        outcome.status() == 504 ? 5000 : 2 + (long) (40 * random.nextExponential());
    return "{\"timestamp\":\""
        + time.truncatedTo(ChronoUnit.MILLIS)
        + ("\",\"host\":\"" + machine.host())
        + ("\",\"level\":\"" + outcome.level())
        + ("\",\"message\":\"" + outcome.message())
        + ("\",\"service\":\"" + machine.service())
        + ("\",\"path\":\"" + path)
        + ("\",\"status\":" + outcome.status())
        + (",\"latency_ms\":" + latencyMillis)
        + (",\"trace_id\":\"" + HexFormat.of().toHexDigits(random.nextLong()) + "\"}");
  }

  private Outcome outcome(Machine machine, String path) {
    int roll = random.nextInt(1000);
    if (roll < 30 && machine.service().equals("payments")) {
      return new Outcome("ERROR", 504, "timeout waiting for the card network");
    }
    if (roll < 3) {
      return new Outcome("ERROR", 500, "connection to the database was reset");
    }
    if (roll < 60) {
      return new Outcome("WARN", 404, "nothing at " + path);
    }
    return new Outcome("INFO", 200, "served " + path);
  }
}
