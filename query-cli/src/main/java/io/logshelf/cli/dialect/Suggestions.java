package io.logshelf.cli.dialect;

import java.util.Collection;
import org.jline.utils.Levenshtein;

/** Helps with a name that is not known. */
public final class Suggestions {
  private static final int MAX_EDITS = 2;

  private Suggestions() {}

  /** The end of a message: the nearest name if one is near, else the first few, else nothing. */
  public static String among(Collection<String> names, String wrong, String kind, int listed) {
    String nearest = null;
    int fewest = Math.min(MAX_EDITS, wrong.length() / 2) + 1;
    for (String name : names) {
      int edits =
          Math.abs(name.length() - wrong.length()) < fewest
              ? Levenshtein.distance(name, wrong)
              : fewest;
      if (edits < fewest) {
        nearest = name;
        fewest = edits;
      }
    }
    if (nearest != null) {
      return "; did you mean " + nearest + "?";
    }
    if (names.isEmpty()) {
      return "";
    }
    String first = String.join(", ", names.stream().limit(listed).toList());
    return "; the " + kind + " are " + first + (names.size() > listed ? ", ..." : "");
  }
}
