package io.logshelf.writer.file;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The rows among a file's lines: all but the table's header and footer lines. */
final class DelimitedRows implements RowReader.Source {
  private static final int SAMPLED_LINES = 100;
  private static final String USUAL_DELIMITERS = "\u0001\t,;|";

  private final Table table;
  private final Lines lines;
  private final LineParser parser;
  private final int headerLines;
  private final int footerLines;

  /** Lines that may yet turn out to be the footer. */
  private final Queue<byte[]> ahead = new ArrayDeque<>();

  private long lineNumber;
  private long misfits;
  private String firstMisfit = "";

  DelimitedRows(Table table, Lines lines) {
    Delimiters delimiters = Delimiters.of(table);
    this.table = table;
    this.lines = lines;
    parser = new LineParser(table);
    headerLines = delimiters.headerLines();
    footerLines = delimiters.footerLines();
  }

  @Override
  public boolean next(Row row) throws IOException {
    byte[] line = nextLine();
    if (line != null) {
      parser.parse(line, row);
      if (parser.misfit() != null && misfits++ == 0) {
        firstMisfit = place() + ": " + parser.misfit();
      }
    }
    return line != null;
  }

  @Override
  public Optional<String> warning() {
    return misfits == 0
        ? Optional.empty()
        : Optional.of(
            "%s, so it reads as NULL%s"
                .formatted(
                    firstMisfit,
                    misfits == 1 ? "" : "; " + misfits + " lines are affected in all"));
  }

  @Override
  public void skip(int column) {
    parser.skip(column);
  }

  @Override
  public String place() {
    return "line " + lineNumber;
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }

  /**
   * Reads the first lines, and refuses a file in which most lack the table's delimiter and have
   * another instead. Hive would give a table of NULLs.
   */
  void requireDelimiter() throws IOException {
    int own = Delimiters.of(table).field();
    // Of the lines without the table's delimiter: any line may have it by chance, within a value.
    int[] linesWith = new int[256];

    int sampled = 0;
    for (byte[] line; sampled < SAMPLED_LINES && (line = nextLine()) != null; ) {
      boolean[] seen = new boolean[256];
      for (byte b : line) {
        seen[b & 0xFF] = true;
      }
      for (int b = 0; b < seen.length && !seen[own]; b++) {
        linesWith[b] += seen[b] ? 1 : 0;
      }

      sampled += line.length > 0 ? 1 : 0;
    }
    if (table.columns().size() == 1) {
      return;
    }
    // Text with spaces may well be a first column alone, but a number with spaces is not.
    String candidates = USUAL_DELIMITERS + (startsWithNumber() ? " " : "");
    for (int i = 0; i < candidates.length(); i++) {
      char other = candidates.charAt(i);
      if (linesWith[other] * 2 > sampled && !separatesFirstColumnsItems(other)) {
        throw new LogshelfException(
            "its fields seem to be separated by %s, but the delimiter of table %s is %s. Create the table with ROW FORMAT DELIMITED FIELDS TERMINATED BY %1$s"
                .formatted(Delimiters.shown(other), table.name(), Delimiters.shown(own)));
      }
    }
  }

  private boolean startsWithNumber() {
    return table.columns().get(0).type().isInteger();
  }

  private boolean separatesFirstColumnsItems(char other) {
    return table.columns().get(0).type().isNested() && Delimiters.of(table).separator(1) == other;
  }

  private byte @Nullable [] nextLine() throws IOException {
    for (byte[] line; (line = lines.next()) != null; ) {
      if (lineNumber < headerLines) {
        lineNumber++;
        continue;
      }
      ahead.add(line);
      if (ahead.size() > footerLines) {
        lineNumber++;
        return ahead.remove();
      }
    }
    return null;
  }
}
