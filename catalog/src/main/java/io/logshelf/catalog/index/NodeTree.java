package io.logshelf.catalog.index;

import io.logshelf.catalog.journal.DataCodec;
import io.logshelf.catalog.journal.Decoder;
import io.logshelf.catalog.journal.Encoder;
import io.logshelf.catalog.partition.Bounds;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.partition.PartitionNode;
import io.logshelf.catalog.partition.Totals;
import io.logshelf.catalog.table.Table;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The tables' {@link PartitionNode}s. Every file changes each node above it, so changed nodes are
 * kept here and written once.
 */
final class NodeTree {
  private final Records records;
  private final Map<ByteBuffer, PartitionNode> changed = new HashMap<>();

  NodeTree(Records records) {
    this.records = records;
  }

  @Nullable PartitionNode get(Table table, PartitionKey prefix) {
    return get(Keys.nodes(table, prefix, prefix.depth()));
  }

  private @Nullable PartitionNode get(byte[] key) {
    PartitionNode node = changed.isEmpty() ? null : changed.get(ByteBuffer.wrap(key));
    if (node != null) {
      return node.totals().partitions() == 0 ? null : node;
    }
    byte[] value = records.get(key);
    return value == null ? null : decode(value);
  }

  void forEach(Table table, PartitionKey prefix, int depth, Consumer<PartitionNode> visitor) {
    flush();
    records.scan(Keys.nodes(table, prefix, depth), (key, value) -> visitor.accept(decode(value)));
  }

  void addPartition(Table table, Partition partition) {
    PartitionKey key = partition.key();
    changed.put(
        ByteBuffer.wrap(Keys.nodes(table, key, key.depth())),
        new PartitionNode(key, Totals.EMPTY_PARTITION, Bounds.Longs.NOTHING, partition));
    if (key.depth() > 0) {
      add(table, key.prefix(key.depth() - 1), Totals.EMPTY_PARTITION, Bounds.Longs.NOTHING);
    }
  }

  /** Adds to a node and all above it. One that is left without partitions goes. */
  void add(Table table, PartitionKey key, Totals more, Bounds.Longs time) {
    for (int depth = 0; depth <= key.depth(); depth++) {
      PartitionKey prefix = key.prefix(depth);
      byte[] nodeKey = Keys.nodes(table, prefix, depth);
      PartitionNode old = get(nodeKey);
      if (old == null) {
        old = new PartitionNode(prefix, Totals.NONE, Bounds.Longs.NOTHING, null);
      }
      Totals totals = old.totals().plus(more);
      Bounds.Longs covered = totals.files() == 0 ? Bounds.Longs.NOTHING : old.time().union(time);
      changed.put(
          ByteBuffer.wrap(nodeKey), new PartitionNode(prefix, totals, covered, old.partition()));
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps one whole key.
  void flush() {
    for (Map.Entry<ByteBuffer, PartitionNode> node : changed.entrySet()) {
      if (node.getValue().totals().partitions() == 0) {
        records.delete(node.getKey().array());
      } else {
        records.put(node.getKey().array(), encode(node.getValue()));
      }
    }
    changed.clear();
  }

  private static byte[] encode(PartitionNode node) {
    Totals totals = node.totals();
    return DataCodec.write(new Encoder(), node.key())
        .number(totals.partitions())
        .number(totals.files())
        .number(totals.rows())
        .number(totals.sizeBytes())
        .number(totals.uncountedFiles())
        .number(node.time().min())
        .number(node.time().max())
        .optional(node.partition(), (out, each) -> out.text(each.folder()).time(each.createdAt()))
        .take();
  }

  private static PartitionNode decode(byte[] value) {
    Decoder in = new Decoder(value);
    PartitionKey key = DataCodec.key(in);
    return new PartitionNode(
        key,
        new Totals(in.number(), in.number(), in.number(), in.number(), in.number()),
        new Bounds.Longs(in.number(), in.number()),
        in.flag() ? new Partition(key, in.text(), in.time()) : null);
  }
}
