package io.logshelf.cli.dialect;

import java.util.Collection;
import java.util.Optional;
import org.jline.utils.Levenshtein;

/** Helps with a name that is not known. */
public final class Suggestions {
  private static final int MAX_EDITS = 2;

  private Suggestions() {}

  /** The end of a message: the nearest name if one is near, else the first few, else nothing. */
  public static String among(Collection<String> names, String wrong, String kind, int listed) {
    Optional<String> nearest = nearest(names, wrong);
    if (nearest.isPresent()) {
      return "; did you mean " + nearest.get() + "?";
    }
    if (names.isEmpty()) {
      return "";
    }
    String first = String.join(", ", names.stream().limit(listed).toList());
    return "; the " + kind + " are " + first + (names.size() > listed ? ", ..." : "");
  }

  /** The name of which the wrong one is likely a slip. */
  public static Optional<String> nearest(Collection<String> names, String wrong) {
    String nearest = null;
    int fewest = Math.min(MAX_EDITS, wrong.length() / 3) + 1;
    for (String name : names) {
      boolean possible = Math.abs(name.length() - wrong.length()) < fewest;
      int edits = possible ? Levenshtein.distance(name, wrong) : fewest;
      if (edits < fewest) {
        nearest = name;
        fewest = edits;
      }
    }
    return Optional.ofNullable(nearest);
  }
}
