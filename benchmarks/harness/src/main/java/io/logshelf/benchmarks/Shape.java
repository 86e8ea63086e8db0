package io.logshelf.benchmarks;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A kind of event, and the query by which Spark makes the same columns of it. */
enum Shape {
  /** Twelve fields of a web service's log. */
  FLAT {
    @Override
    void write(StringBuilder out, Basics event, SplittableRandom random) {
      int status = random.nextInt(12) > 0 ? 200 : pick(List.of(301, 403, 404, 404, 502), random);
      out.append("{\"timestamp\":\"").append(event.time());
      out.append("\",\"host\":\"").append(event.host());
      out.append("\",\"seq\":").append(event.seq());
      out.append(",\"level\":\"").append(status > 499 ? "ERROR" : status > 399 ? "WARN" : "INFO");
      out.append("\",\"service\":\"").append(pick(SERVICES, random));
      out.append("\",\"verb\":\"").append(random.nextInt(3) > 0 ? "GET" : "POST");
      out.append("\",\"url\":\"/v2/").append(pick(SERVICES, random));
      out.append('/').append(random.nextInt(80_000));
      out.append("\",\"status\":").append(status);
      out.append(",\"took_ms\":").append(Math.round(3000 * random.nextExponential()) / 100.0);
      out.append(",\"peer\":\"10.4.").append(random.nextInt(50));
      out.append('.').append(random.nextInt(250));
      out.append("\",\"trace_id\":\"").append(traceId(event.seq()));
      message(out.append("\",\"message\":\""), random).append("\"}");
    }

    @Override
    String sparkQuery() {
      return fromJson(
          "timestamp TIMESTAMP, host STRING, seq BIGINT, level STRING, service STRING, verb STRING,"
              + " url STRING, status INT, took_ms DOUBLE, peer STRING, trace_id STRING, message STRING",
          "timestamp AS ts, * EXCEPT (timestamp)");
    }
  },

  FILEBEAT {
    @Override
    void write(StringBuilder out, Basics event, SplittableRandom random) {
      String host = event.host();
      out.append("{\"@timestamp\":\"").append(event.time());
      out.append(
          "\",\"@metadata\":{\"beat\":\"filebeat\",\"type\":\"_doc\",\"version\":\"9.1.0\"}");
      message(out.append(",\"seq\":").append(event.seq()).append(",\"message\":\""), random);
      out.append("\",\"log\":{\"offset\":").append(event.seq() * 97);
      out.append(",\"file\":{\"path\":\"/var/log/").append(pick(SERVICES, random));
      out.append(".log\"}},\"input\":{\"type\":\"filestream\"},\"host\":{\"name\":\"").append(host);
      out.append("\",\"os\":{\"family\":\"debian\",\"kernel\":\"6.12.0\"}},\"agent\":{\"id\":\"");
      out.append(traceId(host.hashCode())).append("\",\"name\":\"").append(host);
      out.append(
          "\",\"type\":\"filebeat\",\"version\":\"9.1.0\"},\"ecs\":{\"version\":\"8.0.0\"}}");
    }

    @Override
    String sparkQuery() {
      return fromJson(
          "`@timestamp` TIMESTAMP, `@metadata` STRING, seq BIGINT, message STRING, log STRING,"
              + " input STRING, host STRUCT<name: STRING, os: STRING>, agent STRING, ecs STRING",
          "`@timestamp` AS ts, host.name AS host, host.os, * EXCEPT (`@timestamp`, host)");
    }
  },

  /** A hundred fields, numbers and words by turns. */
  WIDE {
    private static final int MORE = 97;

    @Override
    void write(StringBuilder out, Basics event, SplittableRandom random) {
      out.append("{\"timestamp\":\"").append(event.time());
      out.append("\",\"host\":\"").append(event.host()).append("\",\"seq\":").append(event.seq());
      for (int i = 0; i < MORE; i++) {
        out.append(",\"field_").append(i).append("\":");
        if (i % 2 == 0) {
          out.append(random.nextInt(10 + i * i));
        } else {
          out.append('"').append(pick(SERVICES, random)).append(random.nextInt(i)).append('"');
        }
      }
      out.append('}');
    }

    @Override
    String sparkQuery() {
      return fromJson(
          IntStream.range(0, MORE)
              .mapToObj(i -> ", field_" + i + (i % 2 == 0 ? " BIGINT" : " STRING"))
              .collect(joining("", "timestamp TIMESTAMP, host STRING, seq BIGINT", "")),
          "timestamp AS ts, * EXCEPT (timestamp)");
    }
  },

  /** RFC 5424, with the event's number as its message id. */
  SYSLOG {
    @Override
    void write(StringBuilder out, Basics event, SplittableRandom random) {
      out.append('<').append(24 + random.nextInt(8)).append(">1 ").append(event.time());
      out.append(' ').append(event.host()).append(' ').append(pick(SERVICES, random));
      out.append(' ').append(random.nextInt(900, 999)).append(' ').append(event.seq());
      message(out.append(" - "), random);
    }

    @Override
    String sparkQuery() {
      return """
             SELECT timestamp(p[1]) AS ts, p[2] AS host, p[3] AS app, p[4] AS procid, p[5] AS msgid,
               p[7] AS message, int(substr(p[0], 2, length(p[0]) - 3)) AS priority
             FROM (SELECT split(line, ' ', 8) AS p FROM records)""";
    }

    @Override
    String numberColumn() {
      return "msgid";
    }
  };

  private static final List<String> SERVICES =
      List.of("billing", "catalogue", "checkout", "edge", "login", "mailer", "stock");

  /** What all shapes have. Events are numbered from 0. */
  record Basics(long seq, Instant time, String host) {}

  abstract void write(StringBuilder out, Basics event, SplittableRandom random);

  /** Reads {@code line} from {@code records}, and gives {@code ts}, {@code host} and the rest. */
  abstract String sparkQuery();

  String numberColumn() {
    return "seq";
  }

  /** Looks random, and is known for every event. */
  static String traceId(long seq) {
    SplittableRandom random = new SplittableRandom(seq);
    return HexFormat.of().toHexDigits(random.nextLong())
        + HexFormat.of().toHexDigits(random.nextLong());
  }

  private static String fromJson(String schema, String columns) {
    return "SELECT %s FROM (SELECT e.* FROM (SELECT from_json(line, '%s') AS e FROM records))"
        .formatted(columns, schema);
  }

  private static StringBuilder message(StringBuilder out, SplittableRandom random) {
    int number = random.nextInt(60_000);
    return switch (random.nextInt(5)) {
      case 0 -> out.append("basket of customer ").append(number).append(" was saved for later");
      case 1 -> out.append("wrote ").append(number).append(" bytes and closed the connection");
      case 2 -> out.append("parcel ").append(number).append(" is on its way to Tromsø");
      case 3 -> out.append("the price list was fresh, so nothing was fetched");
      default -> out.append("retrying job ").append(number).append(" after a busy answer upstream");
    };
  }

  private static <T> T pick(List<T> values, SplittableRandom random) {
    return values.get(random.nextInt(values.size()));
  }
}
