package io.logshelf.writer.broker;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.text.TerminalText;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * The topics to read.
 *
 * @param names sorted; none if there is a pattern
 * @param pattern what a topic's whole name must match
 */
public record TopicSelection(List<String> names, @Nullable Pattern pattern) {
  public TopicSelection {
    names = names.stream().map(String::strip).distinct().sorted().toList();
    for (String name : names) {
      if (!name.matches("[A-Za-z0-9._-]{1,249}") || name.matches("\\.\\.?")) {
        throw new LogshelfException(
            "'%s' is no topic name: use ASCII letters, digits, '.', '_' and '-', or give --topic-pattern"
                .formatted(TerminalText.excerpt(name)));
      }
    }
    if (names.isEmpty() == (pattern == null)) {
      throw new LogshelfException("Give either --topic or --topic-pattern");
    }
  }

  public static TopicSelection named(Collection<String> names) {
    return new TopicSelection(List.copyOf(names), null);
  }

  public static TopicSelection matching(String regex) {
    try {
      return new TopicSelection(List.of(), Pattern.compile(regex));
    } catch (PatternSyntaxException e) {
      throw new LogshelfException(
          "--topic-pattern '%s' is no regular expression (%s); write 'logs-.*' for all that start with logs-"
              .formatted(TerminalText.excerpt(regex), e.getDescription()),
          e);
    }
  }

  @Override
  public String toString() {
    if (pattern != null) {
      return "topics matching " + pattern;
    }
    return (names.size() == 1 ? "topic " : "topics ") + String.join(", ", names);
  }
}
