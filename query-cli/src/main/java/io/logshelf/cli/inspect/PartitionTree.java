package io.logshelf.cli.inspect;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionNode;
import io.logshelf.catalog.partition.PartitionPaths;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.catalog.text.TerminalText;
import io.logshelf.cli.output.TextWidth;
import io.logshelf.cli.terminal.Colours;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** A table's partitions as a tree, with what each folder holds. */
public final class PartitionTree {
  /** Unless a depth is asked for, the tree stops above the level that would make it longer. */
  private static final int COMFORTABLE_LINES = 200;

  private static final int NUMBER_WIDTH = 13;

  private final Table table;
  private final PartitionNode top;
  private final Map<PartitionKey, List<PartitionNode>> children = new HashMap<>();
  private final List<Line> lines = new ArrayList<>();
  private int depth;

  private record Line(String branches, String name, Totals totals) {}

  /**
   * Reads the tree under a node.
   *
   * @param levels how many to show below it; empty for as many as are comfortable
   */
  public PartitionTree(CatalogView view, Table table, PartitionNode top, OptionalInt levels) {
    this.table = table;
    this.top = top;
    depth = top.key().depth();
    int deepest =
        (int)
            Math.min(
                table.partitionColumns().size(), (long) depth + levels.orElse(Integer.MAX_VALUE));
    for (List<PartitionNode> level = List.of(top); depth < deepest; depth++) {
      List<PartitionNode> below = new ArrayList<>();
      Map<PartitionKey, List<PartitionNode>> found = new HashMap<>();
      boolean optional = levels.isEmpty() && depth > top.key().depth();
      for (PartitionNode parent : level) {
        List<PartitionNode> own = view.children(table, parent.key());
        found.put(parent.key(), own);
        below.addAll(own);
        if (optional && children.size() + level.size() + below.size() > COMFORTABLE_LINES) {
          return;
        }
      }
      children.putAll(found);
      level = below;
    }
  }

  /** How to see what has been left out, if anything has. */
  public Optional<String> hint() {
    if (depth == table.partitionColumns().size()) {
      return Optional.empty();
    }
    PartitionNode last = top;
    for (List<PartitionNode> below = children.get(last.key());
        below != null && !below.isEmpty();
        below = children.get(last.key())) {
      last = below.get(below.size() - 1);
    }
    return Optional.of(
        "The tree stops above "
            + table.partitionColumns().get(depth).name()
            + "; go on with --depth "
            + (depth - top.key().depth() + 1)
            + ", or name a folder such as "
            + table.name()
            + "/"
            + PartitionPaths.name(table, last.key()));
  }

  public String draw(Colours colours) {
    lines.clear();
    String folder = PartitionPaths.name(table, top.key());
    add(top, "", "", table.name() + (folder.isEmpty() ? "" : "/" + folder));
    int width =
        lines.stream()
            .mapToInt(line -> TextWidth.of(line.branches() + line.name()))
            .max()
            .orElse(0);
    StringBuilder text =
        new StringBuilder(
                colours.dim(
                    " ".repeat(width) + numbers(List.of("partitions", "files", "rows", "size"))))
            .append('\n');
    for (Line line : lines) {
      text.append(colours.dim(line.branches()))
          .append(TextWidth.alignLeft(line.name(), width - line.branches().length()))
          .append(numbers(cells(line.totals())))
          .append('\n');
    }
    return text.toString();
  }

  private void add(PartitionNode node, String branches, String branchesBelow, String name) {
    lines.add(new Line(branches, TerminalText.escape(name), node.totals()));
    List<PartitionNode> below = children.getOrDefault(node.key(), List.of());
    int level = node.key().depth();
    for (int i = 0; i < below.size(); i++) {
      boolean last = i == below.size() - 1;
      String segment =
          PartitionPaths.segment(
              table.partitionColumns().get(level).name(), below.get(i).key().value(level));
      add(
          below.get(i),
          branchesBelow + (last ? "└─ " : "├─ "),
          branchesBelow + (last ? "   " : "│  "),
          segment);
    }
  }

  /** The catalog does not know an external table's files, nor the rows of every adopted one. */
  private List<String> cells(Totals totals) {
    String partitions = Quantities.count(totals.partitions());
    if (table.external()) {
      return List.of(partitions, "-", "-", "-");
    }
    String rows = Quantities.count(totals.rows()) + (totals.uncountedFiles() > 0 ? "+" : "");
    return List.of(
        partitions, Quantities.count(totals.files()), rows, Quantities.size(totals.sizeBytes()));
  }

  private static String numbers(List<String> cells) {
    return cells.stream()
        .map(cell -> TextWidth.alignRight(" " + cell, NUMBER_WIDTH))
        .collect(Collectors.joining());
  }
}
