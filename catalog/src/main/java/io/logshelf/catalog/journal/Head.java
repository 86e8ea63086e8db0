package io.logshelf.catalog.journal;

import java.util.UUID;

/** Names one state of a catalog. The id tells apart copies of a warehouse that have diverged. */
public record Head(long version, UUID id) {
  /** Before the first entry. */
  public static final Head NONE = new Head(0, new UUID(0, 0));
}
