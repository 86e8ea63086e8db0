package io.logshelf.writer.stream;

/** The names of the marks that the stream keeps with a table. */
public final class StreamMarks {
  /** Set on a table that was rebuilt from its directories, until it is told where to start. */
  public static final String POSITIONS_LOST = "stream.positions-lost";

  /** When a writer last started. Writing it proves at once that the warehouse takes commits. */
  static final String STARTED_AT = "stream.started-at";

  /** Followed by the id of a cluster that has fed the table. Holds its address, or EMBEDDED. */
  public static final String CLUSTER = "stream.cluster.";

  public static final String EMBEDDED = "embedded";

  private StreamMarks() {}
}
