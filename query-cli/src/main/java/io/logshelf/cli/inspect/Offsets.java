package io.logshelf.cli.inspect;

import io.logshelf.catalog.position.Position;
import io.logshelf.catalog.position.Source;
import io.logshelf.cli.output.ResultColumn;
import io.logshelf.cli.search.Moments;
import io.logshelf.writer.broker.KafkaCluster;
import io.logshelf.writer.broker.TopicSelection;
import io.logshelf.writer.broker.Topics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How far a table has stored each Kafka partition, and how far that is behind. */
public final class Offsets {
  public static final List<ResultColumn> COLUMNS =
      List.of(
          ResultColumn.text("topic"),
          ResultColumn.number("partition"),
          ResultColumn.number("next_offset"),
          ResultColumn.number("end_offset"),
          ResultColumn.number("lag"),
          ResultColumn.text("stored_at"));

  private final List<Position> positions;
  private Map<Source, Long> ends = Map.of();
  private Map<Source, Long> starts = Map.of();

  public Offsets(List<Position> positions) {
    this.positions = positions;
  }

  /** Asks Kafka where the topics end, in partitions that have no position yet too. */
  public void measure(KafkaCluster cluster) {
    List<String> names = positions.stream().map(position -> position.source().topic()).toList();
    try (Topics topics = new Topics(cluster)) {
      List<Source> sources = topics.sources(TopicSelection.named(names));
      starts = topics.earliestOffsets(sources);
      ends = topics.endOffsets(sources);
    }
  }

  /** The lag of all the partitions that Kafka has; empty if it has none of them. */
  public OptionalLong lag() {
    Map<Source, Position> stored = bySource();
    return ends.keySet().stream()
        .mapToLong(source -> lag(source, stored.get(source)))
        .reduce(Long::sum);
  }

  /** The end and the lag are null where Kafka has not answered, or has the topic no longer. */
  public List<List<@Nullable Object>> rows() {
    Map<Source, Position> stored = bySource();
    Set<Source> sources =
        new TreeSet<>(
            Comparator.comparing(Source::topic)
                .thenComparing(Source::topicId)
                .thenComparing(Source::partition));
    sources.addAll(stored.keySet());
    sources.addAll(ends.keySet());
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Source source : sources) {
      Position position = stored.get(source);
      rows.add(
          Arrays.asList(
              source.topic(),
              source.partition(),
              position == null ? null : position.nextOffset(),
              ends.get(source),
              ends.containsKey(source) ? lag(source, position) : null,
              position == null ? null : Moments.format(position.movedAt())));
    }
    return rows;
  }

  private long lag(Source source, @Nullable Position position) {
    long next =
        Math.max(starts.getOrDefault(source, 0L), position == null ? 0 : position.nextOffset());
    return Math.max(0, ends.getOrDefault(source, 0L) - next);
  }

  private Map<Source, Position> bySource() {
    return positions.stream().collect(Collectors.toMap(Position::source, position -> position));
  }
}
