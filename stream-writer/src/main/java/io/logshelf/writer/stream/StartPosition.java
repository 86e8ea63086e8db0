package io.logshelf.writer.stream;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.writer.broker.Topics;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Where a table starts in a topic that it has never read. */
public sealed interface StartPosition {
  /** The offset of each of the sources. */
  Map<Source, Long> offsets(Topics topics, List<Source> sources);

  /** At the oldest record that Kafka still has. */
  record Earliest() implements StartPosition {
    @Override
    public Map<Source, Long> offsets(Topics topics, List<Source> sources) {
      return topics.earliestOffsets(sources);
    }
  }

  /** After all that is there now. */
  record Latest() implements StartPosition {
    @Override
    public Map<Source, Long> offsets(Topics topics, List<Source> sources) {
      return topics.endOffsets(sources);
    }
  }

  /** At the first record whose Kafka timestamp is not before that time. */
  record At(Instant time) implements StartPosition {
    @Override
    public Map<Source, Long> offsets(Topics topics, List<Source> sources) {
      return topics.offsetsAt(sources, time);
    }
  }

  /** Where another consumer group stopped; at the earliest offset of a partition it never read. */
  record Group(String id) implements StartPosition {
    @Override
    public Map<Source, Long> offsets(Topics topics, List<Source> sources) {
      Map<Source, Long> committed = topics.groupOffsets(sources, id);
      if (committed.isEmpty()) {
        throw new LogshelfException(
            "The group '%s' has no offsets for topic %s; check its name in --start-from"
                .formatted(TerminalText.excerpt(id), sources.get(0).topic()));
      }
      Map<Source, Long> offsets = topics.earliestOffsets(sources);
      offsets.putAll(committed);
      return offsets;
    }
  }
}
