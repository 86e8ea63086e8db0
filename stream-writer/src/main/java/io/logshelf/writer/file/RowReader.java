package io.logshelf.writer.file;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Reads a local file in a table's format as rows of the table's data columns. Other programs' files
 * will do. A column that the file lacks is NULL. Every failure is a {@link LogshelfException} that
 * names the file.
 */
public final class RowReader implements AutoCloseable {
  /** What a format provides. */
  interface Source extends Closeable {
    /** Sets the next row's values in an empty row. Returns false at the end. */
    boolean next(Row row) throws IOException;

    /** Allows it to leave a column NULL, where that saves work. */
    default void skip(int column) {}

    /** Where the last row came from, such as {@code line 7}. */
    String place();

    default Optional<String> warning() {
      return Optional.empty();
    }
  }

  interface Reading<T> {
    T read() throws IOException;
  }

  private final Source source;
  private final String shownName;

  private RowReader(Source source, String shownName) {
    this.source = source;
    this.shownName = shownName;
  }

  /**
   * Opens a file, after the checks of {@link DataFiles#describe}.
   *
   * @param shownName what messages call the file
   */
  public static RowReader open(Table table, Path file, String shownName) {
    DataFiles.describe(table, file, shownName);
    return openKnown(table, file, shownName);
  }

  /** Opens a file that is already the table's, however few of its columns it has. */
  static RowReader openKnown(Table table, Path file, String shownName) {
    return new RowReader(
        naming(
            shownName,
            () ->
                switch (table.format().fileFormat()) {
                  case PARQUET -> new ParquetRows(table, ParquetFooter.read(file), file);
                  case TEXTFILE, SEQUENCEFILE -> new DelimitedRows(table, Lines.open(table, file));
                }),
        shownName);
  }

  /** Replaces the row's content with the next row. Returns false at the end. */
  public boolean next(Row row) {
    row.clear();
    try {
      return source.next(row);
    } catch (UnfitValueException e) {
      throw e.at(place());
    } catch (IOException | RuntimeException e) {
      throw unreadable(shownName, e);
    }
  }

  void skip(int column) {
    source.skip(column);
  }

  /** The file and the line or row that was read last, for a message. */
  public String place() {
    return shownName + ", " + source.place();
  }

  /** Says where the lines so far held what is no value of its column, if any did. */
  public Optional<String> warning() {
    return source.warning().map(warning -> shownName + ", " + warning);
  }

  @Override
  public void close() {
    try {
      source.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a step of reading, and puts the file's name into any failure. */
  static <T> T naming(String shownName, Reading<T> step) {
    try {
      return step.read();
    } catch (IOException | RuntimeException e) {
      throw unreadable(shownName, e);
    }
  }

  /** The libraries answer a damaged file with all kinds of unchecked exception. */
  private static LogshelfException unreadable(String shownName, Exception cause) {
    String reason;
    if (cause instanceof LogshelfException || cause.getClass() == IOException.class) {
      reason = cause.getMessage();
    } else if (cause instanceof NoSuchFileException) {
      reason = "there is no such file";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else {
      reason =
          "it is damaged or cut short"
              + (cause.getMessage() == null ? "" : " (" + cause.getMessage() + ")");
    }
    return new LogshelfException("Cannot read " + shownName + ": " + reason, cause);
  }
}
