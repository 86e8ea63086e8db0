package io.logshelf.cli.command;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.cli.Cli;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SqlCommandTest {
  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void setUp() {
    cli = new Cli(folder);
  }

  @Test
  void takesImpalasOutputOptions() throws IOException {
    Path file = Files.writeString(folder.resolve("out.txt"), "old content, longer than the new");
    Cli.Result result =
        cli.run(
            "sql",
            "-B",
            "--output_delimiter=\\u007c",
            "--print_header",
            "-o",
            file.toString(),
            "-q",
            "SELECT 1 AS a, 'x' AS b; SHOW DATABASES");
    assertThat(result.lines()).isEmpty();
    assertThat(file).hasContent("a|b\n1|x\ndatabase_name\ndefault\n");
  }

  @Test
  void emptiesOldTrashAfterAScriptThatCommitted() throws IOException {
    cli.run("sql", "-q", "CREATE TABLE t (id INT); INSERT INTO t VALUES (1); TRUNCATE t").lines();
    Path trash = cli.warehouse().resolve("_logshelf/trash");
    cli.withClock(Clock.offset(Clock.systemUTC(), Duration.ofHours(23)));
    cli.run("sql", "-q", "INSERT INTO t VALUES (2)").lines();
    cli.withClock(Clock.offset(Clock.systemUTC(), Duration.ofHours(26)));
    cli.run("sql", "-q", "SELECT * FROM t").lines();
    assertThat(fileNames(trash)).hasSize(1);

    cli.run("sql", "-q", "INSERT INTO t VALUES (3)").lines();

    assertThat(fileNames(trash)).isEmpty();
    assertThat(cli.run("sql", "-q", "SELECT sum(id) FROM t").lines()).containsExactly("5");
  }

  @Test
  void snapshotsAJournalThatOnlyDefinitionsGrow() throws IOException {
    cli.run("sql", "-q", "CREATE DATABASE d; DROP DATABASE d;".repeat(50)).lines();
    assertThat(fileNames(cli.warehouse().resolve("_logshelf/snapshots"))).hasSize(1);
  }

  @Test
  void namesALoadedFileForItsCompressionNotForItsSource() throws IOException {
    Path packed = folder.resolve("packed.csv");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      out.write('1');
    }
    Path plain = Files.writeString(folder.resolve("unpacked.gz"), "2");
    String load = "CREATE TABLE %1$s (id INT); LOAD DATA LOCAL INPATH '%2$s' INTO TABLE %1$s;";
    cli.run("sql", "-q", load.formatted("a", packed) + load.formatted("b", plain)).lines();
    assertThat(fileNames(cli.warehouse().resolve("a")))
        .singleElement()
        .asString()
        .endsWith(".txt.gz");
    assertThat(fileNames(cli.warehouse().resolve("b"))).singleElement().asString().endsWith(".txt");
  }

  private static List<String> fileNames(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.filter(Files::isRegularFile).map(path -> path.getFileName().toString()).toList();
    }
  }

  @Test
  void takesHivesVariablesAndSettings() {
    cli.run("sql", "-e", "CREATE DATABASE ops; CREATE TABLE ops.pages (id INT)").lines();
    Cli.Result result =
        cli.run(
            "sql",
            "-S",
            "-d",
            "ops",
            "-d",
            "a=pa",
            "--hivevar",
            "b=g",
            "--hiveconf",
            "c=es",
            "--hiveconf",
            "hive.exec.parallel=true",
            "-e",
            "SHOW TABLES '${a}${hivevar:b}${hiveconf:c}'");
    assertThat(result.lines()).containsExactly("pages");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void stopsAtTheFirstFailureAndNamesItsPlace() throws IOException {
    Path script = folder.resolve("setup.sql");
    Files.writeString(
        script,
        "\uFEFF# set-up\r\nSHOW DATABASES;\r\nCREATE TABLE t (\r\n\ta WORD);\r\nSHOW DATABASES");
    Cli.Result result = cli.run("sql", "-f", script.toString());
    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out()).isEqualTo("default\n");
    assertThat(result.err())
        .startsWith("error: " + script + ", line 4, column 4: type WORD is not supported")
        .endsWith("   a WORD)\n     ^\nin the statement that starts on line 3: CREATE TABLE t (\n");

    Cli.Result persistent = cli.run("sql", "-c", "-f", script.toString());
    assertThat(persistent.exitCode()).isEqualTo(1);
    assertThat(persistent.out()).isEqualTo("default\ndefault\n");
  }

  @Test
  void runsStandardInputUpToExit() {
    assertThat(cli.withInput("SHOW DATABASES;\nexit;\nnonsense").run("sql").lines())
        .containsExactly("default");
    assertThat(cli.warehouse()).doesNotExist();
  }

  @Test
  void refusesAScriptThatItWouldMisreadOrOverwrite() throws IOException {
    String script = Files.writeString(folder.resolve("a.sql"), "SHOW TABLES", UTF_16).toString();
    assertThat(cli.run("sql", "-f", script).err()).contains("a.sql is not in UTF-8");
    assertThat(cli.run("sql", "-f", script, "-o", script).err()).contains("would overwrite");
    assertThat(Path.of(script)).isNotEmptyFile();
  }

  @Test
  void showsADefinitionThatMakesTheSameTable() {
    String create =
        """
        CREATE EXTERNAL TABLE t (`a``b` MAP<STRING,STRUCT<`from`:INT COMMENT 'x'>> COMMENT ';\\n''')
        PARTITIONED BY (`p q` DATE) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\002'
        WITH SERDEPROPERTIES ('serialization.escape.crlf'='true') TBLPROPERTIES ('k\\\\'='日');
        """;
    String shown = cli.run("sql", "-q", create + "SHOW CREATE TABLE t").out();
    assertThat(shown).contains("'field.delim'='\\002'");
    assertThat(cli.run("sql", "-q", "DROP TABLE t;" + shown + ";SHOW CREATE TABLE t").out())
        .isEqualTo(shown);
  }

  @Test
  void followsLinksBeforeItLetsDfsWrite() throws IOException {
    cli.run("sql", "-q", "CREATE TABLE t (a INT)").lines();
    Path outside = Files.createDirectory(folder.resolve("outside"));
    Files.createSymbolicLink(cli.warehouse().resolve("door"), outside);
    assertThat(cli.run("sql", "-q", "dfs -mkdir door/x").err()).contains("outside the warehouse");
    assertThat(outside).isEmptyDirectory();
  }
}
