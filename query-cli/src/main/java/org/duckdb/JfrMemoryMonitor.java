package org.duckdb;

/**
 * Stands in for the pinned driver's class of this name, which starts Flight Recorder for events
 * that nobody here records, at a third of a short query's time. It has to precede the driver on the
 * class path; otherwise the driver's own is used, and all is as right but slower.
 */
final class JfrMemoryMonitor {
  private JfrMemoryMonitor() {}

  static void init() {}

  static void connectionOpened(DuckDBConnection connection) {}

  static void connectionClosed(long databaseAddress) {}
}
