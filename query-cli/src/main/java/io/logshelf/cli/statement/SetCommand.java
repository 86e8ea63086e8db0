package io.logshelf.cli.statement;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.cli.script.Settings;
import java.util.List;

/** SET and RESET, which take raw text. */
record SetCommand(Session session) {
  void set(String arguments) {
    Settings settings = session.settings();
    int equals = arguments.indexOf('=');
    if (arguments.isEmpty() || arguments.equals("-v")) {
      session.printText(
          "set",
          settings.all().entrySet().stream()
              .map(setting -> setting.getKey() + "=" + setting.getValue())
              .toList());
      return;
    }
    String name = (equals < 0 ? arguments : arguments.substring(0, equals)).strip();
    if (!name.matches("\\S+")) {
      throw new LogshelfException("Write SET name=value, with no space within the name");
    }
    if (equals < 0) {
      String line = settings.find(name).map(value -> "=" + value).orElse(" is undefined");
      session.printText("set", List.of(name + line));
      return;
    }
    String value = arguments.substring(equals + 1).strip();
    // Otherwise the statement on the next line would become part of the value, and never run.
    if (value.contains("\n") && !name.contains(":")) {
      throw new LogshelfException(
          "The value of %s goes on over several lines; is a semicolon missing?".formatted(name));
    }
    session.set(name, value);
  }

  void reset(String arguments) {
    if (arguments.isEmpty()) {
      session.settings().reset();
      return;
    }
    for (String name : arguments.split("\\s+", -1)) {
      session.settings().reset(name);
    }
  }
}
