package io.logshelf.cli;

import java.util.ArrayList;
import java.util.List;

/** Orders of words that users type, and that the tree of commands does not take as they are. */
final class Arguments {
  private static final String WAREHOUSE = "--warehouse";

  private Arguments() {}

  /** Moves {@code help}, and a {@code --warehouse} that comes early, behind the command's name. */
  static String[] commandFirst(String... arguments) {
    List<String> command = new ArrayList<>();
    List<String> rest = new ArrayList<>();
    int next = 0;
    while (next < arguments.length && (command.isEmpty() || command.equals(List.of("catalog")))) {
      String word = arguments[next];
      if (word.equals("help")) {
        rest.add("--help");
      } else if (word.startsWith(WAREHOUSE + "=")) {
        rest.add(word);
      } else if (word.equals(WAREHOUSE) && next + 1 < arguments.length) {
        rest.add(word);
        rest.add(arguments[++next]);
      } else if (word.startsWith("-")) {
        break;
      } else {
        command.add(word);
      }
      next++;
    }
    List<String> last = List.of(arguments).subList(next, arguments.length);
    if (last.contains("--help") || last.contains("-h")) {
      rest.remove("--help");
    }
    command.addAll(rest);
    command.addAll(last);
    return command.toArray(String[]::new);
  }
}
