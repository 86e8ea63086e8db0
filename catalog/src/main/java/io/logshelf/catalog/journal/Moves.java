package io.logshelf.catalog.journal;

import io.logshelf.catalog.partition.FileContent;
import java.util.List;

/**
 * The work on storage that one entry asks for. Paths are relative to the warehouse, or absolute.
 *
 * @param version that entry's
 */
public record Moves(
    long version,
    List<FileMove> files,
    List<RemovedFolder> removedFolders,
    List<String> madeFolders) {

  /** A folder to remove if it is empty, with the parents left empty below {@code upTo}. */
  public record RemovedFolder(String path, String upTo) {}

  public Moves {
    files = List.copyOf(files);
    removedFolders = List.copyOf(removedFolders);
    madeFolders = List.copyOf(madeFolders);
  }

  public boolean isEmpty() {
    return files.isEmpty() && removedFolders.isEmpty() && madeFolders.isEmpty();
  }

  /** The moves that leave something to delete when the trash is emptied. */
  public Moves trash() {
    List<FileMove> leaving =
        files.stream()
            .filter(move -> move.action().discards() || move.action() == FileMove.Action.UNLINK)
            .map(Moves::withoutStatistics)
            .toList();
    return new Moves(version, leaving, List.of(), List.of());
  }

  /** They are most of a file's description, and every snapshot holds a day's trash. */
  private static FileMove withoutStatistics(FileMove move) {
    FileContent bare = FileContent.unread(move.file().content().sizeBytes());
    return new FileMove(move.action(), move.table(), move.file().withContent(bare));
  }
}
