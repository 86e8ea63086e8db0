package io.logshelf.catalog.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

final class SlowAnswersTest {
  @Test
  void namesTheStoreOnlyWhileItKeepsACallWaiting() throws IOException {
    try (SlowAnswers answers = new SlowAnswers(Duration.ofMillis(20))) {
      Optional<String> meanwhile =
          answers.await(
              Location.parse("s3://bucket/warehouse/file"),
              () -> await().until(answers::complaint, Optional::isPresent));

      assertThat(meanwhile).hasValue("s3://bucket has not answered for over 20ms");
      assertThat(answers.complaint()).isEmpty();
    }
  }
}
