package io.logshelf.catalog.position;

/**
 * A Kafka partition that feeds a table. Its topic's id identifies it, so that a topic that is
 * deleted and made again under the same name starts afresh.
 */
public record Source(String topicId, String topic, int partition) {
  @Override
  public String toString() {
    return topic + "-" + partition;
  }
}
