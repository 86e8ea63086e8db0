package io.logshelf.catalog.journal;

import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.FileContent;
import java.util.UUID;

/** What is to happen to a file once its entry is written. Of its content only the size is kept. */
public record FileMove(Action action, UUID table, DataFile file) {
  /** The journal stores these names. */
  public enum Action {
    /** From staging into its partition's folder. */
    PUBLISH,
    /** The same for an external table, which registers no files. */
    HAND_OVER,
    /** An adopted file gets its link. */
    LINK,
    /** From its partition's folder to the trash. */
    DISCARD,
    /** To the trash from staging or, if it has been published since, from its folder. */
    DISCARD_UNPUBLISHED,
    /** The file stays; its link goes when the trash is emptied. */
    UNLINK;

    public boolean publishes() {
      return this == PUBLISH || this == HAND_OVER;
    }

    public boolean discards() {
      return this == DISCARD || this == DISCARD_UNPUBLISHED;
    }
  }

  public FileMove {
    file = file.withContent(FileContent.unread(file.content().sizeBytes()));
  }
}
