package io.logshelf.catalog.storage;

import io.logshelf.catalog.LogshelfException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A disk or a store failed. Unlike other failures, trying again later may help. */
public final class StorageException extends LogshelfException {
  private static final long serialVersionUID = 1L;

  /** The action completes "Cannot ...". */
  public StorageException(String action, IOException cause) {
    super("Cannot " + action + ": " + reason(cause), cause);
  }

  /** The cause in words. Java's own messages for the commonest causes are a bare path. */
  public static String reason(IOException e) {
    if (e instanceof FileSystemException file && file.getReason() == null) {
      if (e instanceof AccessDeniedException) {
        return "permission denied on " + file.getFile();
      }
      if (e instanceof NoSuchFileException) {
        return file.getFile() + " does not exist";
      }
      if (e instanceof FileAlreadyExistsException) {
        return "the file " + file.getFile() + " is in the way";
      }
      return e.toString();
    }
    return e.getMessage() == null ? e.toString() : e.getMessage();
  }
}
