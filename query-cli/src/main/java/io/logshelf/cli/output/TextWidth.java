package io.logshelf.cli.output;

import org.jline.utils.WCWidth;

/** Aligns text by the cells that it takes on a screen: two for 日, none for an accent. */
public final class TextWidth {
  private TextWidth() {}

  public static int of(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int codePoint = text.codePointAt(i);
      width += codePoint < 0x7F ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
    }
    return width;
  }

  public static String alignLeft(String text, int width) {
    return text + padding(text, width);
  }

  public static String alignRight(String text, int width) {
    return padding(text, width) + text;
  }

  private static String padding(String text, int width) {
    return " ".repeat(Math.max(0, width - of(text)));
  }
}
