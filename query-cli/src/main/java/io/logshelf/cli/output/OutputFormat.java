package io.logshelf.cli.output;

import java.util.Locale;

/** How rows are printed. */
public enum OutputFormat {
  /** Aligned in a box, for people. */
  TABLE,
  /** As Hive prints them: no header, and NULL as {@code NULL}. */
  TSV,
  /** RFC 4180 with a header, safe to open in a spreadsheet. */
  CSV,
  /** An object a line, with every value exact. */
  JSONL;

  /** As the user types it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
