package io.logshelf.writer.event;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damages known records at random. None may throw, vanish, or get a time without a partition. */
final class RecordFuzzTest {
  private static final long SEED = Long.getLong("seed", 20270104);
  private static final String ALPHABET = "0123456789 :-+.,/TZe<>[]{}\"\\\0\377\n";

  @Test
  void everyRecordIsStoredRejectedOrSkipped(@TempDir Path folder) throws IOException {
    List<byte[]> records = damaged(60_000);
    EventPreview preview = new EventPreview(Map.of(), Clock.systemUTC());
    long lines = 0;
    for (int i = 0; i < records.size(); i++) {
      List<EventPreview.Line> decoded =
          preview.decode(records.get(i), Ingest.RECORD_TIME.toEpochMilli());
      for (EventPreview.Line line : decoded) {
        assertThat(line.ts().toString())
            .as("%s, seed %d", new String(records.get(i), ISO_8859_1), SEED)
            .matches("(19|[2-9]\\d)\\d\\d-.*");
      }
      lines += i < 3000 ? decoded.size() : 0;
    }

    try (Ingest ingest = new Ingest(folder)) {
      ingest.store(records.subList(0, 3000));
      assertThat(ingest.rows("logs").size() + ingest.rows("logs_rejected").size())
          .as("seed %d", SEED)
          .isEqualTo(lines);
    }
  }

  private static List<byte[]> damaged(int count) throws IOException {
    List<String> known =
        RecordCasesTest.cases()
            .flatMap(each -> each.getPayload().stream())
            .filter(line -> line.startsWith("> "))
            .map(line -> new String(Ingest.bytes(line.substring(2)), ISO_8859_1))
            .toList();
    Random random = new Random(SEED);
    List<byte[]> records = new ArrayList<>();
    while (records.size() < count) {
      StringBuilder record = new StringBuilder(known.get(random.nextInt(known.size())));
      for (int edits = random.nextInt(1, 4); edits > 0 && !record.isEmpty(); edits--) {
        int at = random.nextInt(record.length());
        char other = ALPHABET.charAt(random.nextInt(ALPHABET.length()));
        switch (random.nextInt(7)) {
          case 0 -> record.setLength(at);
          case 1, 2 -> record.deleteCharAt(at);
          case 3, 4 -> record.insert(at, other);
          default -> record.setCharAt(at, other);
        }
      }
      records.add(record.toString().getBytes(ISO_8859_1));
    }
    return records;
  }
}
