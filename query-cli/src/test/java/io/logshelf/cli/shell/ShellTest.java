package io.logshelf.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.logshelf.cli.Cli;
import io.logshelf.cli.statement.TestSession;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ShellTest {
  @TempDir Path folder;

  @Test
  void readsUpToASemicolonOutlivesAnErrorAndRemembers() throws IOException {
    String typed =
        "CREATE TABLE t (a INT)\nCOMMENT 'one;\n!two';\nnonsense;\nSHOW TBLPROPERTIES t;\nquit\nDROP TABLE t;\n";
    try (TestSession session = new TestSession(folder);
        DumbTerminal device =
            new DumbTerminal(
                new ByteArrayInputStream(typed.getBytes(UTF_8)), new ByteArrayOutputStream())) {
      new Shell(session.session(), session.terminal()).converse(device);
      Cli.Result printed = session.run("SHOW TABLES");
      assertThat(printed.lines()).containsExactly("comment\tone;\\n!two", "t");
      assertThat(printed.err()).contains("no statement starts with nonsense");
    }
    assertThat(folder.resolve("state/logshelf/sql-history"))
        .content()
        .contains("SHOW TBLPROPERTIES t;");
  }

  @Test
  void cancellingEndsAnEndlessQueryAndLeavesTheSessionUsable() {
    try (TestSession session = new TestSession(folder)) {
      session.run("CREATE TABLE n STORED AS PARQUET AS SELECT explode(range(50000)) AS i").lines();
      CompletableFuture<Cli.Result> endless =
          CompletableFuture.supplyAsync(
              () -> session.run("SELECT max(a.i + b.i + c.i) FROM n a, n b, n c"));
      await()
          .pollDelay(Duration.ofMillis(500))
          .until(
              () -> {
                session.session().cancel();
                return endless.isDone();
              });
      assertThat(endless.join().err()).contains("Cancelled");
      assertThat(session.run("SELECT count(*) FROM n").lines()).containsExactly("50000");
    }
  }

  @Test
  void completesWhatFitsThePlace() {
    try (TestSession session = new TestSession(folder)) {
      session
          .run(
              """
              CREATE TABLE logs (level STRING) PARTITIONED BY (host STRING);
              CREATE TABLE users (name STRING);
              CREATE DATABASE ops; CREATE TABLE ops.pages (urgent BOOLEAN)""")
          .lines();
      NameCompleter completer = new NameCompleter(session.session());
      Function<String, Set<String>> at =
          text -> completer.names(text.replace("^", ""), text.indexOf('^'));
      assertThat(at.apply("SELECT * FROM ^")).containsExactly("logs", "users");
      assertThat(at.apply("DESCRIBE ops.^p")).containsExactly("pages");
      assertThat(at.apply("USE ^")).containsExactly("default", "ops");
      assertThat(at.apply("SELECT l.^ FROM logs l")).containsExactly("host", "level");
      assertThat(at.apply("SELECT ^ FROM ops.pages"))
          .contains("urgent", "WHERE")
          .doesNotContain("name");
      assertThat(at.apply("SELECT ^")).contains("level", "name").doesNotContain("urgent");
    }
  }
}
