package io.logshelf.cli.command;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.text.TerminalText;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A Java properties file of options. A key is an option's name without its dashes, or {@code
 * table-property.NAME}. Any other key with a dot is a Kafka property, with or without {@code
 * kafka.} before it, so that a client's properties file works as it is.
 */
record ConfigFile(
    String name,
    Map<String, String> options,
    Map<String, String> kafkaProperties,
    Map<String, String> tableProperties) {
  static final ConfigFile NONE = new ConfigFile("", Map.of(), Map.of(), Map.of());

  private static final String TABLE_PREFIX = "table-property.";
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  static ConfigFile read(Path path) {
    ConfigFile file =
        new ConfigFile(path.toString(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
    Properties properties = load(path);
    for (String key : properties.stringPropertyNames()) {
      String value = properties.getProperty(key, "").strip();
      if (key.startsWith(TABLE_PREFIX)) {
        file.tableProperties.put(key.substring(TABLE_PREFIX.length()), value);
      } else if (key.contains(".")) {
        file.kafkaProperties.put(key.replaceFirst("^kafka(-property)?\\.", ""), value);
      } else {
        file.options.put(key, value);
      }
    }
    return file;
  }

  @Nullable String option(String key) {
    return options.get(key);
  }

  void requireOnly(Collection<String> known) {
    for (Map.Entry<String, String> option : options.entrySet()) {
      if (!known.contains(option.getKey())) {
        // A line without a value may be the rest of a secret that was broken over two lines.
        String which =
            option.getValue().isEmpty()
                ? "a line is not of the form KEY=VALUE"
                : "'" + TerminalText.excerpt(option.getKey()) + "' is no option";
        throw new LogshelfException(
            "%s: %s. The keys are %s, table-property.NAME and kafka.NAME; end a line with \\ to continue it"
                .formatted(name, which, String.join(", ", known)));
      }
    }
  }

  private static Properties load(Path path) {
    try {
      String text = Files.readString(path);
      if (text.indexOf('\0') >= 0) {
        throw new CharacterCodingException();
      }
      Properties properties = new Properties();
      properties.load(new StringReader(text.replaceFirst("^" + BYTE_ORDER_MARK, "")));
      return properties;
    } catch (NoSuchFileException e) {
      throw new LogshelfException("The config file " + path + " does not exist", e);
    } catch (CharacterCodingException e) {
      throw new LogshelfException("The config file " + path + " is not UTF-8; save it as such", e);
    } catch (IllegalArgumentException e) {
      throw new LogshelfException(
          "The config file " + path + " has a malformed \\u escape; write a backslash as \\\\", e);
    } catch (IOException e) {
      throw new LogshelfException("The config file " + path + " cannot be read: " + e, e);
    }
  }
}
