package io.logshelf.cli.terminal;

import io.logshelf.catalog.text.TerminalText;

/**
 * One line on standard error that shows how far some work has come. It appears only on a screen,
 * and only once the work has taken a moment. Updates are cheap, and may come from any thread.
 */
public final class Progress implements AutoCloseable {
  private static final long FIRST_DELAY_MILLIS = 500;
  private static final long INTERVAL_MILLIS = 100;
  private static final int BAR_WIDTH = 20;
  private static final String ERASE_LINE = "\r\033[K";

  private final Terminal terminal;
  private long dueAtMillis;
  private boolean shown;

  Progress(Terminal terminal) {
    this.terminal = terminal;
    this.dueAtMillis =
        terminal.screen().showsErrors() && !"dumb".equals(terminal.environment().get("TERM"))
            ? terminal.clock().millis() + FIRST_DELAY_MILLIS
            : Long.MAX_VALUE;
  }

  /** Shows the text alone, for work of unknown size. */
  public synchronized void update(String text) {
    long now = terminal.clock().millis();
    if (now < dueAtMillis) {
      return;
    }
    dueAtMillis = now + INTERVAL_MILLIS;
    String line = TerminalText.escape(text);
    int room = terminal.screen().width() - 1;
    terminal.err().print(ERASE_LINE + (line.length() > room ? line.substring(0, room) : line));
    terminal.err().flush();
    shown = true;
  }

  /** Shows a bar, filled to a fraction between 0 and 1, before the text. */
  public void update(double fraction, String text) {
    double done = Math.max(0, Math.min(1, fraction));
    int filled = (int) (done * BAR_WIDTH);
    String bar = "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled);
    update(bar + " " + (int) (done * 100) + "% " + text);
  }

  /** Erases the line, so that something else can be printed. The next update draws it again. */
  public synchronized void clear() {
    if (shown) {
      terminal.err().print(ERASE_LINE);
      terminal.err().flush();
      shown = false;
    }
  }

  /** Erases the line for good. */
  @Override
  public synchronized void close() {
    clear();
    dueAtMillis = Long.MAX_VALUE;
  }
}
