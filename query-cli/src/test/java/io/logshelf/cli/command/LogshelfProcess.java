package io.logshelf.cli.command;

import io.logshelf.cli.Main;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A command in a JVM of its own, with the warehouse and cache of a {@code Cli} in that folder. */
final class LogshelfProcess implements AutoCloseable {
  private final Process process;
  private final Path output;

  LogshelfProcess(Path folder, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    output = Files.createTempFile(folder, "logshelf", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
    builder.environment().put("LOGSHELF_WAREHOUSE", folder.resolve("warehouse").toString());
    builder.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
    process = builder.start();
  }

  static ConditionFactory await() {
    return Awaitility.await().atMost(Duration.ofMinutes(2));
  }

  /** Standard output and error so far. */
  String output() {
    try {
      return Files.readString(output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until the output matches, and gives the pattern's group. */
  String awaitOutput(String regex) {
    Pattern pattern = Pattern.compile(regex);
    await().until(() -> !process.isAlive() || pattern.matcher(output()).find());
    Matcher found = pattern.matcher(output());
    if (!found.find()) {
      throw new AssertionError("It ended without printing " + regex + ":\n" + output());
    }
    return found.group(found.groupCount());
  }

  int awaitExit() throws InterruptedException {
    if (!process.waitFor(2, TimeUnit.MINUTES)) {
      throw new AssertionError("It did not end:\n" + output());
    }
    return process.exitValue();
  }

  /** Sends SIGTERM, and gives the exit code. */
  int terminate() throws InterruptedException {
    process.destroy();
    return awaitExit();
  }

  /** Sends SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
