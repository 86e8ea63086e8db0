package io.logshelf.cli.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.table.ColumnType.Simple;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions of {@code functions.txt}, whose head says how to read it. */
final class FunctionTable {
  private static final String TEXT = load();

  private FunctionTable() {}

  /** Null if the table does not have the name. */
  static @Nullable Value apply(Invocation call, TypeProbe probe) {
    List<String> signatures = new ArrayList<>();
    for (String line : linesNaming(call.name())) {
      String[] cells = line.split(";", 4);
      if (cells.length == 1) {
        throw new Refusal("Hive's function " + call.name() + " is not supported");
      }
      String parameters = cells[1].strip();
      List<String> types = parameters.isEmpty() ? List.of() : List.of(parameters.split(" ", -1));
      if (types.size() == call.count()) {
        return result(converted(call, types), cells[2].strip(), cells[3].strip(), probe);
      }
      signatures.add(call.name() + "(" + String.join(", ", types) + ")");
    }
    if (signatures.isEmpty()) {
      return null;
    }
    throw new Refusal("wrong number of arguments; write " + String.join(" or ", signatures));
  }

  /** Searches the text in place: parsing all of it would slow every query's start. */
  private static List<String> linesNaming(String name) {
    List<String> lines = new ArrayList<>();
    for (int at = TEXT.indexOf(name); at >= 0; at = TEXT.indexOf(name, at + 1)) {
      int start = TEXT.lastIndexOf('\n', at) + 1;
      String line = TEXT.substring(start, TEXT.indexOf('\n', at));
      int end = at + name.length();
      boolean whole = TEXT.charAt(at - 1) <= ' ' && TEXT.charAt(end) <= ' ';
      if (whole && !line.startsWith("#") && line.lastIndexOf(';', at - start) < 0) {
        lines.add(line);
      }
    }
    return lines;
  }

  private static Invocation converted(Invocation call, List<String> types) {
    List<Value> arguments = new ArrayList<>();
    for (String type : types) {
      Value argument = call.argument(arguments.size());
      arguments.add(
          switch (type) {
            case "any" ->
                argument.is(SqlType.Kind.VOID) ? Casts.to(argument, Simple.STRING) : argument;
            case "number" -> Casts.toNumber(argument);
            case "condition" -> Casts.toCondition(argument);
            default -> Casts.to(argument, simple(type));
          });
    }
    return call.with(arguments);
  }

  private static Value result(Invocation call, String type, String template, TypeProbe probe) {
    return switch (type) {
      case "?" -> probe.apply(call, template);
      case "same" -> new Value(call.fill(template), call.argument(0).type(), null);
      case "interval" -> new Value(call.fill(template), SqlType.INTERVAL, null);
      case "string", "boolean" -> call.giving(simple(type), template);
      default -> call.giving(simple(type), DuckSql.cast(template, simple(type)));
    };
  }

  private static Simple simple(String name) {
    return Simple.valueOf(name.toUpperCase(Locale.ROOT));
  }

  private static String load() {
    try (InputStream in = FunctionTable.class.getResourceAsStream("functions.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
