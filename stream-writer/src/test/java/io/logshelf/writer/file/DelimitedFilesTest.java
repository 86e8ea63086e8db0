package io.logshelf.writer.file;

import static io.logshelf.writer.file.Tables.values;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.github.luben.zstd.Zstd;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableFormat;
import io.logshelf.catalog.table.TableFormat.FileFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

final class DelimitedFilesTest extends WithWarehouse {
  private static final Table PEOPLE = Tables.csv(Simple.INT, Simple.STRING);
  private static final ColumnType WORDS = new ColumnType.ArrayOf(Simple.STRING);

  private final List<List<Object>> rows = Tables.randomRows(Tables.ALL, 400, new Random(2));

  @Test
  void hiveReadsOurTextAndWeReadHives() throws IOException, SerDeException {
    Table table = Tables.of(Tables.ALL).withFormat(TableFormat.TEXT);
    Hive hive = new Hive(table);
    List<String> ours = Files.readAllLines(writeOne(table, rows));
    List<String> theirs = new ArrayList<>();

    for (int i = 0; i < rows.size(); i++) {
      assertThat(hive.readsAs(new Text(ours.get(i)), rows.get(i))).as(ours.get(i)).isTrue();
      theirs.add(hive.serialize(rows.get(i)).toString());
    }
    assertThat(Tables.shown(Tables.read(table, Files.write(folder.resolve("hive"), theirs))))
        .isEqualTo(Tables.shown(rows));
  }

  @Test
  void escapesAsHiveDoes() throws IOException, SerDeException {
    Map<String, String> serde =
        Map.of(
            TableFormat.FIELD_DELIMITER,
            ",",
            TableFormat.COLLECTION_DELIMITER,
            ";",
            TableFormat.ESCAPE_CHARACTER,
            "\\",
            "serialization.escape.crlf",
            "true");
    Table table = Tables.delimited(FileFormat.TEXTFILE, serde, Simple.STRING, WORDS, Simple.STRING);
    List<Object> row = values("a,b\\\r\n", values("c;d", null, "\u0003"), "\\N");

    Path file = writeOne(table, List.of(row));

    assertThat(Files.readString(file)).isEqualTo(new Hive(table).serialize(row) + "\n");
    assertThat(Tables.read(table, file)).containsExactly(row);
  }

