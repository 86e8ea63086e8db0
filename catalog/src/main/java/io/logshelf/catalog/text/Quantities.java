package io.logshelf.catalog.text;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Counts and sizes for people, the same in every locale. It avoids {@link String#format}, whose
 * first use costs a short command tens of milliseconds.
 */
public final class Quantities {
  private static final String[] SIZE_UNITS = {"kB", "MB", "GB", "TB", "PB", "EB"};

  private Quantities() {}

  /** Such as {@code 1,234,567}. */
  public static String count(long count) {
    StringBuilder text = new StringBuilder(Long.toString(count));
    for (int i = text.length() - 3; i > (count < 0 ? 1 : 0); i -= 3) {
      text.insert(i, ',');
    }
    return text.toString();
  }

  /** Such as {@code 1 file} or {@code 1,200 files}, for a noun whose plural adds an s. */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Such as {@code 812 B} or {@code 41.5 MB}, in powers of 1,000. */
  public static String size(long bytes) {
    if (bytes < 1000) {
      return bytes + " B";
    }
    int unit = 0;
    double tenths = bytes / 100.0;
    while (Math.round(tenths) >= 10_000) {
      tenths /= 1000;
      unit++;
    }
    long rounded = Math.round(tenths);
    return rounded / 10 + "." + rounded % 10 + " " + SIZE_UNITS[unit];
  }

  /**
   * The bytes in a size of memory or disk, such as {@code 512m} or {@code 2g}; empty if it is none.
   */
  public static OptionalLong parseSize(String text) {
    Matcher size =
        Pattern.compile("(\\d{1,6})\\s*([mg])(?:i?b)?")
            .matcher(text.strip().toLowerCase(Locale.ROOT));
    return size.matches()
        ? OptionalLong.of(Long.parseLong(size.group(1)) << (size.group(2).equals("m") ? 20 : 30))
        : OptionalLong.empty();
  }
}
