package io.logshelf.cli.terminal;

/**
 * Logs go to standard error, at the levels in {@code simplelogger.properties}. A logger's level is
 * fixed when it is made, so change these first.
 */
public final class Logging {
  private static final String OWN_LEVEL = "org.slf4j.simpleLogger.log.io.logshelf";
  private static final String LIBRARY_LEVEL = "org.slf4j.simpleLogger.defaultLogLevel";

  private Logging() {}

  /** Logs in detail, lets the libraries speak, and prints stack traces. */
  public static void debug() {
    System.setProperty(OWN_LEVEL, "debug");
    System.getProperties().putIfAbsent(LIBRARY_LEVEL, "info");
  }

  static boolean isDebug() {
    return "debug".equals(System.getProperty(OWN_LEVEL));
  }
}