  @Test
  void hadoopReadsOurSequenceFile() throws IOException, SerDeException {
    Table table = sequenceTable();
    Hive hive = new Hive(table);
    Path file = writeOne(table, rows);

    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(new Configuration(), SequenceFile.Reader.file(hadoopPath(file)))) {
      Text line = new Text();
      for (List<Object> row : rows) {
        assertThat(reader.next(new BytesWritable(), line)).isTrue();
        assertThat(hive.readsAs(line, row)).isTrue();
      }
      assertThat(reader.next(new BytesWritable(), line)).isFalse();
    }
  }

  @ParameterizedTest
  @EnumSource(CompressionType.class)
  void copiesHadoopsSequenceFileToParquet(CompressionType compression)
      throws IOException, SerDeException {
    Table table = sequenceTable();
    Hive hive = new Hive(table);
    Path file = folder.resolve("000000_0");
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            new Configuration(),
            SequenceFile.Writer.file(hadoopPath(file)),
            SequenceFile.Writer.keyClass(BytesWritable.class),
            SequenceFile.Writer.valueClass(Text.class),
            SequenceFile.Writer.compression(compression))) {
      for (List<Object> row : rows) {
        writer.append(new BytesWritable(), hive.serialize(row));
      }
    }
    Path copy = folder.resolve("copy.parquet");

    assertThat(DataFiles.scan(table, file, "f", warning -> {}).rows()).isEqualTo(rows.size());
    assertThat(
            DataFiles.copyToParquet(
                    table,
                    file,
                    "file",
                    new DataFiles.Excerpt(table.columns(), Long.MAX_VALUE),
                    copy)
                .rows())
        .isEqualTo(rows.size());
    assertThat(Tables.shown(Tables.read(Tables.of(Tables.ALL), copy)))
        .isEqualTo(Tables.shown(rows));
  }

  static Stream<Arguments> unwritable() {
    return Stream.of(
        arguments(Simple.STRING, "a,b", "'a,b', which has the delimiter ','"),
        arguments(Simple.STRING, "two\nlines", "a line break"),
        arguments(Simple.STRING, "\\N", "reads as NULL"),
        arguments(Simple.STRING, "\uFEFFx", "byte order mark"),
        arguments(WORDS, values("a\u0002b"), "the delimiter '\\002'"),
        arguments(Simple.DATE, 3_000_000L, "whose year is not one of 0 to 9999"),
        arguments(WORDS, values(""), "reads as an empty array"),
        arguments(WORDS, values((Object) null), "reads as NULL"));
  }

  @ParameterizedTest
  @MethodSource("unwritable")
  void refusesAValueThatWouldReadBackAsAnother(ColumnType type, Object value, String reason) {
    assertThatThrownBy(() -> writeOne(Tables.csv(type), List.of(values(value))))
        .isInstanceOf(UnfitValueException.class)
        .hasMessageContaining(reason)
        .hasMessageContaining("PARQUET");
  }

  static Stream<byte[]> savedForms() throws IOException {
    byte[] clean = "1,Zoë\n2,\n".getBytes(UTF_8);
    ByteArrayOutputStream gzip = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(gzip)) {
      out.write("\uFEFF1,Zoë\r\n2,\r\n".getBytes(UTF_8));
    }
    return Stream.concat(
        Stream.of(clean, gzip.toByteArray(), Zstd.compress(clean)),
        Stream.of("1,Zoë\r\n2,", "\uFEFF1,Zoë\r2,\r", " 1 ,Zoë,extra\n2,\n")
            .map(text -> text.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void readsFilesAsPeopleSaveThem(byte[] content) throws IOException {
    assertThat(Tables.read(PEOPLE, Files.write(folder.resolve("people"), content)))
        .containsExactly(values(1L, "Zoë"), values(2L, ""));
  }

  static Stream<Arguments> unreadable() {
    return Stream.of(
        arguments("1;Ada\n2;Lin\n".getBytes(UTF_8), "FIELDS TERMINATED BY ';'"),
        arguments("1\tAda\n".getBytes(UTF_8), "FIELDS TERMINATED BY '\\t'"),
        arguments(
            "1,Ada\n2,Zoë\n".getBytes(ISO_8859_1), "line 2: column c1: 'Zo\uFFFD' is not UTF-8"),
        arguments("1,Ada\n".getBytes(UTF_16), "it is UTF-16 text"),
        arguments(
            "1,a\n\n9999999999,b".getBytes(UTF_8), "line 3: column c0: '9999999999' does not"),
        arguments(
            "PAR1\u0015".getBytes(UTF_8), "a Parquet file, and table t is STORED AS TEXTFILE"));
  }

  @ParameterizedTest
  @MethodSource("unreadable")
  void namesTheCauseOfAnUnreadableFile(byte[] content, String reason) throws IOException {
    Path file = Files.write(folder.resolve("people.csv"), content);

    assertThatThrownBy(() -> Tables.read(PEOPLE, file))
        .hasMessageContaining("people.csv")
        .hasMessageContaining(reason);
  }

  @Test
  void anEmptyFileIsAnEmptySequenceFile() throws IOException {
    assertThat(Tables.read(sequenceTable(), Files.createFile(folder.resolve("000001_0"))))
        .isEmpty();
  }

  @Test
  void writesTheLinesThatReadersSkip() throws IOException {
    Table table =
        PEOPLE.withProperties(Map.of("skip.header.line.count", "1", "skip.footer.line.count", "1"));

    Path file = writeOne(table, List.of(values(7L, "Ada")));

    assertThat(Files.readAllLines(file)).containsExactly("c0,c1", "7,Ada", "c0,c1");
    assertThat(Tables.read(table, file)).containsExactly(values(7L, "Ada"));
  }

  private static Table sequenceTable() {
    return Tables.of(Tables.ALL).withFormat(new TableFormat(FileFormat.SEQUENCEFILE, Map.of()));
  }

  private static org.apache.hadoop.fs.Path hadoopPath(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }
}
