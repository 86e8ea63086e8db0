package io.logshelf.cli.statement;

import io.logshelf.catalog.ReadableFiles;
import io.logshelf.catalog.TableFiles;
import io.logshelf.catalog.Transaction;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.terminal.Progress;
import io.logshelf.writer.file.DataFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Files that were put into a managed table's folders by hand, checked and ready to register. */
final class Adoption {
  private final Session session;
  private final Table table;
  private final List<DataFile> files = new ArrayList<>();

  Adoption(Session session, Table table) {
    this.session = session;
    this.table = table;
  }

  /**
   * Reads the new and changed files of these partitions, which need not be registered themselves,
   * and fails on one that is not in the table's format.
   */
  void look(List<Partition> partitions) {
    if (table.external()) {
      return;
    }
    session.catalog().files().finishMoves();
    List<DataFile> filled =
        new FolderListing(session, table)
            .unregistered(partitions).stream()
                .filter(file -> file.content().sizeBytes() > 0)
                .toList();
    AtomicInteger done = new AtomicInteger();
    try (Progress progress = session.terminal().progress()) {
      TableFiles stored = session.catalog().files();
      for (List<DataFile> batch : stored.batches(filled)) {
        try (ReadableFiles local = stored.readableOnce(batch, session::checkCancelled)) {
          files.addAll(
              IntStream.range(0, batch.size())
                  .parallel()
                  .mapToObj(
                      i -> {
                        progress.update(
                            (double) done.getAndIncrement() / filled.size(), "of new files");
                        return described(batch.get(i), local.paths().get(i));
                      })
                  .toList());
        }
      }
    }
  }

  /** Registers the files, each in place of any of its name, and counts them. */
  int addTo(Transaction transaction) {
    files.forEach(file -> transaction.adoptFile(table, file));
    return files.size();
  }

  private DataFile described(DataFile file, Path local) {
    session.checkCancelled();
    return file.withContent(
        DataFiles.describe(table, local, session.place(file.path()).toString()));
  }
}
