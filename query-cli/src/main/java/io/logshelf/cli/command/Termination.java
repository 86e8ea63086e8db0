package io.logshelf.cli.command;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jline.utils.Signals;

/**
 * While it is open, SIGTERM and Ctrl-C ask a command to finish, and so to exit as it would have
 * anyway. A second signal ends the process at once.
 */
final class Termination implements AutoCloseable {
  private static final int EXIT_INTERRUPTED = 130;

  private final Map<String, Object> previousHandlers = new LinkedHashMap<>();
  private final AtomicBoolean requested = new AtomicBoolean();

  Termination(Runnable finish) {
    Runnable handler =
        () -> {
          if (requested.getAndSet(true)) {
            Runtime.getRuntime().halt(EXIT_INTERRUPTED);
          }
          finish.run();
        };
    for (String signal : List.of("TERM", "INT")) {
      previousHandlers.put(signal, Signals.register(signal, handler));
    }
  }

  @Override
  public void close() {
    previousHandlers.forEach(Signals::unregister);
  }
}
