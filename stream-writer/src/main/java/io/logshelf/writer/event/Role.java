package io.logshelf.writer.event;

import java.util.List;

/** What every event may have, and the paths under which shippers send it, best first. */
enum Role {
  TIME(
      "ts",
      EventProperties.TIME_FIELD,
      "timestamp @timestamp time ts timereported __realtime_timestamp @t datetime event_time eventtime time_iso8601 time_local asctime timemillis"),
  HOST(
      "host",
      EventProperties.HOST_FIELD,
      "host host.name host.hostname hostname _hostname fromhost kubernetes.host beat.hostname host.ip"),
  LEVEL(
      "level",
      EventProperties.LEVEL_FIELD,
      "level log.level severity severity_text levelname loglevel log_level lvl @l priority"),
  MESSAGE("message", EventProperties.MESSAGE_FIELD, "message msg short_message log @m @message");

  private final String column;
  private final String property;
  private final String usualPaths;

  Role(String column, String property, String usualPaths) {
    this.column = column;
    this.property = property;
    this.usualPaths = usualPaths;
  }

  /** The data or partition column that takes it. */
  String column() {
    return column;
  }

  /** The table property that names other paths. */
  String property() {
    return property;
  }

  List<String> usualPaths() {
    return List.of(usualPaths.split(" "));
  }
}
