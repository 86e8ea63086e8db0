package io.logshelf.writer.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class EventTimesTest {
  private static final long SEED = 20270104;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1777708801                              | 2026-05-02T08:00:01Z
          1777708801.9999999                      | 2026-05-02T08:00:01.999999Z
          1777708801250.5                         | 2026-05-02T08:00:01.250500Z
          1777708801250123                        | 2026-05-02T08:00:01.250123Z
          1777708801250123999                     | 2026-05-02T08:00:01.250123Z
          1.77770880125E9                         | 2026-05-02T08:00:01.250Z
          999999999000                            | 2001-09-09T01:46:39Z
          20260502080001                          | 2026-05-02T08:00:01Z
          20260502T080001Z                        | 2026-05-02T08:00:01Z
          2026-05-02                              | 2026-05-02T00:00:00Z
          2026/05/02 08:00:01                     | 2026-05-02T08:00:01Z
          2026-05-02t08:00z                       | 2026-05-02T08:00:00Z
          2026-05-02 13:30:01 +05:30              | 2026-05-02T08:00:01Z
          2026-05-02 10:00:01.5 +0200 CEST        | 2026-05-02T08:00:01.500Z
          2026-05-02T10:00:01+02:00[Europe/Oslo]  | 2026-05-02T08:00:01Z
          2026-05-02 08:00:01 UTC                 | 2026-05-02T08:00:01Z
          2016-12-31T23:59:60Z                    | 2016-12-31T23:59:59.999999Z
          2026-05-01T24:00:00Z                    | 2026-05-02T00:00:00Z
          1969-12-31T23:59:59.5Z                  | 1969-12-31T23:59:59.500Z
          [02/May/2026:01:00:01 -0700]            | 2026-05-02T08:00:01Z
          02-May-2026 08:00:01.250                | 2026-05-02T08:00:01.250Z
          Sat, 2 May 2026 08:00:01 GMT            | 2026-05-02T08:00:01Z
          Sat May  2 08:00:01 UTC 2026            | 2026-05-02T08:00:01Z
          May  2 08:00:01                         | 2026-05-02T08:00:01Z
          May 2, 2026 8:00:01 PM                  | 2026-05-02T20:00:01Z
          2026-05-02 12:00:01.5 AM +01:00         | 2026-05-01T23:00:01.500Z
          2026-05-02 12:00:01 PM                  | 2026-05-02T12:00:01Z
          1777708801250123.9                      | 2026-05-02T08:00:01.250123Z
          Oct  2 08:00:01                         | 2025-10-02T08:00:01Z
          """)
  void reads(String text, Instant expected) {
    assertThat(parse(text, ZoneOffset.UTC)).isEqualTo(micros(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "0",
        "-1",
        "12.5",
        "20260502",
        "1e999999999",
        "99999999999999999999",
        "true",
        "0001-01-01T00:00:00Z",
        "1970-01-01T00:00:00Z",
        "2026-02-29T00:00:00Z",
        "08:00:01",
        "2026-05-02T25:00:00Z",
        "2026-05-02 08:00:01 CST",
        "05/02/2026 08:00:01",
        "2026-05-02T08:00:01+99:00",
        "9999-12-31T23:59:59-01:00",
        "1777708801 s",
        "1777708801.5.5"
      })
  void findsNoTimeIn(String text) {
    assertThat(parse(text, ZoneOffset.UTC)).isEqualTo(EventTimes.NONE);
  }

  @Test
  void takesATimeWithoutAZoneInTheTables() {
    ZoneId oslo = ZoneId.of("Europe/Oslo");
    assertThat(parse("2026-01-02 09:00:00", oslo)).isEqualTo(parse("2026-01-02T08:00Z", oslo));
    assertThat(parse("2026-07-02 10:00:00", oslo)).isEqualTo(parse("2026-07-02T08:00Z", oslo));
  }

  @Test
  void readsWhatJavaWrites() {
    Random random = new Random(SEED);
    List<DateTimeFormatter> formats =
        List.of(
            DateTimeFormatter.ISO_OFFSET_DATE_TIME,
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss,SSSSSS Z", Locale.US),
            DateTimeFormatter.ofPattern("dd/MMM/uuuu:HH:mm:ss.SSSSSSSSS Z", Locale.US));
    for (int i = 0; i < 20_000; i++) {
      Instant time =
          Instant.ofEpochSecond(random.nextLong(1, 9_000_000_000L), random.nextInt(1_000_000_000));
      ZoneOffset offset = ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 57));
      String text = formats.get(i % formats.size()).format(time.atOffset(offset));
      assertThat(parse(text, ZoneOffset.UTC)).as("%s, seed %d", text, SEED).isEqualTo(micros(time));
    }
  }

  private static long parse(String text, ZoneId zone) {
    char[] padded = ("9" + text + "9").toCharArray();
    return new EventTimes(zone).parse(padded, 1, text.length(), micros(Ingest.RECORD_TIME));
  }

  private static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
  }
}
