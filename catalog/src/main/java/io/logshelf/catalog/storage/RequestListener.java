package io.logshelf.catalog.storage;

/** Hears of each request to S3 or HDFS, retries included, on any thread. */
public interface RequestListener {
  /** How a request ended. */
  enum Outcome {
    OK,
    /** There is no such file, which is often the answer that was hoped for. */
    ABSENT,
    /** Another writer has taken the name. */
    CONFLICT,
    /** The credentials are wrong, or do not allow it. */
    DENIED,
    THROTTLED,
    /** Any other error, or no answer. */
    FAILED
  }

  /** The operation has the store's own name for it, such as {@code PutObject}. */
  void requested(String operation, Outcome outcome);
}
