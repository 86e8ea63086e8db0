package io.logshelf.writer.file;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.StoredColumn;
import io.logshelf.catalog.storage.StorageException;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat.FileFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** Whole data files on local disk: what they hold, and whether they suit a table. */
public final class DataFiles {
  /** The table property that says at what size a new file is begun. */
  public static final String FILE_SIZE = "logshelf.file-size";

  /**
   * The {@link FileContent#rewrites} of another program's file. It may hold more than the table
   * shows, such as nanoseconds or extra fields, so compaction leaves it as it is.
   */
  public static final int FOREIGN = FileContent.UNKNOWN;

  private static final long DEFAULT_FILE_BYTES = 128_000_000;

  private DataFiles() {}

  /** The size at which the table's files roll, and which compaction aims for. */
  public static long targetBytes(Table table) {
    String text = table.properties().get(FILE_SIZE);
    if (text == null) {
      return DEFAULT_FILE_BYTES;
    }
    Matcher size =
        Pattern.compile("([1-9]\\d{0,8}) ?([kmg])b").matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new LogshelfException(
          "Table %s: %s is '%s'; give a size such as 500kB, 128MB or 1GB"
              .formatted(table.name(), FILE_SIZE, text));
    }
    return Long.parseLong(size.group(1)) * (long) Math.pow(1000, "kmg".indexOf(size.group(2)) + 1);
  }

  /**
   * What a glance tells: a Parquet file's footer, or only the size of any other. Refuses a file of
   * another format, one with another delimiter, and Parquet columns that are not the table's.
   *
   * @param shownName what messages call the file
   */
  public static FileContent describe(Table table, Path file, String shownName) {
    return RowReader.naming(
        shownName,
        () -> {
          if (Files.size(file) > 0) {
            FileKind.of(file).requireFormatOf(table);
          }
          if (table.format().fileFormat() == FileFormat.PARQUET) {
            return describe(table, ParquetFooter.read(file));
          }
          try (Lines lines = Lines.open(table, file)) {
            new DelimitedRows(table, lines).requireDelimiter();
          }
          return FileContent.unread(Files.size(file)).withRewrites(FOREIGN);
        });
  }

  /** As {@link #describe}, but reads every row, and so adds the row count and the checksum. */
  public static FileContent scan(
      Table table, Path file, String shownName, Consumer<String> warnings) {
    FileContent glance = describe(table, file, shownName);
    long rows = 0;
    try (RowReader reader = RowReader.openKnown(table, file, shownName)) {
      for (Row row = new Row(); reader.next(row); ) {
        rows++;
      }
      reader.warning().ifPresent(warnings);
    }
    long checksum = RowReader.naming(shownName, () -> crc32c(Files.newInputStream(file)));
    return new FileContent(
        glance.sizeBytes(), rows, checksum, glance.bucket(), glance.rewrites(), glance.columns());
  }

  /** For a text file that starts so. Hive and Spark tell its compression by its name alone. */
  public static String textExtension(InputStream start) throws IOException {
    return switch (FileKind.of(start)) {
      case GZIP -> "txt.gz";
      case ZSTD -> "txt.zst";
      default -> "txt";
    };
  }

  /** What a Parquet file says of itself, whatever table it is of. */
  public record SelfDescription(FileContent content, FooterNotes notes) {}

  /** Empty for a file that is not Parquet. */
  public static Optional<SelfDescription> describeAlone(Path file, String shownName) {
    return RowReader.naming(
        shownName,
        () -> {
          if (FileKind.of(file) != FileKind.PARQUET) {
            return Optional.empty();
          }
          ParquetFooter footer = ParquetFooter.read(file);
          return Optional.of(new SelfDescription(footer.content(), footer.notes()));
        });
  }

  /** The checksum of all that is left in the stream, which is then closed. */
  public static long crc32c(InputStream in) throws IOException {
    try (CheckedInputStream checked = new CheckedInputStream(in, new CRC32C())) {
      checked.transferTo(OutputStream.nullOutputStream());
      return checked.getChecksum().getValue();
    }
  }

  /** The part of a file that a query needs: these columns, of at most so many rows. */
  public record Excerpt(List<Column> columns, long maxRows) {}

  /**
   * Writes part of one of the table's files to a Parquet file, outside any warehouse.
   *
   * @param shownName what messages call the source
   */
  public static FileContent copyToParquet(
      Table table, Path source, String shownName, Excerpt excerpt, Path target) {
    FileOutput output = new FileOutput();
    try (output;
        RowReader reader = RowReader.openKnown(table, source, shownName);
        ParquetEncoder encoder =
            new ParquetEncoder(table, Effort.FAST, ParquetEncoder.MAX_ROW_GROUP_BYTES, output)) {
      for (int i = 0; i < table.columns().size(); i++) {
        if (!excerpt.columns().contains(table.columns().get(i))) {
          reader.skip(i);
        }
      }
      output.open(target);
      encoder.begin(PartitionKey.ROOT);
      long rows = 0;
      for (Row row = new Row(); rows < excerpt.maxRows() && reader.next(row); rows++) {
        encoder.write(row.array(), 0, row.sizeBytes());
      }
      List<StoredColumn> columns = encoder.end();
      output.drain();
      return new FileContent(
          output.position(), rows, output.crc32c(), FileContent.UNKNOWN, 0, columns);
    } catch (IOException e) {
      throw new StorageException("write " + target, e);
    }
  }

  private static FileContent describe(Table table, ParquetFooter footer) {
    if (ParquetRows.match(table, footer).isEmpty()) {
      throw new LogshelfException(
          "it has none of the columns of table %s, which are matched by name. Its own are %s"
              .formatted(table.name(), footer.fields().stream().map(StoredField::name).toList()));
    }
    return footer.content();
  }
}
