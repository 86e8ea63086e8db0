package io.logshelf.writer.broker;

import static org.assertj.core.api.Assertions.assertThat;

import io.logshelf.catalog.position.Source;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

final class TopicsTest {
  private final TestKafka kafka = TestKafka.shared();
  private final Topics topics = kafka.topics();

  @Test
  void listsThePartitionsOfThoseTopicsThatExist() {
    String topic = kafka.newTopic(2);
    kafka.createTopic(topic + "-more", 1);

    assertThat(topics.sources(TopicSelection.named(List.of(topic, kafka.newTopicName()))))
        .map(Source::toString)
        .containsExactly(topic + "-0", topic + "-1");
    assertThat(topics.sources(TopicSelection.matching(topic + "-.*")))
        .map(Source::toString)
        .containsExactly(topic + "-more-0");
  }

  @Test
  void findsOffsets() {
    String topic = kafka.newTopic(1);
    kafka.send(topic, List.of("a", "b", "c"));
    kafka.trim(topic, 1);
    List<Source> sources = topics.sources(TopicSelection.named(List.of(topic)));

    assertThat(topics.earliestOffsets(sources).values()).containsExactly(1L);
    assertThat(topics.endOffsets(sources).values()).containsExactly(3L);
    assertThat(topics.offsetsAt(sources, Instant.EPOCH).values()).containsExactly(1L);
    assertThat(topics.offsetsAt(sources, Instant.parse("2999-01-01T00:00:00Z")).values())
        .containsExactly(3L);
    assertThat(kafka.read(topic)).hasSize(2);
  }
}
