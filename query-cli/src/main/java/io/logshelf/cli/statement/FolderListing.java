package io.logshelf.cli.statement;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.TableFiles;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.table.Table;
import java.util.ArrayList;
import java.util.List;

/** Finds a table's data files, in the catalog and in its folders. */
record FolderListing(Session session, Table table) {
  /** The files that a query of these partitions reads. */
  List<DataFile> all(List<Partition> partitions) {
    return table.external()
        ? unregistered(partitions)
        : session.read(
            view ->
                partitions.stream()
                    .flatMap(partition -> view.files(table, partition.key()).stream())
                    .toList());
  }

  /**
   * All of an external table's files. Of a managed table's, those that were put there by hand and
   * are not adopted as they now are.
   */
  List<DataFile> unregistered(List<Partition> partitions) {
    TableFiles files = session.catalog().files();
    List<DataFile> listed = new ArrayList<>();
    try (CatalogView view = session.catalog().read()) {
      for (Partition partition : partitions) {
        session.checkCancelled();
        listed.addAll(
            table.external()
                ? files.list(table, partition)
                : files.listFound(view, table, partition));
      }
    }
    return listed;
  }
}
