package io.logshelf.writer.broker;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The secret values among Kafka properties, to be kept out of messages that Kafka words. */
final class Secrets {
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i)password|secret|token$|jaas|credential|user\\.info|\\.key$");

  /**
   * The parts of a JAAS entry that are no option's name, since its parser quotes what it trips on.
   */
  private static final Pattern JAAS_VALUE = Pattern.compile("[^\\s=;\"']++(?!\\s*=)");

  private static final Pattern JAAS_START =
      Pattern.compile("^\\s*[\\w.$]+\\s+(?i:required|requisite|sufficient|optional)\\b");

  private final List<String> values = new ArrayList<>();

  Secrets(Map<String, String> properties) {
    properties.forEach(
        (name, value) -> {
          if (SECRET_NAME.matcher(name).find() && !value.isBlank()) {
            values.add(value);
            if (name.contains("jaas")) {
              Matcher part = JAAS_VALUE.matcher(JAAS_START.matcher(value).replaceFirst(""));
              part.results().forEach(found -> values.add(found.group()));
            }
          }
        });
    values.sort(Comparator.comparingInt(String::length).reversed());
  }

  String hideIn(String text) {
    for (String value : values) {
      text = text.replaceAll("(?<!\\w)" + Pattern.quote(value) + "(?!\\w)", "[hidden]");
    }
    return text;
  }
}
