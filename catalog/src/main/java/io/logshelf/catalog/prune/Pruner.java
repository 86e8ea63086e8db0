package io.logshelf.catalog.prune;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionNode;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the partitions and files of a table that can hold rows which pass a filter. It walks the
 * tree of partition keys a level at a time, and looks a named value up without listing its
 * siblings, so its cost follows what is selected and not the table's size.
 */
public final class Pruner {
  /** Answers {@link Check.Computed} checks. */
  public interface Evaluator {
    /** For each row of values of the check's columns, whether it may pass. */
    boolean[] test(Check.Computed check, List<PartitionKey> rows);
  }

  /**
   * A subtree of which no partition has been ruled out.
   *
   * @param rest what its rows still have to pass
   */
  public record Branch(PartitionNode node, Filter rest) {}

  private final CatalogView view;
  private final Table table;
  private final Evaluator evaluator;
  private final Map<String, Integer> levels = new HashMap<>();
  private final Map<String, Column> dataColumns = new HashMap<>();
  private final boolean nodesHaveTime;

  public Pruner(CatalogView view, Table table, Evaluator evaluator) {
    this.view = view;
    this.table = table;
    this.evaluator = evaluator;
    for (Column column : table.partitionColumns()) {
      levels.put(column.name(), levels.size());
    }
    for (Column column : table.columns()) {
      dataColumns.put(column.name(), column);
    }
    Column time = dataColumns.get(Table.TIME_COLUMN);
    nodesHaveTime = !table.external() && time != null && time.type() == Simple.TIMESTAMP;
  }

  /** Whether a partition column of this type takes {@link Check.OnColumn} checks. */
  public static boolean comparesPartitionValues(ColumnType type) {
    return type.isText() || type.isInteger();
  }

  /** The subtrees that can match, in key order. */
  public List<Branch> branches(Filter filter) {
    List<Branch> branches = new ArrayList<>();
    Optional<PartitionNode> root = view.node(table, PartitionKey.ROOT);
    if (root.isPresent()) {
      addIfPossible(branches, root.get(), filter);
    }
    for (int level = 0; level < levels.size(); level++) {
      List<Branch> deeper = new ArrayList<>();
      for (Branch branch : branches) {
        if (branch.node().key().depth() == level && narrowsPartitions(branch.rest())) {
          for (PartitionNode child : candidates(branch)) {
            addIfPossible(deeper, child, branch.rest());
          }
        } else {
          deeper.add(branch);
        }
      }
      branches = computed(deeper);
    }
    return branches;
  }

  /** The nodes of a depth under a branch, or the branch's own if it is no shallower. */
  public List<PartitionNode> nodes(Branch branch, int depth) {
    if (branch.node().key().depth() >= depth) {
      return List.of(branch.node());
    }
    List<PartitionNode> nodes = new ArrayList<>();
    view.forEachNode(table, branch.node().key(), depth, nodes::add);
    return nodes;
  }

  /** The registered files under a branch whose bounds allow a match. */
  public List<DataFile> files(Branch branch) {
    List<DataFile> files = new ArrayList<>();
    view.forEachFile(
        table,
        branch.node().key(),
        file -> {
          if (file.content().rows() != 0 && mayMatch(branch.rest(), file.content())) {
            files.add(file);
          }
        });
    return files;
  }

  private boolean mayMatch(Filter filter, FileContent file) {
    return filter.reduce(
            check -> {
              Column column = dataColumns.get(check.columns().get(0));
              return column == null
                      || !(check instanceof Check.OnColumn onColumn)
                      || onColumn.admits(ValueRange.in(file, column))
                  ? Filter.ALL
                  : Filter.NONE;
            })
        != Filter.NONE;
  }

  private boolean narrowsPartitions(Filter filter) {
    for (Check check : filter.checks()) {
      if (check.restricts(levels.keySet()) || isOnTime(check)) {
        return true;
      }
    }
    return false;
  }

  private boolean isOnTime(Check check) {
    return nodesHaveTime && check.columns().get(0).equals(Table.TIME_COLUMN);
  }

  private List<PartitionNode> candidates(Branch branch) {
    PartitionKey key = branch.node().key();
    Set<Object> named = branch.rest().values(table.partitionColumns().get(key.depth()).name());
    if (named == null || named.size() > branch.node().totals().partitions()) {
      return view.children(table, key);
    }
    List<Object> values = new ArrayList<>(named);
    // In a key, the empty string would name the default partition, whose value is NULL.
    values.remove("");
    values.sort(ValueRange::compare);
    List<PartitionNode> found = new ArrayList<>();
    for (Object value : values) {
      view.node(table, key.child(value.toString())).ifPresent(found::add);
    }
    return found;
  }

  private void addIfPossible(List<Branch> branches, PartitionNode node, Filter filter) {
    Filter rest = filter.reduce(check -> knownAt(node, check));
    if (rest != Filter.NONE) {
      branches.add(new Branch(node, rest));
    }
  }

  private Filter knownAt(PartitionNode node, Check check) {
    if (!(check instanceof Check.OnColumn onColumn)) {
      return check;
    }
    if (isOnTime(check)) {
      return onColumn.admits(ValueRange.ofTime(node.time())) ? check : Filter.NONE;
    }
    Integer level = levels.get(onColumn.column());
    if (level == null || level >= node.key().depth()) {
      return check;
    }
    String text = node.key().value(level);
    boolean number = text != null && table.partitionColumns().get(level).type().isInteger();
    return onColumn.admits(ValueRange.of(number ? Long.valueOf(text) : text))
        ? Filter.ALL
        : Filter.NONE;
  }

  /** Answers the computed checks whose columns are all known by now, each in one batch. */
  private List<Branch> computed(List<Branch> branches) {
    IdentityHashMap<Check, Map<List<@Nullable String>, Filter>> answers = new IdentityHashMap<>();
    for (Branch branch : branches) {
      for (Check check : branch.rest().checks()) {
        List<@Nullable String> values =
            check instanceof Check.Computed ? valuesFor(check, branch) : null;
        if (values != null) {
          answers.computeIfAbsent(check, unasked -> new LinkedHashMap<>()).put(values, Filter.ALL);
        }
      }
    }
    if (answers.isEmpty()) {
      return branches;
    }
    answers.forEach(this::answer);
    List<Branch> possible = new ArrayList<>();
    for (Branch branch : branches) {
      Filter rest =
          branch
              .rest()
              .reduce(
                  check ->
                      answers
                          .getOrDefault(check, Collections.emptyMap())
                          .getOrDefault(valuesFor(check, branch), check));
      if (rest != Filter.NONE) {
        possible.add(new Branch(branch.node(), rest));
      }
    }
    return possible;
  }

  private void answer(Check check, Map<List<@Nullable String>, Filter> answers) {
    List<PartitionKey> rows = new ArrayList<>();
    for (List<@Nullable String> values : answers.keySet()) {
      rows.add(new PartitionKey(values));
    }
    boolean[] passes = evaluator.test((Check.Computed) check, rows);
    for (int i = 0; i < passes.length; i++) {
      answers.put(rows.get(i).values(), passes[i] ? Filter.ALL : Filter.NONE);
    }
  }

  /** The branch's values of a check's columns, or null if it does not fix them all. */
  private @Nullable List<@Nullable String> valuesFor(Check check, Branch branch) {
    List<@Nullable String> values = new ArrayList<>();
    for (String column : check.columns()) {
      Integer level = levels.get(column);
      if (level == null || level >= branch.node().key().depth()) {
        return null;
      }
      values.add(branch.node().key().value(level));
    }
    return values;
  }
}
