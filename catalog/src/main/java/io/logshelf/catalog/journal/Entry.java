package io.logshelf.catalog.journal;

import java.util.List;

/** A journal entry, with its changes as {@link ChangeCodec} frames them. */
public record Entry(Header header, List<byte[]> frames) {
  public Entry {
    frames = List.copyOf(frames);
  }
}
