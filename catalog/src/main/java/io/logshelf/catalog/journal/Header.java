package io.logshelf.catalog.journal;

import io.logshelf.catalog.HistoryEntry;
import java.util.UUID;

/**
 * The first frame of an entry. A snapshot has that of the last entry that it covers.
 *
 * @param previousId that of the entry against which this one's assumptions were checked
 */
public record Header(UUID id, UUID previousId, HistoryEntry summary) {
  public Head head() {
    return new Head(summary.version(), id);
  }

  byte[] encode() {
    return new Encoder()
        .id(id)
        .id(previousId)
        .number(summary.version())
        .time(summary.time())
        .text(summary.description())
        .list(summary.tables(), Encoder::text)
        .number(summary.filesAdded())
        .number(summary.filesRemoved())
        .number(summary.rowsAdded())
        .number(summary.rowsRemoved())
        .take();
  }

  static Header decode(byte[] frame) {
    Decoder in = new Decoder(frame);
    return new Header(
        in.id(),
        in.id(),
        new HistoryEntry(
            in.number(),
            in.time(),
            in.text(),
            in.list(Decoder::text),
            in.number(),
            in.number(),
            in.number(),
            in.number()));
  }
}
