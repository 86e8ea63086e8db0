package io.logshelf.writer.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat.FileFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a file is, by its first bytes. */
enum FileKind {
  PARQUET("PAR1[\\x15\\x00].*", "a Parquet file", FileFormat.PARQUET),
  SEQUENCE("SEQ[\\x04-\\x06].{1,2}(org|com|java).*", "a SequenceFile", FileFormat.SEQUENCEFILE),
  GZIP("\\x1f\\x8b.*", "gzip", FileFormat.TEXTFILE),
  ZSTD("\\x28\\xb5\\x2f\\xfd.*", "zstd", FileFormat.TEXTFILE),
  UTF_16("(\\xff\\xfe|\\xfe\\xff).*", "UTF-16 text", null),
  BZIP2("BZh[1-9]1AY&SY.*", "bzip2", null),
  ZIP("PK\\x03\\x04.*", "a zip archive or a workbook", null),
  TEXT(".*", "text", FileFormat.TEXTFILE);

  private final Pattern start;
  private final String description;
  private final @Nullable FileFormat format;

  FileKind(String start, String description, @Nullable FileFormat format) {
    this.start = Pattern.compile(start, Pattern.DOTALL);
    this.description = description;
    this.format = format;
  }

  static FileKind of(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return of(in);
    }
  }

  static FileKind of(InputStream in) throws IOException {
    String start = new String(in.readNBytes(16), ISO_8859_1);
    for (FileKind kind : values()) {
      if (kind.start.matcher(start).matches()) {
        return kind;
      }
    }
    return TEXT;
  }

  void requireFormatOf(Table table) {
    FileFormat wanted = table.format().fileFormat();
    if (format == wanted) {
      return;
    }
    throw new LogshelfException(
        "it is %s, and table %s is STORED AS %s. %s"
            .formatted(
                description,
                table.name(),
                wanted,
                format == null
                    ? "Save it as UTF-8 text first"
                    : "Load it into a table STORED AS " + format + ", and INSERT from there"));
  }
}
