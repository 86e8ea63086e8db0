package io.logshelf.writer.stream;

/** A wait that must be seen through, such as that for a last commit. */
interface Waiting {
  void await() throws InterruptedException;

  /** Waits, and leaves the thread interrupted if it was meanwhile. */
  static void throughInterrupts(Waiting waiting) {
    boolean interrupted = false;
    while (true) {
      try {
        waiting.await();
        break;
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
