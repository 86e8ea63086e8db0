package io.logshelf.writer.stream;

import static java.util.stream.Collectors.toSet;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.position.Source;
import io.logshelf.catalog.table.Table;
import io.logshelf.writer.broker.Topics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives each source a position in the journal before it is read. A chosen start is thus fixed once:
 * leaving {@code --start-from latest} in place skips nothing at the next start.
 */
final class FirstPositions {
  private static final Logger LOG = LoggerFactory.getLogger(FirstPositions.class);

  private final Catalog catalog;
  private final Table table;
  private final Feed feed;

  FirstPositions(Catalog catalog, Table table, Feed feed) {
    this.catalog = catalog;
    this.table = table;
    this.feed = feed;
  }

  /** For the sources that are there when the writer starts. Also notes who feeds the table. */
  void begin(Topics topics, List<Source> sources) {
    String clusterMark = StreamMarks.CLUSTER + topics.clusterId();
    Map<Source, Long> offsets = chosenOffsets(topics, sources, clusterMark);
    earliestOffsets(topics, sources).forEach(offsets::putIfAbsent);
    String address = feed.embedded() ? StreamMarks.EMBEDDED : feed.cluster().bootstrapServers();
    catalog.commit(
        "start a writer of " + table.name(),
        entry -> {
          put(entry, offsets);
          if (!entry.mark(table, clusterMark).orElse("").equals(StreamMarks.EMBEDDED)) {
            entry.putMark(table, clusterMark, address);
          }
          entry.putMark(table, StreamMarks.STARTED_AT, entry.time().toString());
          if (entry.mark(table, StreamMarks.POSITIONS_LOST).isPresent()) {
            entry.removeMark(table, StreamMarks.POSITIONS_LOST);
          }
        });
  }

  /** For topics and partitions that appeared later. All that they hold is new. */
  void addNew(Topics topics, List<Source> sources) {
    Map<Source, Long> offsets = earliestOffsets(topics, sources);
    if (!offsets.isEmpty()) {
      catalog.commit("follow new partitions into " + table.name(), entry -> put(entry, offsets));
    }
  }

  private Map<Source, Long> chosenOffsets(Topics topics, List<Source> sources, String clusterMark) {
    StartPosition start = feed.start();
    if (start == null || sources.isEmpty()) {
      return new HashMap<>();
    }
    List<Source> unread;
    try (CatalogView view = catalog.read()) {
      boolean newCluster = view.mark(table, clusterMark).isEmpty();
      Set<String> read =
          view.positions(table).stream().map(known -> known.source().topic()).collect(toSet());
      // A topic that is made again, or newly matches the pattern, holds nothing from before.
      unread =
          unplaced(view, sources).stream()
              .filter(
                  it ->
                      newCluster
                          || (feed.topics().names().contains(it.topic())
                              && !read.contains(it.topic())))
              .toList();
    }
    if (unread.isEmpty()) {
      LOG.info("Table {} goes on from its own positions; --start-from is not used", table.name());
      return new HashMap<>();
    }
    return start.offsets(topics, unread);
  }

  private Map<Source, Long> earliestOffsets(Topics topics, List<Source> sources) {
    List<Source> unplaced;
    try (CatalogView view = catalog.readRecent()) {
      unplaced = unplaced(view, sources);
    }
    return topics.earliestOffsets(unplaced);
  }

  private List<Source> unplaced(CatalogView view, List<Source> sources) {
    return sources.stream().filter(source -> view.position(table, source).isEmpty()).toList();
  }

  /** Where another writer was quicker, its positions stand. */
  private void put(Transaction entry, Map<Source, Long> offsets) {
    offsets.forEach(
        (source, offset) -> {
          if (entry.position(table, source).isEmpty()) {
            entry.movePosition(table, source, OptionalLong.empty(), offset);
          }
        });
  }
}
