package io.logshelf.cli;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class S3RehearsalTest {
  /** The launcher ignores a failure, and every command on S3 would then start slowly. */
  @Test
  void theSdkAcceptsEveryAnswer(@TempDir Path folder) {
    assertThatCode(() -> S3Rehearsal.run(folder)).doesNotThrowAnyException();
  }
}
