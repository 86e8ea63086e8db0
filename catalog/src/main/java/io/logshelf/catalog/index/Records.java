package io.logshelf.catalog.index;

import io.logshelf.catalog.journal.Decoder;
import io.logshelf.catalog.journal.Head;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Snapshot;
import org.rocksdb.WriteBatchWithIndex;

/**
 * An index folder's keys and values as they were when this was made, with the writes made here on
 * top. It keeps the folder open until it is closed. For one thread.
 */
public final class Records implements AutoCloseable {
  private final IndexFolder folder;
  private final Snapshot snapshot;
  private final ReadOptions reading = new ReadOptions();
  private final WriteBatchWithIndex batch = new WriteBatchWithIndex(true);
  private boolean closed;

  Records(IndexFolder folder) {
    folder.retain();
    this.folder = folder;
    this.snapshot = folder.db().getSnapshot();
    reading.setSnapshot(snapshot);
  }

  /** The last entry applied. */
  public Head head() {
    byte[] value = get(Keys.HEAD);
    if (value == null) {
      return Head.NONE;
    }
    Decoder in = new Decoder(value);
    return new Head(in.number(), in.id());
  }

  byte @Nullable [] get(byte[] key) {
    requireOpen();
    try {
      return batch.getFromBatchAndDB(folder.db(), reading, key);
    } catch (RocksDBException e) {
      throw damaged(e);
    }
  }

  /** Visits the keys that start with a prefix, and their values. The visitor may write. */
  void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor) {
    scan(prefix, Long.MAX_VALUE, visitor);
  }

  /** The value of the first key that starts with a prefix. */
  Optional<byte[]> first(byte[] prefix) {
    List<byte[]> values = new ArrayList<>();
    scan(prefix, 1, (key, value) -> values.add(value));
    return values.stream().findFirst();
  }

  private void scan(byte[] prefix, long limit, BiConsumer<byte[], byte[]> visitor) {
    requireOpen();
    // Without the upper bound, an empty range would cost a step for each deleted key after it.
    try (Slice end = new Slice(Keys.after(prefix));
        ReadOptions bounded = new ReadOptions(reading);
        RocksIterator keys =
            batch.newIteratorWithBase(
                folder.db().newIterator(bounded.setIterateUpperBound(end)), bounded)) {
      long visited = 0;
      for (keys.seek(prefix); keys.isValid() && visited++ < limit; keys.next()) {
        byte[] key = keys.key();
        if (key.length < prefix.length
            || !Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length)) {
          break;
        }
        visitor.accept(key, keys.value());
      }
      keys.status();
    } catch (RocksDBException e) {
      throw damaged(e);
    }
  }

  void put(byte[] key, byte[] value) {
    requireOpen();
    try {
      batch.put(key, value);
    } catch (RocksDBException e) {
      throw folder.failure(e);
    }
  }

  void delete(byte[] key) {
    requireOpen();
    try {
      batch.delete(key);
    } catch (RocksDBException e) {
      throw folder.failure(e);
    }
  }

  /** Writes what was put and deleted to the folder, all or nothing. */
  void save() {
    folder.write(batch);
  }

  private IndexException damaged(RocksDBException e) {
    folder.doom();
    return folder.failure(e);
  }

  /** A native handle that is used after closing would crash the process. */
  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("This view of the catalog is closed");
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      batch.close();
      reading.close();
      folder.db().releaseSnapshot(snapshot);
      folder.release();
    }
  }
}
